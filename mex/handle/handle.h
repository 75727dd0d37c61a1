// What the parts of the handle share.
#ifndef CPG_HANDLE_H
#define CPG_HANDLE_H

#include <octave/octave-config.h>

#include <octave/Cell.h>
#include <octave/error.h>
#include <octave/ov.h>
#include <octave/ovl.h>

#include <bitset>
#include <exception>
#include <functional>
#include <iterator>
#include <list>
#include <sstream>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "mex/bridge.h"

namespace octave {
class interpreter;
class symbol_table;
} // namespace octave

#pragma GCC visibility push(hidden)

namespace cpgpu {

octave::interpreter &the_interpreter();
octave::symbol_table &symbols();

inline octave_value shared(const octave_base_value &value) {
  return octave_value(const_cast<octave_base_value *>(&value), true);
}
// The gateway's `cpg_value` is Octave's `octave_base_value`.
inline const octave_base_value &rep_of(const cpg_value *value) {
  return *reinterpret_cast<const octave_base_value *>(value);
}
inline const cpg_value *as_c_value(const octave_base_value &value) {
  return reinterpret_cast<const cpg_value *>(&value);
}
inline const cpg_value *as_c_value(const octave_value &x) { return as_c_value(x.get_rep()); }

template <typename List, typename Test> bool any_of(const List &arguments, Test test) {
  for (octave_idx_type k = 0; k < arguments.length(); k++)
    if (test(arguments(k))) return true;
  return false;
}

// Keeps the arguments' names.
template <typename Change> octave_value_list changed(octave_value_list list, Change change) {
  for (octave_idx_type k = 0; k < list.length(); k++) list(k) = change(std::as_const(list)(k));
  return list;
}
template <typename Change> Cell changed(const Cell &cell, Change change) {
  Cell result(cell.dims());
  for (octave_idx_type k = 0; k < cell.numel(); k++) result.xelem(k) = change(cell.xelem(k));
  return result;
}

// Octave's exceptions must not unwind through a command.
template <typename Work> cpg_status guarded(Work work) {
  try {
    return work();
  } catch (const octave::execution_exception &problem) {
    return CPG_FAIL(CPG_ERROR_ARGUMENT, "%s", problem.message().c_str());
  } catch (const std::exception &) {
    return CPG_FAIL_HOST_MEMORY();
  }
}

template <typename Work> bool succeeds(Work work) {
  return guarded([&] { return work(), CPG_OK; }) == CPG_OK;
}

// Lists of names are written with one space between.
inline std::vector<std::string> words_of(const char *list) {
  std::istringstream stream(list);
  return {std::istream_iterator<std::string>(stream), {}};
}
inline bool among(std::string_view name, std::string_view list) {
  for (size_t at = list.find(name); at != list.npos; at = list.find(name, at + 1)) {
    const size_t end = at + name.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

// value.cc: the gpuarray type.

extern int device_type_id, sparse_type_id, compact_type_id, numpy_type_id;
inline bool is_device_type(int type) {
  return type == device_type_id || type == sparse_type_id || type == compact_type_id ||
         type == numpy_type_id;
}
inline bool is_device(const octave_value &value) { return is_device_type(value.type_id()); }
// Borrowed. Null for a host value, a sparse or compact one, and one under NumPy's rules.
cpg_array *array_of(const octave_base_value &value);
// Takes over the reference.
octave_value adopt(cpg_array *x);
// A device array that stands in for the host's `range` in loops and subscripts.
octave_value device_range(const octave_value &range);
bool any_array_alive();
// Goes up whenever a device value or a resident array is made or worked on.
inline uint64_t touches;

// resident/: host arrays whose elements may be on the device. They are no device values.

extern int resident_type_id;
inline bool is_resident(const octave_value &value) { return value.type_id() == resident_type_id; }
// What a command is given for one: its host array if that is small, and else its gpuarray.
// `is_moved` says that the user has asked for that.
octave_value operand_form(const octave_base_value &value, bool is_moved = false);
octave_value map_resident(const octave_base_value &x,
                          const std::function<octave_value(const octave_value &)> &change);
// Moves them all to the host, and gives whether that freed any memory.
bool evict_residents();
void install_residents(octave::type_info &types);

// Above 0 while the device does work for residents. Then nothing counts as a fallback, and any
// error sends the work to the host.
extern int standing_in;
// Goes before a fallback, which the host does better from its own copies.
void give_up_if_standing_in();
// Whether `cpgpu.auto` is on, and whether it applies to the code that is running.
extern bool is_automatic;
inline bool is_adopting() { return is_automatic && standing_in == 0; }
// Takes the least number of elements, or 0 for off.
void set_automatic(octave_idx_type least);
// `__cpgpu__ ("auto", least)` does that, and gives what it was. While `__cpgpu__ ("forbid_auto",
// true)` holds, it does nothing.
octave_value_list control_automatic(const std::string &name, const octave_value_list &given);
// False if the work is a host array's, and should have the numbers of Octave's generator.
bool may_draw_on_device();

// Whether the host is faster, even if the arguments must be fetched and the results sent back.
bool is_small_algebra(const octave_value_list &arguments);
// As `gathered`, with one wait if both are on the device.
octave_value_list gathered_pair(const octave_value &a, const octave_value &b);
// False under CPGPU_HOST_WORK=0.
bool host_may_work();
// `is_small_algebra`, for Octave code.
octave_value_list tell_small_algebra(const octave_value_list &arguments, int wanted);
// Whether the divisor is a host sparse matrix that is not worth sending: a triangle that ends with
// its statement, as in `-R \ b`, or a new one that is small or banded. Only an operator can tell,
// before it shares the operand.
bool is_fleeting_divisor(const octave_base_value &divisor, const octave_base_value &dividend);
bool is_host_quotient(const octave_value &divisor, const octave_value &dividend, bool from_left);
// While one exists, OpenMP starts no threads. CHOLMOD's gain little, and spin on the cores that
// OpenBLAS's own threads need, which can make a sparse factorisation several times slower.
class one_team {
public:
  one_team();
  one_team(const one_team &) = delete;
  one_team &operator=(const one_team &) = delete;
  ~one_team();

private:
  int m_levels;
};

// host_forms.cc

// By their numbers: the types whose storage is known, and those of them that any command takes.
using type_set = std::bitset<256>;
extern type_set listed_types, plain_types;
inline bool is_among(const type_set &types, const octave_base_value &value) {
  const unsigned type = value.type_id();
  return type < types.size() && types[type];
}
inline bool is_listed(const octave_base_value &value) { return is_among(listed_types, value); }
inline bool is_plain(const octave_base_value &value) { return is_among(plain_types, value); }
// Whether this is an array of another type.
inline bool needs_conversion(const octave_base_value *value) {
  return !is_listed(*value) && value->builtin_type() <= btyp_char;
}
// Other values pass.
octave_value in_listed_form(const octave_base_value &value);
// Those of the scalars and matrices of each numeric class, and of logical ones.
std::vector<int> full_types();
// Those of floating matrices, full and sparse.
std::vector<int> matrix_types();
// Comes after the device's types are registered.
void list_types(octave::type_info &types);

// transfer.cc: host values and arrays.

// Raises "NAME: cause" for a failure.
void check(cpg_status status, const char *name);
dim_vector dims_of(const cpg_array *x);
bool shape_from(const dim_vector &dims, cpg_shape *shape);
// A host value of this type: a scalar, or else an empty matrix.
const octave_value &host_example(cpg_dtype dtype, bool scalar);
octave_value download(cpg_array *x);
// These leave `host` alone if they fail. The second runs nothing for a stored array, and needs
// little memory for another.
cpg_status try_download(cpg_array *x, octave_value &host);
cpg_status copy_to_host(cpg_array *x, octave_value &host);
// Gives a plain array for a resident one. Other host values pass. `deeply` looks for device values
// in cells and structs.
octave_value gathered(const octave_value &value, bool deeply = false);
octave_value_list gathered(const octave_value_list &values, bool deeply = false);
bool holds_device_value(const octave_value &value);
// What the device cannot hold passes.
octave_value uploaded(const octave_value &value);

// Of a full host array. It takes no memory if the elements are all the same.
cpg_status upload_operand(const octave_base_value &host, cpg_array **out);

// Arrays of the first element of `fill`. The device's takes no memory unless it `is_stored`.
cpg_status fill_like(const octave_base_value &fill, const dim_vector &size, bool is_stored,
                     cpg_array **out);
octave_value filled(const octave_value &fill, const dim_vector &size);

// operands.cc: the device's copies of host operands.

// As `uploaded_sparse`, but once while the matrix is unchanged.
octave_value sparse_operand(const octave_value &host, bool listed);
// Lets go of those whose host arrays are gone.
void forget_dead_operands();
// Whether one has been added since then. It is most likely that of a temporary.
extern bool has_new_operand;

// class_names.cc

// "gpuarray", in a string that remembers the type of the elements.
octave_value tagged_class_name(cpg_dtype dtype);
bool is_tagged(const octave_value &value, cpg_dtype *dtype = nullptr);
// Tagged, "gpuarray" or "gpuArray".
bool names_device(const octave_value &value);
// With each tagged name replaced by that of its elements' class.
octave_value_list untagged(const octave_value_list &values);
// Whether the value is a cell with a tagged name among its items.
bool holds_tagged(const octave_value &value);
// With `word`, or else the name of its elements' class, for each tagged name in the value or cell.
octave_value respelled(const octave_value &value, const char *word = nullptr);
// As `untagged`, and without the plain names of the device.
octave_value_list with_host_classes(const octave_value_list &values);

// call.cc: running commands.

using command_table = std::unordered_map<std::string_view, const cpg_command *>;
const command_table &commands_with(cpg_role role);
// These give null if there is none. The second prefers the one for full arrays.
const cpg_command *find_command(std::string_view name, cpg_role role);
const cpg_command *find_command(std::string_view name);
void introduce(const cpg_gateway *introduced);
// Follows a call of the core. Says why the cpu back end was chosen, if that has just happened, and
// raises Octave's interrupt if the core gave up for it.
void pass_on_news();

using operands = std::vector<const octave_base_value *>;
operands operands_of(const octave_value_list &values);

// One run of a command, which may be null and then declines. Raises its errors and warnings.
class attempt {
public:
  attempt(const cpg_command *command, const octave_base_value *const *arguments, size_t count,
          int wanted, cpg_array **target = nullptr);
  attempt(const cpg_command *command, const operands &arguments, int wanted,
          cpg_array **target = nullptr)
      : attempt(command, arguments.data(), arguments.size(), wanted, target) {}

  bool done() const { return m_outcome == CPG_OUTCOME_DONE; }
  bool left_on_host() const { return m_outcome == CPG_OUTCOME_ON_HOST; }
  octave_value result() const { return m_values.empty() ? octave_value() : m_values.front(); }
  octave_value_list results() const;
  const std::string &why_declined() const { return m_why_declined; }

private:
  void run(const cpg_command *command, const octave_base_value *const *arguments, size_t count,
           cpg_array **target);

  cpg_outcome m_outcome = CPG_OUTCOME_DECLINED;
  int m_wanted;
  std::vector<octave_value> m_values;
  std::string m_why_declined;
};

// For a command that the host cannot stand in for: raises its reason if it declines.
octave_value_list run_or_raise(const cpg_command *command, const operands &arguments,
                               int wanted = 1, cpg_array **target = nullptr);

// sparse.cc

// Where Octave looks for the methods of a sparse device value.
constexpr char sparse_class[] = "__cpgpu_sparse__";
// A matrix that is too large for the device to index passes. One that is `listed` is sent as its
// elements, rather than as the compressed rows that products need.
octave_value uploaded_sparse(const octave_value &host, bool listed = false);
octave_value sparse_on_host(cpg_sparse *a);
// What to run in place of `command`, or null, when an argument is sparse. It may replace
// `arguments` by values that it leaves in `made`.
const cpg_command *command_for_sparse(const cpg_command *command, operands &arguments,
                                      std::list<octave_value> &made);

// compact.cc

inline bool is_compact(const octave_base_value *value) {
  return value->type_id() == compact_type_id || value->is_diag_matrix() || value->is_perm_matrix();
}
// The full array of a diagonal or permutation matrix on the device. Other values pass.
octave_value expanded(const octave_value &value);

// numpy_value.cc

// Where Octave looks for the methods of an array under NumPy's rules.
constexpr char numpy_class[] = "__cpgpu_ndarray__";
inline bool is_numpy(const octave_base_value *value) { return value->type_id() == numpy_type_id; }
octave_value with_octave_rules(const octave_base_value &value);
// The last index of the axis that subscript `position` (from 0) takes.
octave_value numpy_end(const octave_value &array, int position);
// Raises the error of a function of Octave's, if any of these is such an array.
void refuse_numpy(const std::string &name, const octave_value_list &arguments);

// capsule.cc, profile.cc

extern int capsule_type_id;
void profile_fallback(const std::string &name);
// Says what became of the statement that is running in a loop. Both texts are copied.
void profile_loop(const char *what, const std::string &why = "");

// gradients/

// `__cpgpu_tape__`.
octave_value_list control_tape(const octave_value_list &given, int wanted);
// The array that has the elements of a device value or a resident array, borrowed; or else null.
cpg_array *elements_of(const octave_value &value);
// A full, NumPy or sparse device value like `model`. It takes a reference of its own.
octave_value with_elements(const octave_value &model, cpg_array *x);
// Also inside cells and structs.
bool holds_traced(const octave_value &value);
// While one exists, nothing is traced. For a read from which no floating result comes.
class looking {
public:
  looking() = default;
  looking(const looking &) = delete;
  looking &operator=(const looking &) = delete;
  ~looking() { cpg_end_looking(m_bracket); }

private:
  const cpg_bracket m_bracket = cpg_begin_rule();
};
// As `gathered`, for such a read, or for a fallback: `fell_back` refuses what comes of that.
template <typename Values> Values looked_at(const Values &values, bool deeply = false) {
  const looking only;
  return gathered(values, deeply);
}
// These raise that the running call cannot be differentiated: if `x` is traced, if any of what the
// host computed from traced values is floating, and if one was read outside a command.
void refuse_traced(const cpg_array *x);
void refuse_host_results(const std::string &name, const octave_value_list &results);
void refuse_stray_reads();
// The same for a built-in function that makes bytes of a traced value, or numbers of a text that
// was noted as made of one.
void refuse_disguises(const std::string &name, const octave_value_list &arguments);
void note_printed(const octave_value_list &results);
void forget_printed();
// Keeps the tape through the writes into host arrays that make no resident array.
void install_traced_writes(octave::type_info &types, const std::vector<int> &full);
// For a command that has read a traced value.
void blame_reads(std::vector<octave_value> &results, cpg_array **target);
// Its name, while one runs under a tape.
inline const char *running_command;

// ranks/

// `__cpgpu_ranks__`.
octave_value_list control_ranks(const octave_value_list &given, int wanted);

// fallback.cc

// Counts one, and warns or raises as the mode says. The first finds the cause in the arguments.
void count_fallback(const std::string &name, const octave_value_list &arguments = {});
void count_fallback(const std::string &name, const std::string &cause, const char *remedy);
// Counts the fallback that gave these host results, and moves them to the device.
octave_value_list fell_back(const std::string &name, const octave_value_list &results,
                            const octave_value_list &arguments = {});
// Calls Octave's function on the gathered arguments, as a counted fallback.
octave_value_list fall_back(const std::string &name, const octave_value_list &arguments,
                            int wanted);

// dispatch.cc

constexpr const char *device_classes[] = {"gpuarray", sparse_class, numpy_class};
// Brings Octave's tables up to date with the user's classes, before it chooses a method.
void prepare_dispatch();
// What that has to put off. Only for when Octave is not in the middle of choosing.
extern bool has_waiting_methods;
void seat_waiting_methods();
// Whether a user has given one of Octave's own classes a method of this name, as in @int8/NAME.m.
bool has_element_method(const std::string &name);
// These two stand for Octave's compiled code, so they prefer the device's methods to a user's.
octave_value method_of(const std::string &name, const std::string &type);
octave_value_list call_function(const std::string &name, const octave_value_list &arguments,
                                int wanted);

// concatenation.cc

// Lets go of the parts of the latest brackets, which must not count as held when work is planned.
extern bool has_rows;
void forget_rows();

// askers.cc: answers that depend on who asks.

// Empty if the package has left the path.
std::string package_folder();
bool is_own_file(const std::string &path);
bool is_octaves_file(const std::string &path);
// While one of these exists, device values answer every question as their gathered values would.
struct host_disguise {
  host_disguise();
  ~host_disguise();
};
// Whether Octave code is being evaluated, with no compiled function running.
bool is_evaluator_asking(bool skip_innermost = false);
bool is_isequal_asking();
// The outermost of the library functions that are running for the user's innermost code, or "".
std::string function_called_by_user();
// As "sort: the call at line 3 of f.m". `name` serves if the user's code is calling no function.
std::string describe_call(const std::string &name);
// Whether to run pending work, to learn if a complex result narrows.
bool needs_settled_type();
// What `class (g)` reads as, and whether the function that is reading it means the elements' class.
const char *spelling_of_class(cpg_dtype dtype);
bool wants_element_class();
// These raise the error of a function of Octave's that is given an array under NumPy's rules.
[[noreturn]] void refuse_numpy(const std::string &name);
[[noreturn]] void refuse_numpy_to_asker();
// For operators and subscripts: raises if the arrays are of both kinds, or if the code that is
// running is Octave's own, which expects Octave's rules.
void expect_numpy_rules(const char *what, const operands &arguments);

// operators.cc, display.cc, compat/mx_gpu_array.cc

void install_operators(octave::type_info &types);
mxArray *as_mx_array(const octave_value &value, bool interleaves);
// Of a larger array, only a part or a summary is shown.
constexpr int64_t most_elements_shown = 10000;
void print_array(std::ostream &stream, cpg_array *x, const std::string &indent, bool raw,
                 bool as_read_syntax);

} // namespace cpgpu

#pragma GCC visibility pop

// What a command has returned so far.
struct cpg_results {
  std::vector<octave_value> values;
  std::vector<std::pair<std::string, std::string>> warnings;
  std::exception_ptr index_error;
};

#endif
