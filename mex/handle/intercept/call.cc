// Running the gateway's commands. The handle calls them directly: going through the MEX function
// would cost an operator several times as much.
#include "mex/handle/values/held_value.h"

#include <octave/quit.h>

#include <atomic>
#include <iostream>

namespace cpgpu {
namespace {

const cpg_gateway *gateway;
std::map<cpg_role, command_table> commands;

std::atomic<bool> gave_up; // the core has, since Octave was last told

bool is_interrupted() {
  if (octave_interrupt_state <= 0) return false;
  gave_up = true;
  return true;
}

bool is_sparse(const octave_base_value *value) { return value->issparse(); }

// These two pass host values on, so they are given those in place of sparse, compact and resident
// ones.
bool takes_any_form(std::string_view command) { return among(command, "gather underlying_class"); }

octave_value host_form(std::string_view command, const octave_value &value) {
  if (command == "gather") return gathered(value);
  return value.issparse() || is_resident(value) ? host_example(held(value).dtype(), false) : value;
}

} // namespace

void introduce(const cpg_gateway *introduced) {
  if (gateway) return;
  gateway = introduced;
  cpg_set_interrupt_check(is_interrupted);
  for (const cpg_command *const *family = gateway->families; *family; family++)
    for (const cpg_command *command = *family; command->name; command++)
      if (!commands[command->role].emplace(command->name, command).second)
        warning("cpgpu: the command %s is defined twice", command->name);
}

const command_table &commands_with(cpg_role role) { return commands[role]; }

const cpg_command *find_command(std::string_view name, cpg_role role) {
  const command_table &table = commands[role];
  const auto found = table.find(name);
  return found == table.end() ? nullptr : found->second;
}

const cpg_command *find_command(std::string_view name) {
  for (const cpg_role role : {CPG_PLAIN, CPG_NUMPY, CPG_SPARSE, CPG_COMPACT})
    if (const cpg_command *command = find_command(name, role)) return command;
  return nullptr;
}

void pass_on_news() {
  // Not a warning, which would show in `lastwarn` of a script that did nothing wrong.
  if (const char *notice = cpg_take_notice()) std::cerr << "cpgpu: " << notice << std::endl;
  if (!gave_up) return;
  gave_up = false;
  octave_handle_signal();
}

operands operands_of(const octave_value_list &values) {
  operands result(values.length());
  for (size_t k = 0; k < result.size(); k++)
    result[k] = &values(static_cast<octave_idx_type>(k)).get_rep();
  return result;
}

attempt::attempt(const cpg_command *command, const octave_base_value *const *arguments,
                 size_t count, int wanted, cpg_array **target)
    : m_wanted(wanted) {
  if (!command) return;
  if (has_rows) forget_rows();
  // Sending an image may raise, which it must not do inside a command.
  for (size_t k = 0; k < count; k++)
    touches += array_of(*arguments[k]) || is_device_type(arguments[k]->type_id());
  if (std::all_of(arguments, arguments + count, [](auto *value) { return is_plain(*value); })) {
    run(command, arguments, count, target);
    return;
  }

  std::list<octave_value> made;
  operands given(arguments, arguments + count);
  const auto any = [&](auto test) { return std::any_of(given.begin(), given.end(), test); };
  const auto replace = [&](auto test, auto change) {
    for (auto &value : given)
      if (test(value)) value = &made.emplace_back(change(*value)).get_rep();
  };
  const std::string_view name = command->name;
  replace([](auto *x) { return x->type_id() == resident_type_id; },
          [&](auto &x) {
            if (command->role == CPG_NUMPY && !holds_traced(shared(x))) return gathered(shared(x));
            return takes_any_form(name) ? host_form(name, shared(x))
                                        : operand_form(x, name == "gpuarray");
          });
  replace(needs_conversion, in_listed_form);
  if (command->role != CPG_NUMPY && any(is_numpy)) {
    if (!takes_any_form(name) && name != "gpuarray") refuse_numpy(command->name);
    replace(is_numpy, with_octave_rules);
  }
  const bool has_sparse = any(is_sparse), has_compact = any(is_compact);
  if ((has_sparse || has_compact) && takes_any_form(name)) {
    replace(
        [](auto *x) { return x->type_id() == sparse_type_id || x->type_id() == compact_type_id; },
        [&](auto &x) { return host_form(name, shared(x)); });
  } else if (has_sparse) {
    m_why_declined = std::string(name) + ": sparse matrices are not supported";
    command = command_for_sparse(command, given, made);
    if (!command) return;
  } else if (has_compact) {
    if (const cpg_command *first = find_command(name, CPG_COMPACT)) {
      run(first, given.data(), count, target);
      if (m_outcome != CPG_OUTCOME_EXPANDED || first == command) return;
    }
    replace(is_compact, [](auto &x) { return expanded(shared(x)); });
  }
  run(command, given.data(), count, target);
}

void attempt::run(const cpg_command *command, const octave_base_value *const *arguments,
                  size_t count, cpg_array **target) {
  cpg_results results;
  cpg_call call;
  call.count = static_cast<int>(count);
  call.arguments = reinterpret_cast<const cpg_value *const *>(arguments);
  call.wanted = m_wanted;
  call.results = &results;
  call.target = target;
  const bool is_taped = cpg_taping;
  if (is_taped) {
    refuse_stray_reads();
    running_command = command->name;
  }
  gateway->run(command, &call);
  if (is_taped) {
    running_command = nullptr;
    if (call.outcome != CPG_OUTCOME_DONE) cpg_forget_reads();
    if (cpg_first_read()) blame_reads(results.values, target);
  }
  m_outcome = call.outcome;

  pass_on_news();
  if (results.index_error) std::rethrow_exception(results.index_error);
  if (m_outcome == CPG_OUTCOME_RAISED && call.scope.status == CPG_ERROR_MEMORY && evict_residents())
    return run(command, arguments, count, target);
  if (m_outcome == CPG_OUTCOME_RAISED) error_with_id(call.identifier, "%s", call.message);
  if (!done()) {
    m_why_declined = call.message;
    return;
  }
  m_values = std::move(results.values);
  for (const auto &[identifier, message] : results.warnings)
    warning_with_id(identifier.c_str(), "%s", message.c_str());
}

octave_value_list attempt::results() const {
  const int count = std::min(static_cast<int>(m_values.size()), std::max(m_wanted, 1));
  octave_value_list list(count);
  for (int k = 0; k < count; k++) list(k) = m_values[k];
  return list;
}

octave_value_list run_or_raise(const cpg_command *command, const operands &arguments, int wanted,
                               cpg_array **target) {
  const attempt run(command, arguments, wanted, target);
  if (!run.done()) error("%s", run.why_declined().c_str());
  return run.results();
}

} // namespace cpgpu
