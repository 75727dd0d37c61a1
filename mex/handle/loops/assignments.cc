// Assignments to variables, to their fields and items, and to parts of those.
#include "runner.h"

#include <octave/unwind-prot.h>

namespace cpgpu::loops {
namespace {

using v = octave_value;

// Those that a gpuarray does in place: see `install_operators`.
bool updates_in_place(v::assign_op operation) {
  return operation != v::op_ldiv_eq && operation != v::op_el_ldiv_eq;
}

const step &place_of_target(const step &target) {
  return target.kind == step::index ? target.parts[0] : target;
}

const step &root_of(const step &place) {
  return place.kind == step::variable ? place : root_of(place.parts[0]);
}

std::string kinds_of(const step &place) {
  if (place.kind == step::variable) return "";
  return kinds_of(place.parts[0]) + (place.kind == step::field ? '.' : '{');
}

bool has_items(const step &place) {
  return place.kind == step::item || (place.kind == step::field && has_items(place.parts[0]));
}

} // namespace

// Of a place that has just been found, so that its subscripts are numbers, and have no effects.
void runner::list_path(const step &place, subscripts &levels) {
  if (place.kind == step::variable) return;
  list_path(place.parts[0], levels);
  if (place.kind == step::field) return levels.push_back(ovl(place.text));
  const v cell = *find(place.parts[0]);
  arguments given;
  evaluate_subscripts(place, cell, given);
  levels.push_back(as_list(given));
}

// `part` is the last list of subscripts, if there is one. `levels` may be empty if it has no items.
void runner::assign_by_octave(const step &place, v::assign_op operation, subscripts &levels,
                              const octave_value_list *part, const v &value) {
  std::string kinds = kinds_of(place);
  if (levels.empty() && !has_items(place))
    for (const step *level = &place; level->kind == step::field; level = level->parts.data())
      levels.push_front(ovl(level->text));
  const v *old = find(place);
  const bool was_on_device = old && device_in(*old);
  bool is_harmless = old && is_inert(*old) && is_inert(value);
  if (part) {
    kinds += '(';
    levels.push_back(*part);
    is_harmless = is_harmless && !any_of(*part, std::not_fn(is_inert));
  }
  const int root = root_of(place).name;
  const bool is_new = !m_variables.variable(root);
  m_variables.assign(root, operation, kinds, levels, value);
  // Octave reads what it has updated. Only a gpuarray is sure not to care.
  if (operation != v::op_asn_eq && !kinds.empty() && !was_on_device)
    m_variables.read(root, kinds, levels);
  if (!is_harmless && !(is_new && is_inert(value))) epoch++;
  if (!is_harmless) m_variables.doubt();
}

bool runner::assign_whole(const statement &assignment, item &value) {
  v *target = m_variables.to_write(assignment.target);
  if (!target || !is_inert(*target) || !(value.is_scalar() || value.is_device())) return false;
  const bool is_variable = assignment.target.kind == step::variable;
  array_value *const device = device_in(*target);
  if (assignment.operation != v::op_asn_eq) {
    if (!updates_in_place(assignment.operation) ||
        !(device || (target->type_id() == types.number && value.is_device())))
      return false;
    const bool is_own = is_variable && device && target->get_count() == 1;
    value =
        operate(v::assign_op_to_binary_op(assignment.operation), item(*target), std::move(value));
    // Octave would look for it again, too.
    target = m_variables.to_write(assignment.target);
    if (is_own) {
      if (!value.is_device())
        error("gpuarray: the result of a computed assignment must be an array");
      device->replace(value.array());
      cpg_end_statement();
      return true;
    }
    if (is_variable) return *target = value.take(), true;
  }
  if (value.is_number())
    store_number(*target, value.number);
  else
    *target = value.take().storable_value();
  return true;
}

// If it fails after it has done the arithmetic, it leaves the result and a plain assignment.
bool runner::assign_spans(const step &place, const arguments &given, v::assign_op &operation,
                          item &value) {
  v *target = m_variables.to_write(place);
  if (!target || !device_in(*target) || !(value.is_scalar() || value.is_device())) return false;
  target->make_unique();
  array_value &device = *device_in(*target);
  if (operation != v::op_asn_eq) {
    cpg_array *part = read_element(device, given);
    if (!part) part = pick_spans(device.array(), given.count, given.spans, given.are_colons);
    if (!part) return false;
    value = operate(v::assign_op_to_binary_op(std::exchange(operation, v::op_asn_eq)), item(part),
                    std::move(value));
    weigh(value);
    if (!value.is_device()) return false;
  }
  cpg_array *scalar = value.is_scalar() ? scalar_operand(value) : nullptr;
  if (value.is_scalar() && !scalar) return false;
  const item own(scalar);
  cpg_array *written = scalar ? scalar : value.array();
  if (!write_element(device, given, written)) {
    // A single element does not show that the device has a real part in the array.
    const int64_t debt =
        device.own_image() || m_is_tried || !place_of(device.outline(), given) ? 0 : device.debt;
    if (!put_spans(device, given.count, given.spans, given.are_colons, written)) return false;
    if (debt > 0) device.debt = debt;
  }
  cpg_end_statement();
  return true;
}

bool runner::may_assign(const step &target) {
  const step &place = place_of_target(target);
  const v *old = find(place);
  if (target.kind == step::index)
    return old && is_inert(*old) && !is_numpy(&old->get_rep()) &&
           target.parts.size() <= most_subscripts + 1;
  return old ||
         (place.kind == step::variable && !m_variables.names[place.name].symbol.is_added_static());
}

void runner::assign(const statement &assignment) {
  const bool has_part = assignment.target.kind == step::index;
  const step &place = place_of_target(assignment.target);
  subscripts levels;
  std::optional<arguments> given;
  if (has_items(place)) list_path(place, levels);
  std::optional<octave_value_list> part;
  if (has_part) {
    evaluate_subscripts(assignment.target, v(*find(place)), given.emplace());
    if (!given->are_spans && part.emplace(as_list(*given)).empty())
      error("invalid empty index list");
  }
  item value = evaluate(assignment.value);
  if (!value.is_defined()) error("value on right hand side of assignment is undefined");
  if (const v *boxed = value.boxed(); boxed && boxed->is_cs_list()) {
    const octave_value_list list = boxed->list_value();
    if (list.empty()) error("invalid number of elements on RHS of assignment");
    value = item(list(0));
  }

  v::assign_op operation = assignment.operation;
  if (has_part && given->are_spans) {
    int64_t count = 1;
    for (int k = 0; k < given->count; k++)
      count *= given->are_colons[k] ? 1 : std::min(given->spans[k].count, tiny_count + 1);
    m_is_large = m_is_large || count > tiny_count;
    if (assign_spans(place, *given, operation, value)) return;
    part = as_list(*given);
  } else if (!has_part && assign_whole(assignment, value)) {
    return;
  }
  assign_by_octave(place, operation, levels, part ? &*part : nullptr, value.take());
}

void runner::run_outputs(statement &assignment) {
  const std::vector<step> &targets = assignment.target.parts;
  const auto is_usual = [this](const step &target) {
    return target.kind == step::foreign || may_assign(target);
  };
  if (ran_on_host(assignment, [&] { return m_tiny.assign_outputs(assignment); })) return;
  if (find(assignment.value.parts[0]) || !std::all_of(targets.begin(), targets.end(), is_usual))
    return leave_to_octave(assignment);
  const int64_t slack = charge(assignment.tiny, 0);
  const bool is_tried = m_is_tried;
  std::vector<std::optional<octave_value_list>> parts(targets.size());
  bool discards = false;
  for (size_t k = 0; k < targets.size(); k++) {
    discards |= targets[k].kind == step::foreign;
    if (targets[k].kind != step::index) continue;
    const v *old = find(targets[k].parts[0]);
    arguments given;
    evaluate_subscripts(targets[k], old ? v(*old) : v(), given);
    if (parts[k].emplace(as_list(given)).empty()) error("invalid empty index list");
  }

  // The function learns from this list which of its outputs are discarded.
  auto *source = static_cast<octave::tree_multi_assignment *>(assignment.source->expression());
  std::list<octave::octave_lvalue> listed;
  if (discards) listed = m_evaluator.make_lvalue_list(source->left_hand_side());
  octave_value_list results = evaluate_arguments(assignment.value);
  {
    const octave::unwind_action restore([this] { m_evaluator.set_lvalue_list(nullptr); });
    if (discards) m_evaluator.set_lvalue_list(&listed);
    results = call_by_octave(assignment.value, std::exchange(results, {}),
                             static_cast<int>(targets.size()));
  }
  settle(assignment.tiny);
  if (results.length() == 1 && results(0).is_cs_list()) results = results(0).list_value();
  for (int k = 0; k < static_cast<int>(targets.size()); k++) {
    if (targets[k].kind == step::foreign) continue;
    if (k >= results.length() || results(k).is_undefined())
      error("element number %d undefined in return list", k + 1);
    subscripts levels;
    assign_by_octave(place_of_target(targets[k]), v::op_asn_eq, levels,
                     parts[k] ? &*parts[k] : nullptr, results(k));
    if (const array_value *made = is_tried && !m_is_large ? device_in(results(k)) : nullptr)
      made->debt = std::max(m_lowest_debt, slack + price_of_image(made->outline()));
  }
  results = octave_value_list();
  m_variables.doubt();
}

void runner::run_assignment(statement &assignment) {
  if (ran_on_host(assignment, [&] { return m_tiny.assign(assignment); })) return;
  if (!may_assign(assignment.target)) {
    if (cpg_profiling) profile_loop("left to Octave", "a target that is new, or no plain array");
    return leave_to_octave(assignment);
  }
  const step &target = assignment.target, &place = place_of_target(target);
  const auto written = [&]() -> const array_value * {
    const v *value = find(place);
    return value ? imaged_in(*value) : nullptr;
  };
  const int64_t slack = charge(assignment.tiny, 0);
  const bool is_tried = m_is_tried;
  // A variable whose last image was wasted keeps away from the host for a while.
  const array_value *old = is_tried ? written() : nullptr;
  const int64_t shunned =
      old && old->debt < 0 ? std::min<int64_t>(old->debt + assignment.tiny.work, 0) : 0;
  const int64_t lowest = std::min(m_lowest_debt, shunned);
  try {
    if (assignment.may_be_masked && may_take_shortcuts() && assign_masked(assignment))
      cpg_end_statement();
    else
      assign(assignment);
  } catch (octave::index_exception &problem) {
    problem.set_var(target.source->name());
    const std::string message = problem.message();
    error_with_id(problem.err_id(), "%s", message.c_str());
  }
  settle(assignment.tiny);
  if (const array_value *made = is_tried && !m_is_large ? written() : nullptr)
    made->debt = shunned < 0 ? shunned : std::max(lowest, slack + price_of_image(made->outline()));
}

} // namespace cpgpu::loops
