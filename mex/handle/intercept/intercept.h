// How a call of a function comes to the device. An interceptor stands where Octave looks for the
// function (interceptor.cc), and one table says which have one and what it does (policy.cc).
#ifndef CPG_INTERCEPT_H
#define CPG_INTERCEPT_H

#include "mex/handle/handle.h"

#include <octave/ov-builtin.h>
#include <octave/pt-select.h>

#include <set>

#pragma GCC visibility push(hidden)

namespace cpgpu {

using values = octave_value_list;

// Where an interceptor stands.
enum class seat {
  built_in,        // in place of Octave's built-in function
  device_method,   // as the device's method for a function file. It costs much less than a stub
  full_method,     // likewise for full arrays only: the others run the file
  numpy_method,    // as a method of arrays under NumPy's rules
  handle_method,   // in place of the method of what `gpuDevice` gives, which costs three times this
  host_method,     // as a method of Octave's own classes, to see calls that have no device value
  package,         // in front of a package's function, or of all that are in its folder
  resident_method, // as `host_method`, once there are resident arrays
  automatic        // as `built_in`, while `cpgpu.auto` is on
};

// Which arguments make a call differ from the host's.
enum trigger : unsigned {
  always = 1,
  device_argument = 2,
  nested_device_value = 4,
  device_name = 8,
  tagged_string = 16,
  tagged_string_in_cell = 32,
  leading_text = 64,
  sizes = 128, // under `cpgpu.auto`, even scalars may ask for a large result
  fills = 256  // likewise, but whenever a device value is alive
};

// A call that has triggered an interceptor.
struct diversion {
  const std::string &name;
  const cpg_command *command; // of that name; null if there is none
  const values &arguments;
  int wanted;
  // The function that was intercepted, with the same number of outputs.
  std::function<values(const values &)> host;
};

// A row of the table.
struct policy {
  seat where;
  unsigned triggers;
  values (*handler)(const diversion &);
  const char *names; // with spaces between
  // For a call with no trigger, but with a resident argument or, under `cpgpu.auto`, an array.
  values (*for_residents)(const diversion &) = nullptr;
};

// policy.cc

const std::vector<policy> &policies();
const policy &policy_of_built_in(const std::string &name);
// The command that a built-in function tries at once if its first argument is a gpuarray, or null.
const cpg_command *plain_command(const std::string &name);
// Whether this compiled function's conversions of device values are reads and not fallbacks.
bool only_reads(const std::string &name);
// Whether Octave code on device values takes the calls that this function's command declines.
bool is_composed(const std::string &name);
// The usual handler: the command, or else a counted fallback.
values compute(const diversion &call);

// Handlers with files of their own: arrayfun.cc, concatenation.cc, save.cc, solvers.cc and
// compat/blocks.cc.

values map_elements(const diversion &call);
values join(const diversion &call);
values join_in_brackets(const diversion &call);
values save_as_host(const diversion &call);
values find_eigenpairs(const diversion &call);
values place_integration(const diversion &call);
values make_identity(const diversion &call);
values split_into_blocks(const diversion &call);
values split_into_cells(const diversion &call);

// resident/functions.cc. The size of the work is that of the arguments, of the first one, of the
// result, and so on.

values place(const diversion &call);
values place_by_first(const diversion &call);
values place_by_result(const diversion &call);
values place_algebra(const diversion &call);
values place_toolbox(const diversion &call);
values place_mapper(const diversion &call);
values place_elements(const diversion &call);
values place_parts(const diversion &call);
values place_creation(const diversion &call);
void note_seeding();
// resident/automatic.cc: for the functions that read arrays from files and text.
values adopt_results(const diversion &call);

// interceptor.cc

// Gives a call to the handler of its policy if it triggers that, and else to the original function.
class interceptor : public octave_builtin {
public:
  interceptor(const std::string &name, const policy &how);
  interceptor(const std::string &name, const policy &how, const octave_builtin &built_in);

  values execute(octave::tree_evaluator &evaluator, int wanted, const values &arguments) final;
  // A function handle prefers a method to the file that it was made from only if it says so.
  bool is_legacy_method(const std::string &owner) const override {
    return (m_how.where == seat::device_method || m_how.where == seat::full_method) &&
           (owner.empty() || owner == "gpuarray");
  }

protected:
  // The function that the call would reach if this did not stand in its way.
  virtual values original(octave::tree_evaluator &evaluator, int wanted, const values &arguments);

private:
  bool is_in_place() const {
    return m_how.where == seat::built_in || m_how.where == seat::automatic;
  }

  const std::string m_called_as;
  const policy &m_how;
  const cpg_command *const m_command;
};

void install_interceptors();
void remove_interceptors();
bool is_intercepting();
// These fill the last two seats.
void expect_residents();
void seat_for_automatic(bool on);

// toolboxes.cc

const std::set<std::string> &toolbox_names();
bool is_toolbox_function(const octave_function &function);
bool is_strel(const octave_value &value);
void seat_beside_strel();

// compat/packages.cc

void front_package(const std::string &name, const policy &how);
void remove_fronts();

// dispatch.cc, evaluator.cc

// Unless the class has a method of this name already.
void add_method(const std::string &name, const std::string &type, const octave_value &method);
void replace_method(const std::string &name, const std::string &type, const octave_value &method);
void add_host_method(const std::string &name, const policy &how, const std::string &type);
void add_host_methods(const std::string &name, const policy &how);
void remove_host_methods(seat where);
// Whether a function that is no method is a user's, or a package's that has no method here.
bool is_foreign(const octave_value &function);
// For when classes may have gone, so that their count says nothing of new ones.
void doubt_known_classes();
// For when a function has been defined with no change to the path.
void doubt_known_functions();
// Goes up when `prepare_dispatch` finds that methods may have come or gone.
inline uint64_t readings_of_path;
void take_over_evaluator();
void hand_back_evaluator();
// The case that a `switch` takes, or null.
octave::tree_switch_case *chosen_case(const octave_value &subject,
                                      octave::tree_switch_command &command);

} // namespace cpgpu

#pragma GCC visibility pop

#endif
