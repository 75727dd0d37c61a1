// The spmd functions, on core/include/cpgpu/ranks/ranks.h. Ranks count from 0 here too.
#ifndef CPG_HANDLE_RANKS_H
#define CPG_HANDLE_RANKS_H

#include "mex/handle/networks/dlarray.h"
#include "mex/handle/resident/resident.h"

extern "C" {
#include "cpgpu/ranks/ranks.h"
}

#pragma GCC visibility push(hidden)

namespace cpgpu::ranks {

inline int own_rank, rank_count;
// Stands for every rank, where one may be named.
constexpr int everyone = CPG_ANY_RANK;

// call.cc

// The name by which the user called the function that is running.
inline const char *called_as = "";
// These raise errors that begin with it.
[[noreturn]] void refuse(const std::string &cause);
void expect(cpg_status status);
// Of a host or device scalar. It raises unless that is whole and within the bounds.
int64_t whole_number(const octave_value &value, const char *what, int64_t least, int64_t most);
inline int rank_from(const octave_value &value, const char *what) {
  return static_cast<int>(whole_number(value, what, 1, rank_count) - 1);
}
inline std::string rank_text(int rank) { return "rank " + std::to_string(rank + 1); }

// packing.cc

// A value as host bytes and the device arrays that are in it.
class packed {
public:
  packed() = default;
  explicit packed(const octave_value &value);
  explicit packed(std::string bytes) : m_bytes(std::move(bytes)) {}
  // It holds until this is moved.
  const cpg_parcel *parcel();

private:
  void add(const octave_value &value);
  void add_array(cpg_array *x);
  void add_fields(const octave_map &map);
  void add_host(const octave_value &value);
  void add_number(int64_t number);
  void add_size(const dim_vector &size);
  void add_text(const std::string &text);

  std::string m_bytes;
  std::vector<cpg_array *> m_arrays;
  std::vector<octave_value> m_owners;
  cpg_parcel m_parcel = {};
};

using received = std::unique_ptr<cpg_parcel, void (*)(cpg_parcel *)>;
octave_value unpacked(const cpg_parcel &parcel);
void refuse_if_traced(const cpg_array *x);

// rounds.cc

// What a rank says of its call. The ranks go on only if they agree.
struct claim {
  std::string operation;
  // The two texts have a line for the value, and one for each thing in it that matters.
  std::string compared; // "" agrees with any
  std::string shown;    // "" if it is the same
  std::string notes;    // are only passed on
};

// Does what comes before a round. If that raises, so does the round on the other ranks.
void prepare(const std::function<void()> &work);
// Gives each rank's notes.
std::vector<std::string> agree(const claim &own);
// Gives what each rank had for this one. Either may be undefined, for nothing.
std::vector<octave_value> swap_values(const std::vector<octave_value> &for_each,
                                      bool is_broadcast = false);
// Gives every rank's value on `target`, and nothing elsewhere.
std::vector<octave_value> collect(const octave_value &value, int target);
// As "3x4 double". The length along `hidden_axis` is left out. Neither where the value lies nor
// whether it is complex is said, as ranks may differ in those.
std::string outline(const octave_value &value, int hidden_axis = -1);
// The outlines of a value and of all that it holds.
std::string outline_deeply(const octave_value &value);

// The functions. Their arguments have not been counted.

// combining.cc

// Reduces in the order of the ranks. `function` is undefined for a sum.
octave_value fold(const octave_value &function, const std::vector<octave_value> &operands);
// "plus", or the function's text.
std::string operation_named(const octave_value &function);
bool is_elementwise(const octave_value &function);
octave_value function_from(const octave_value &value);
values sum_values(const values &given);
values reduce_values(const values &given);

// arranging.cc
values wait_for_all(const values &given);
values broadcast(const values &given);
values concatenate(const values &given);
values reduce_and_scatter(const values &given);
values trade(const values &given);

// messages.cc
values send(const values &given);
values receive(const values &given);
values send_and_receive(const values &given);
values probe(const values &given);

// call.cc
void expect_arguments(const values &given, int fewest, int most, const char *usage);
// Argument `k`, which may be absent. It is added to `operation`.
int target_from(const values &given, int k, std::string &operation);

} // namespace cpgpu::ranks

#pragma GCC visibility pop

#endif
