// `__cpgpu_ranks__ (NAME, ...)` is the spmd function NAME. `__cpgpu_ranks__ ("libraries")` tells
// which MPI and NCCL open, and starts neither.
#include "ranks.h"

#include <octave/interpreter.h>
#include <octave/oct-map.h>
#include <octave/unwind-prot.h>

#include <csignal>

namespace cpgpu::ranks {
namespace {

values tell_index(const values &given) {
  expect_arguments(given, 0, 0, "()");
  return ovl(own_rank + 1);
}

values tell_size(const values &given) {
  expect_arguments(given, 0, 0, "()");
  return ovl(rank_count);
}

octave_value library_found_by(cpg_status (*find)(cpg_found_library *)) {
  cpg_found_library found = {"", ""};
  octave_scalar_map about;
  const std::string trouble = find(&found) == CPG_OK ? "" : cpg_last_error();
  about.assign("path", found.path);
  about.assign("version", found.version);
  about.assign("trouble", trouble);
  return about;
}

values list_libraries() {
  octave_scalar_map found;
  found.assign("mpi", library_found_by(cpg_find_mpi));
  found.assign("nccl", library_found_by(cpg_find_nccl));
  return ovl(found);
}

values note_end(const values &, int) {
  cpg_prepare_farewell(the_interpreter().get_error_system().last_error_message().c_str());
  return values();
}

void start() {
  expect(cpg_start_ranks(&own_rank, &rank_count));
  if (rank_count == 1) return;
  static constexpr char hook[] = "__cpgpu_ranks_end__";
  symbols().install_built_in_function(
      hook, octave_value(new octave_builtin(note_end, hook, "Prepare this rank's end.\n")));
  the_interpreter().add_atexit_fcn(hook);
  // A launcher ends the ranks by signals. Octave's handler would wait for the end of a collective,
  // have each rank write over the others' octave-workspace, and then look like a failure of its
  // own.
  (void)std::signal(SIGTERM, SIG_DFL);
  call_function("sighup_dumps_octave_core", ovl(false), 0);
}

} // namespace

void refuse(const std::string &cause) {
  error_with_id("cpgpu:spmd", "%s: %s", called_as, cause.c_str());
}

void expect(cpg_status status) {
  const std::string cause = status == CPG_OK ? "" : cpg_last_error();
  cpg_end_activity();
  pass_on_news();
  if (status == CPG_ERROR_MEMORY)
    error_with_id(cpg_failure_identifier(status), "%s: %s", called_as, cause.c_str());
  if (status != CPG_OK) refuse(cause);
}

void expect_arguments(const values &given, int fewest, int most, const char *usage) {
  if (given.length() < fewest || given.length() > most)
    error_with_id("Octave:invalid-fun-call", "%s: the call must be %s %s", called_as, called_as,
                  usage);
}

int64_t whole_number(const octave_value &value, const char *what, int64_t least, int64_t most) {
  const bool is_number = value.isnumeric() && value.numel() == 1 && !value.iscomplex();
  const double number = is_number ? looked_at(value).double_value() : NAN;
  if (number >= static_cast<double>(least) && number <= static_cast<double>(most) &&
      number == std::trunc(number))
    return static_cast<int64_t>(number);
  refuse(std::string(what) + " must be a whole number from " + std::to_string(least) + " to " +
         std::to_string(most));
}

int target_from(const values &given, int k, std::string &operation) {
  if (given.length() <= k) return everyone;
  const int target = rank_from(given(k), "TARGET");
  operation += " for " + rank_text(target);
  return target;
}

} // namespace cpgpu::ranks

octave_value_list cpgpu::control_ranks(const octave_value_list &given, int /*wanted*/) {
  using namespace ranks;
  static const struct {
    const char *name, *older_name;
    values (*run)(const values &);
  } functions[] = {{"spmdIndex", "labindex", tell_index},
                   {"spmdSize", "numlabs", tell_size},
                   {"spmdPlus", "gplus", sum_values},
                   {"spmdReduce", "gop", reduce_values},
                   {"spmdSendReceive", "labSendReceive", send_and_receive},
                   {"spmdSend", "labSend", ranks::send},
                   {"spmdReceive", "labReceive", receive},
                   {"spmdProbe", "labProbe", probe},
                   {"spmdBarrier", "labBarrier", wait_for_all},
                   {"spmdBroadcast", "labBroadcast", broadcast},
                   {"spmdCat", "gcat", concatenate},
                   {"spmdReduceScatter", "spmdReduceScatter", reduce_and_scatter},
                   {"spmdAllToAll", "spmdAllToAll", trade}};
  const std::string name = !given.empty() && given(0).is_string() ? given(0).string_value() : "";
  if (name == "libraries") return list_libraries();
  for (const auto &function : functions) {
    if (name != function.name && name != function.older_name) continue;
    // The function of a reduction may call another.
    const octave::unwind_protect_var<const char *> naming(
        called_as, name == function.name ? function.name : function.older_name);
    if (rank_count == 0) start();
    if (has_rows) forget_rows();
    return function.run(given.slice(1, given.length() - 1));
  }
  error("__cpgpu_ranks__: invalid call");
}
