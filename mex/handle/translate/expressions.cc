// Expressions, as terms.
#include "translator.h"

#include <octave/oct-map.h>
#include <octave/pt-anon-scopes.h>

namespace cpgpu {

using namespace octave;

namespace {

// Of scalars, the matrix operators are the elementwise ones.
const std::map<octave_value::binary_op, cpg_operation> &operators() {
  using v = octave_value;
  static const std::map<v::binary_op, cpg_operation> table = {
      {v::op_add, CPG_OP_plus},     {v::op_sub, CPG_OP_minus},       {v::op_mul, CPG_OP_times},
      {v::op_el_mul, CPG_OP_times}, {v::op_div, CPG_OP_rdivide},     {v::op_el_div, CPG_OP_rdivide},
      {v::op_ldiv, CPG_OP_rdivide}, {v::op_el_ldiv, CPG_OP_rdivide}, {v::op_pow, CPG_OP_power},
      {v::op_el_pow, CPG_OP_power}, {v::op_lt, CPG_OP_lt},           {v::op_le, CPG_OP_le},
      {v::op_gt, CPG_OP_gt},        {v::op_ge, CPG_OP_ge},           {v::op_eq, CPG_OP_eq},
      {v::op_ne, CPG_OP_ne},        {v::op_el_and, CPG_OP_and},      {v::op_el_or, CPG_OP_or}};
  return table;
}

bool is_callable(const term &value) {
  return value.function || (value.is_known() && value.known.is_function_handle());
}

bool is_colon(const term &value) { return value.is_known() && value.known.is_magic_colon(); }

// Operators take a character for its code.
term as_operand(const term &value) {
  if (!value.is_text() || value.known.numel() != 1) return value;
  return term::given(value.known.double_value(true), value.is_literal);
}

// A host matrix remembers that a division found it singular, and would not warn when the host got
// there. This copy shares its elements, but not that memory.
octave_value apart(const octave_value &value) {
  return is_device(value) || value.numel() == 1 ? value : octave_value(value.get_rep().clone());
}

// Fields and cells, and numbers whose subscripts are known, are picked by the host.
term pick(const term &value, char kind, const terms &subscripts) {
  if (!value.is_known() || (value.known.isobject() && !is_device(value.known)) ||
      value.known.is_classdef_object() || value.known.isjava())
    throw obstacle{std::string("indexing with '") + kind + "' of this value"};
  for (const term &subscript : subscripts)
    if (!subscript.is_known()) throw obstacle{"a cell or field that depends on the element"};
  octave_value whole = value.known;
  const octave_value_list picked = whole.subsref(std::string(1, kind), {values_of(subscripts)}, 1);
  if (picked.length() != 1 || picked(0).is_cs_list()) throw obstacle{"a comma-separated list"};
  return term::given(picked(0), value.is_literal && all_are(subscripts, &term::is_literal));
}

} // namespace

term translator::operate(octave_value::unary_op operation, const term &a) {
  if (operation == octave_value::op_incr || operation == octave_value::op_decr)
    throw obstacle{"an increment inside an expression"};
  if (can_fold({a})) return term::given(unary_op(operation, a.known), a.is_literal);
  if (may_be_numpys(a) &&
      (operation == octave_value::op_not || operation == octave_value::op_uminus))
    return by_either_rules(operation == octave_value::op_not ? CPG_OP_bitnot : CPG_OP_uminus, {a},
                           [&] { return operate(operation, unmarked(a)); });
  switch (operation) {
  case octave_value::op_not: return apply(CPG_OP_not, a);
  case octave_value::op_uminus: return apply(CPG_OP_uminus, a);
  case octave_value::op_uplus: return apply(CPG_OP_conj, apply(CPG_OP_conj, a));
  case octave_value::op_hermitian: return cast_like(apply(CPG_OP_conj, a), a);
  default: return cast_like(a, a);
  }
}

term translator::operate(octave_value::binary_op operation, const term &a, const term &b) {
  if (can_fold({a, b})) {
    octave_value result;
    without_warning([&] { result = binary_op(operation, apart(a.known), apart(b.known)); });
    return term::given(result, all_are({a, b}, &term::is_literal));
  }
  const auto found = operators().find(operation);
  if (found == operators().end())
    throw obstacle{"the operator " + octave_value::binary_op_as_string(operation)};
  const bool from_left =
      operation == octave_value::op_ldiv || operation == octave_value::op_el_ldiv;
  const term &x = from_left ? b : a, &y = from_left ? a : b;
  const arm plainly = [&] {
    return apply(found->second, as_operand(unmarked(x)), as_operand(unmarked(y)));
  };
  if (!may_be_numpys(x) && !may_be_numpys(y)) return plainly();
  const cpg_operation ufunc = found->second == CPG_OP_and  ? CPG_OP_bitand
                              : found->second == CPG_OP_or ? CPG_OP_bitor
                                                           : found->second;
  return by_either_rules(ufunc, {x, y}, plainly);
}

// What `end` is. The last subscript spans the remaining axes.
term translator::extent(const octave_value &array, int position, int count) {
  if (const cpg_array *x = numpy_array_of(term::given(array))) {
    if (count != cpg_rank(x)) throw obstacle{"'end' without a subscript for each axis"};
    return term::given(static_cast<double>(cpg_dim(x, position) - 1));
  }
  const dim_vector size = array.dims().redim(std::max(count, 2));
  return term::given(static_cast<double>(count == 1 ? array.numel() : size(position)));
}

term translator::index(const term &value, const terms &subscripts) {
  if (const cpg_array *x = numpy_array_of(value)) {
    if (static_cast<int>(subscripts.size()) != cpg_rank(x) ||
        !all_are(subscripts, &term::is_number))
      throw obstacle{"a subscript that picks no single element"};
    return index_numpy(value, subscripts);
  }
  if (subscripts.empty() && octave::warning_enabled("Octave:empty-index"))
    throw obstacle{"an empty list of subscripts"};
  if (subscripts.empty()) return plain(value);
  // Picking one element of a device array would cost a launch.
  if (value.is_known() && all_are(subscripts, &term::is_known) &&
      !(is_device(value.known) && all_are(subscripts, &term::is_number)))
    return pick(value, '(', subscripts);
  const int count = static_cast<int>(subscripts.size());
  if (value.variable >= 0) {
    for (const term &subscript : subscripts)
      if (!is_colon(subscript))
        compute(CPG_STEP_SUBSCRIPT, {variable_of(subscript), variable_of(term::literal(1.0))});
    return cast_like(value, value);
  }
  if (!value.is_known()) variable_of(value);
  const int array = array_number(value.known);
  term place;
  for (int k = count - 1; k >= 0; k--) {
    if (is_colon(subscripts[k])) throw obstacle{"a colon as a subscript"};
    term &length = m_extents[{array, k, count}];
    if (!length.is_known())
      length = term::given(extent(value.known, k, count).known.int64_scalar_value());
    const term along =
        compute(CPG_STEP_SUBSCRIPT, {variable_of(subscripts[k]), variable_of(length)});
    place = k == count - 1
                ? along
                : apply(CPG_OP_wrap_plus, apply(CPG_OP_wrap_times, place, length), along);
  }
  return compute(CPG_STEP_LOAD, {place.variable}, array);
}

// Null for anything but the name of a variable.
const term *translator::look_up(const syntax &identifier) {
  if (identifier.kind != syntax::name) return nullptr;
  // An anonymous function sees only what it captured.
  const bool is_outer = !m_frame->callee.expression && identifier.symbol().frame_offset() > 0;
  if (const auto found = m_frame->names.find(identifier.text); found != m_frame->names.end())
    return &found->second;
  const auto found = m_frame->callee.shared.find(identifier.text);
  return is_outer && found != m_frame->callee.shared.end() ? &found->second : nullptr;
}

terms translator::evaluate_name(const syntax &identifier, int wanted) {
  if (const term *value = look_up(identifier)) {
    if (value->variable >= 0) m_unread.insert(value->variable);
    return {loaded_if_numpys(*value)};
  }
  if (identifier.text != "end" || m_frame->ends.empty())
    return call(function_named(identifier.text), {}, wanted);
  const subscripted &inside = m_frame->ends.back();
  if (!inside.value.is_known()) return {term::literal(1.0)};
  return {extent(inside.value.known, inside.position, inside.count)};
}

terms translator::evaluate_arguments(const syntax &list, const term *indexed) {
  terms arguments;
  const setting<std::vector<subscripted>> ends(m_frame->ends, m_frame->ends);
  if (indexed) m_frame->ends.push_back({*indexed, 0, static_cast<int>(list.parts.size())});
  for (const syntax &argument : list.parts) {
    arguments.push_back(evaluate(argument));
    if (indexed) m_frame->ends.back().position++;
  }
  return arguments;
}

terms translator::evaluate_index(const syntax &expression, int wanted) {
  const syntax &base = expression[0];
  const bool names_function = base.kind == syntax::name && !look_up(base);
  const bool names_cp = names_function && base.text == "cp" && expression[1].kind == syntax::field;
  if (names_function && !names_cp && expression[1].kind != syntax::parentheses)
    throw obstacle{"the name '" + base.text + "'"};
  const size_t first = 1 + names_cp;
  terms values = {names_cp         ? function_named("cp." + expression[1].text)
                  : names_function ? function_named(base.text)
                                   : evaluate(base)};
  if (names_cp && (expression.parts.size() == 2 || expression[2].kind != syntax::parentheses))
    values = call(term(values[0]), {}, 1);
  for (size_t k = first; k < expression.parts.size(); k++) {
    const syntax &level = expression[k];
    if (values.empty()) throw obstacle{"indexing a call that gives no value", true};
    const term value = values[0];
    if (level.kind == syntax::field) {
      if (level.text.empty()) throw obstacle{"a computed field name"};
      if (numpy_array_of(value) && !among(level.text, "T dtype flat ndim shape size"))
        throw obstacle{"the method or property '" + level.text + "' of an array of cp"};
      values = {loaded_if_numpys(pick(value, '.', {term::literal(level.text)}))};
    } else if (level.kind == syntax::braces) {
      values = {loaded_if_numpys(pick(value, '{', evaluate_arguments(level, &value)))};
    } else if (is_callable(value)) {
      // Among the arguments of a handle, `end` is the handle's own.
      const terms arguments =
          evaluate_arguments(level, k == first && names_function ? nullptr : &value);
      values = call(value, arguments, k + 1 == expression.parts.size() ? wanted : 1);
    } else {
      values = {index(value, evaluate_arguments(level, &value))};
    }
  }
  return values;
}

term translator::evaluate_matrix(const syntax &matrix) {
  terms rows;
  const auto join = [&](const char *function, const terms &parts) {
    if (parts.size() == 1 && !is_callable(parts[0])) return plain(parts[0]);
    if (parts.size() == 1) throw obstacle{"a function handle in brackets"};
    if (!all_are(parts, &term::is_known)) throw obstacle{"an array in brackets"};
    return call_on_host(function, parts, 1).at(0);
  };
  for (const syntax &row : matrix.parts)
    rows.push_back(join("horzcat", evaluate_arguments(row, nullptr)));
  return join("vertcat", rows);
}

term translator::evaluate_anonymous(const syntax &text) {
  auto &handle = static_cast<tree_anon_fcn_handle &>(*text.expression);
  auto made = std::make_shared<closure>();
  made->name = m_frame->callee.name;
  made->parameters = handle.parameter_list();
  made->expression = handle.expression();
  made->scope = m_frame->callee.scope;
  made->shared = m_frame->callee.shared;
  made->definition = m_frame->callee.definition;
  for (const std::string &name : tree_anon_scopes(handle).free_variables()) {
    const auto found = m_frame->names.find(name);
    const auto outer = made->shared.find(name);
    if (found != m_frame->names.end())
      made->captured[name] = copy(found->second);
    else if (outer != made->shared.end())
      // Unless the function itself names it, Octave's versions differ.
      made->captured[name] =
          made->scope.lookup_symbol(name).frame_offset() > 0 && !m_frame->callee.expression
              ? outer->second
              : term{};
    else
      m_frame->called_in_loop.insert(name);
  }
  return {-1, -1, {}, made, false};
}

term translator::evaluate(const syntax &expression) {
  const terms values = evaluate(expression, 1);
  if (values.empty()) throw obstacle{"a call that gives no value", true};
  return values[0];
}

term translator::evaluate_truth(const syntax &expression) {
  const int result = new_variable(), labels[] = {new_label(), new_label()}, end = new_label();
  test(expression, labels[1], labels[0], condition_kind::plain);
  for (const bool truth : {false, true}) {
    place(labels[truth]);
    store(result, term::literal(truth));
    jump(end);
  }
  place(end);
  return term::in(result);
}

terms translator::evaluate(const syntax &expression, int wanted) {
  const setting<int> depth(m_depth, deeper());
  if (expression.line > 0) m_line = expression.line;
  switch (expression.kind) {
  case syntax::constant: return {term::literal(expression.value())};
  case syntax::name:
  case syntax::discard: return evaluate_name(expression, wanted);
  case syntax::index: return evaluate_index(expression, wanted);
  case syntax::both:
  case syntax::either: return {evaluate_truth(expression)};
  case syntax::binary: {
    const term left = evaluate(expression[0]);
    return {operate(static_cast<octave_value::binary_op>(expression.operation), left,
                    evaluate(expression[1]))};
  }
  case syntax::unary:
  case syntax::increment:
    return {operate(static_cast<octave_value::unary_op>(expression.operation),
                    evaluate(expression[0]))};
  case syntax::matrix: return {evaluate_matrix(expression)};
  case syntax::handle: return {function_named(expression.text)};
  case syntax::anonymous: return {evaluate_anonymous(expression)};
  case syntax::range: {
    terms bounds;
    for (const syntax &bound : expression.parts)
      if (bound.kind != syntax::absent) bounds.push_back(evaluate(bound));
    if (!all_are(bounds, &term::is_known)) throw obstacle{"a range outside the head of a loop"};
    return call_on_host("colon", bounds, 1);
  }
  case syntax::assignment:
  case syntax::assignments: throw obstacle{"an assignment inside an expression"};
  default:
    throw obstacle{expression.kind == syntax::cell ? "a cell array" : "this kind of expression"};
  }
}

} // namespace cpgpu
