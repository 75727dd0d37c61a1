// Operators and calls.
#include "runner.h"

#include <octave/unwind-prot.h>

namespace cpgpu::loops {
namespace {

using v = octave_value;

// Null unless it is the same as ever. Sharing it changes a kernel's program once, which is worth a
// compile only where the host's time counts.
cpg_array *kept_operand(kept_number *kept, const item &value, const item &other) {
  constexpr int64_t most_elements = 1 << 16;
  if (!kept || kept->has_changed || !value.is_number()) return nullptr;
  if (!kept->array) {
    kept->has_changed = cpg_count(other.outline()) > most_elements;
    kept->array.reset(kept->has_changed ? nullptr : scalar_operand(value), cpg_release);
    kept->value = value.number;
  }
  kept->has_changed |= kept->value != value.number || value.number == 0; // which has two signs
  return kept->has_changed ? nullptr : kept->array.get();
}

// An operand of the core's, for as long as this lasts.
class operand {
public:
  operand(const item &value, const item &other, kept_number *kept)
      : array(value.is_scalar() ? kept_operand(kept, value, other) : value.array()) {
    if (!array) array = m_own = scalar_operand(value);
  }
  operand(const operand &) = delete;
  operand &operator=(const operand &) = delete;
  ~operand() {
    if (m_own) cpg_release(m_own);
  }

  cpg_array *array;

private:
  cpg_array *m_own = nullptr;
};

// What the operator's command would do, if that is one elementwise operation.
cpg_array *record(v::binary_op which, const item &a, const item &b, kept_number *kept) {
  const cpg_operation operation = operation_of(which);
  if (operation == CPG_OPERATION_COUNT) return nullptr;
  const auto is_single = [](const item &x) { return x.is_scalar() || cpg_count(x.outline()) == 1; };
  const bool scales = which == v::op_mul || which == v::op_div || which == v::op_pow;
  const bool swaps = scales && !is_single(b);
  if (swaps ? which != v::op_mul || !is_single(a) : which == v::op_pow && !is_single(a))
    return nullptr;
  if (has_rows) forget_rows();
  const item &left = swaps ? b : a, &right = swaps ? a : b;
  const operand first(left, right, kept), second(right, left, kept);
  if (!first.array || !second.array) return nullptr;
  cpg_array *made = nullptr;
  const cpg_status status =
      cpg_binary(&cpg_octave_rules, operation, first.array, second.array, &made);
  return concluded(status, made);
}

} // namespace

cpg_array *scalar_operand(const item &value) {
  static const cpg_shape shape = {2, {1, 1}};
  const bool truth = value.number != 0;
  cpg_array *x = nullptr;
  const cpg_status status = value.is_number() ? cpg_fill(CPG_FLOAT64, &shape, &value.number, &x)
                                              : cpg_fill(CPG_BOOL, &shape, &truth, &x);
  return status == CPG_OK ? x : nullptr;
}

item runner::operate(v::binary_op operation, item &&a, item &&b, kept_number *kept) {
  if (a.is_scalar() && b.is_scalar()) {
    const cpg_operation elementwise = operation_of(operation);
    if (double result = 0; compute_operator(elementwise, a.number, b.number, result))
      return {result, compares(elementwise)};
  } else if ((a.is_scalar() || a.is_device()) && (b.is_scalar() || b.is_device())) {
    if (cpg_array *made = record(operation, a, b, kept)) return item(made);
  }
  const bool is_harmless = a.is_inert() && b.is_inert();
  item result;
  {
    const v left = a.take(), right = b.take();
    result = item(octave::binary_op(the_interpreter().get_type_info(), operation, left, right));
  }
  if (!is_harmless) doubt();
  return result;
}

bool runner::is_true(item value) {
  if (value.is_scalar() && !std::isnan(value.number)) return value.number != 0;
  const bool is_harmless = value.is_inert(), truth = value.take().is_true();
  if (!is_harmless) doubt();
  return truth;
}

item runner::evaluate_binary(const step &expression) {
  const std::vector<step> &parts = expression.parts;
  item a = evaluate(parts[0], expression.may_short_circuit ? 1 : as_operand);
  if (expression.may_short_circuit) {
    const v left = a.take();
    if (left.ndims() == 2 && left.rows() == 1 && left.columns() == 1) {
      const bool is_or = expression.operation == v::op_el_or;
      if (is_true(item(left)) != is_or)
        return {static_cast<double>(is_true(evaluate(parts[1]))), true};
      warn_of_short_circuit(expression);
      return {static_cast<double>(is_or), true};
    }
    // Octave starts again, and so evaluates this operand twice.
    a = evaluate(parts[0], as_operand);
  }
  if (!a.is_defined()) return {};
  item b = evaluate(parts[1], as_operand);
  if (!b.is_defined()) return {};
  if (expression.kind == step::binary)
    return operate(static_cast<v::binary_op>(expression.operation), std::move(a), std::move(b),
                   &expression.kept);
  const bool is_harmless = a.is_inert() && b.is_inert();
  item result;
  {
    const v left = a.take(), right = b.take();
    result = item(octave::binary_op(the_interpreter().get_type_info(),
                                    static_cast<v::compound_binary_op>(expression.operation), left,
                                    right));
  }
  if (!is_harmless) doubt();
  return result;
}

item runner::evaluate_unary(const step &expression) {
  const auto operation = static_cast<v::unary_op>(expression.operation);
  const bool is_prefix = operation != v::op_transpose && operation != v::op_hermitian;
  item x = evaluate(expression.parts[0], as_operand);
  if (!x.is_defined()) return {};
  if (x.is_number() && operation == v::op_uminus && !std::isnan(x.number))
    return {-x.number, false};
  const bool is_harmless = x.is_inert();
  item result;
  {
    v value = x.take();
    result = item(is_prefix && value.get_count() == 1
                      ? value.non_const_unary_op(operation)
                      : octave::unary_op(the_interpreter().get_type_info(), operation, value));
  }
  if (!is_harmless) doubt();
  return result;
}

item runner::evaluate_range(const step &expression, bool is_for_loop) {
  const std::vector<step> &parts = expression.parts;
  const v first = evaluate(parts[0]).take();
  const v stride = parts.size() == 3 ? evaluate(parts[2]).take() : v();
  const v limit = evaluate(parts[1]).take();
  item result(octave::colon_op(first, stride, limit, is_for_loop));
  if (!is_inert(first) || !is_inert(stride) || !is_inert(limit)) doubt();
  return result;
}

// An `end` in there must mean what it means here.
item runner::by_octave(const step &expression, int wanted) {
  item result;
  epoch++;
  if (!m_inside) {
    result = item(expression.source->evaluate(m_evaluator, wanted));
  } else {
    const octave::unwind_action restore([this, array = m_evaluator.indexed_object(),
                                         kinds = m_evaluator.index_type(),
                                         levels = m_evaluator.index_list()] {
      m_evaluator.set_indexed_object(array);
      m_evaluator.set_index_list(kinds, levels);
    });
    const octave::unwind_protect_var<int> position(m_evaluator.*member(subscript_position()),
                                                   m_inside->position);
    const octave::unwind_protect_var<int> count(m_evaluator.*member(subscript_count()),
                                                m_inside->count);
    m_evaluator.set_indexed_object(*m_inside->array);
    m_evaluator.clear_index_list();
    result = item(expression.source->evaluate(m_evaluator, wanted));
  }
  doubt();
  return result;
}

item runner::evaluate_name(const step &expression, int wanted) {
  const v *value = find(expression);
  if (value && value->type_id() == types.number) return {number_in(*value), false};
  if (value && (device_in(*value) || !value->is_function())) return item(*value);
  if (value || expression.kind != step::variable) return by_octave(expression, wanted);
  name &function = m_variables.names[expression.name];
  if (!function.is_standard()) return by_octave(expression, wanted);
  if (function.known.kind == known_function::constant)
    return {function.known.value, function.known.datum == CPG_BOOL};
  return item(expression.source->evaluate(m_evaluator, wanted));
}

void runner::append(octave_value_list &list, item value) {
  if (!value.is_defined()) return;
  const v taken = value.take();
  if (taken.is_cs_list())
    list.append(taken.list_value());
  else
    list.append(taken);
}

octave_value_list runner::evaluate_arguments(const step &expression) {
  octave_value_list given;
  for (size_t k = 1; k < expression.parts.size(); k++)
    append(given, evaluate(expression.parts[k], as_operand));
  return given;
}

// A user's function gets a frame of Octave's, as ever. Its body is then a program too (watch.cc).
octave_value_list runner::call_by_octave(const step &expression, octave_value_list given,
                                         int wanted) {
  auto *source = static_cast<octave::tree_index_expression *>(expression.source);
  name &called = m_variables.names[expression.parts[0].name];
  const bool is_harmless = called.is_standard() && called.function &&
                           !any_of(given, [](const v &x) { return !is_plain(x.get_rep()); });
  v found;
  if (!is_harmless) {
    if (!given.empty()) given.stash_name_tags(source->arg_names().front());
    found = symbols().find_function(called.text, given);
    // Octave says that it is undefined.
    if (!found.is_function()) found = source->expression()->evaluate(m_evaluator);
  }
  const uint64_t before = epoch;
  octave_value_list results;
  directly_called = found.is_user_function() ? found.function_value() : nullptr;
  try {
    results = is_harmless           ? called.function->call(m_evaluator, wanted, given)
              : found.is_function() ? found.function_value()->call(m_evaluator, wanted, given)
                                    : found.subsref("(", {given}, wanted);
  } catch (octave::index_exception &problem) {
    m_evaluator.final_index_error(problem, source->expression());
  }
  if (!is_harmless) {
    const bool holds_more = any_of(given, [](const v &x) { return !is_inert(x) && !x.isstruct(); });
    given = octave_value_list();
    directly_called = nullptr;
    // What a program has run could leave work for the end of its function.
    if (!found.is_user_function() || epoch != before || holds_more) epoch++;
    m_variables.doubt();
  }
  return results;
}

item runner::call(const step &expression, int wanted) {
  using known = known_function;
  name &called = m_variables.names[expression.parts[0].name];
  const size_t count = expression.parts.size() - 1;
  const known &function = called.known;
  m_is_large = m_is_large || !function.is_tiny;
  if (function.kind == known::none || count < 1 || count > 2)
    return item::first_of(call_by_octave(expression, evaluate_arguments(expression), wanted));

  const bool was_large = m_is_large;
  item a = evaluate(expression.parts[1], as_operand);
  if (function.kind == known::query) m_is_large = was_large;
  item b = count == 2 ? evaluate(expression.parts[2], as_operand) : item(0, false);
  const auto operation = static_cast<cpg_operation>(function.datum);
  const bool maps = function.maps(count);
  double number = 0;
  if (maps && a.is_number() && b.is_number() && called.is_standard() &&
      (count == 1 ? compute_function(operation, a.number, number)
                  : compute_function(operation, a.number, b.number, number)))
    return {number, false};

  const bool is_direct = a.is_device() && (b.is_scalar() || b.is_device()),
             has_axis = b.is_number();
  const double axis = b.number;
  v both[] = {a.take(), b.take()};
  if (function.kind == known::query && has_axis && count == 1U + (function.datum == known::size) &&
      called.is_standard() && answer(function.datum, both[0].get_rep(), axis, number))
    return {number, function.datum == known::isempty};
  if (is_direct && (function.kind != known::elementwise || maps) && called.is_standard() &&
      called.command) {
    const octave_base_value *const operands[] = {&both[0].get_rep(), &both[1].get_rep()};
    if (const attempt run(called.command, operands, count, 1); run.done())
      return item(run.result());
  }
  octave_value_list given;
  for (size_t k = 0; k < count; k++) append(given, item(std::exchange(both[k], v())));
  return item::first_of(call_by_octave(expression, std::move(given), wanted));
}

item runner::evaluate(const step &expression, int wanted) {
  const std::vector<step> &parts = expression.parts;
  const auto weighed = [this](auto work) {
    item result = work();
    weigh(result);
    return result;
  };
  switch (expression.kind) {
  case step::number: return {expression.value, false};
  case step::constant:
  case step::colon: return item(*expression.boxed);
  case step::end: return evaluate_end(expression, wanted);
  case step::variable:
  case step::field:
  case step::item: return weighed([&] { return evaluate_name(expression, wanted); });
  case step::index: return weighed([&] { return index(expression, wanted); });
  case step::unary: return weighed([&] { return evaluate_unary(expression); });
  case step::binary:
  case step::compound: return weighed([&] { return evaluate_binary(expression); });
  case step::both:
  case step::either: {
    const bool first = is_true(evaluate(parts[0]));
    const bool truth =
        first == (expression.kind == step::either) ? first : is_true(evaluate(parts[1]));
    return {static_cast<double>(truth), true};
  }
  case step::range: return evaluate_range(expression, false);
  case step::brackets:
    if (expression.list) return weighed([&] { return evaluate_list(expression, wanted); });
    return weighed([&] { return by_octave(expression, wanted); });
  default: return by_octave(expression, wanted);
  }
}

} // namespace cpgpu::loops
