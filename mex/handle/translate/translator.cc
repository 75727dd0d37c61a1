// Writing the steps of a procedure.
#include "translator.h"

#include <octave/interpreter.h>
#include <octave/unwind-prot.h>
#include <octave/utils.h>

#include <cstring>

namespace cpgpu {
namespace {

// Of expressions, statements and calls together. It bounds the translator's own stack.
constexpr int most_depth = 400;

bool is_plain_array(const octave_value &value) {
  if (is_device(value)) return array_of(value.get_rep()) || value.type_id() == compact_type_id;
  return value.builtin_type() <= btyp_bool && !value.issparse();
}

cpg_procedure_scalar scalar_from(const octave_value &number, bool is_literal) {
  const bool is_double = number.is_range() || number.is_magic_int();
  // `full_value` would make `complex (1, 0)` real.
  const octave_value plain = is_double                 ? octave_value(number.double_value())
                             : number.is_scalar_type() ? number
                                                       : number.full_value();
  cpg_procedure_scalar scalar = {CPG_FLOAT64, is_literal, {0, 0}};
  cpg_value_dtype(as_c_value(plain), &scalar.dtype);
  memcpy(scalar.bits, plain.mex_get_data(), cpg_dtype_size(scalar.dtype));
  return scalar;
}

std::string describe(const term &value) {
  if (value.function) return "a function handle";
  if (value.class_of >= 0 || value.is_text()) return "a string";
  if (!value.is_known()) return "a call that gives no value";
  if (value.known.issparse()) return "a sparse matrix";
  if (!is_plain_array(value.known)) return "a value of class " + value.known.class_name();
  return "a " + value.known.dims().str() + " array";
}

} // namespace

bool term::is_number() const {
  return variable >= 0 || (is_known() && is_plain_array(known) && known.numel() == 1);
}

bool can_fold(const terms &given) {
  const auto is_data = [](const term &x) { return x.is_text() || is_plain_array(x.known); };
  return all_are(given, &term::is_known) && std::all_of(given.begin(), given.end(), is_data) &&
         (all_are(given, &term::is_literal) || !all_are(given, &term::is_number));
}

void without_warning(const std::function<void()> &work) {
  octave::error_system &errors = the_interpreter().get_error_system();
  const bool was_quiet = errors.quiet_warning(true);
  const std::string message = errors.last_warning_message(""), id = errors.last_warning_id();
  const octave::unwind_action restore([&] {
    errors.quiet_warning(was_quiet);
    errors.last_warning_message(message);
    errors.last_warning_id(id);
  });
  work();
  if (!errors.last_warning_message().empty()) throw obstacle{"an expression that warns"};
}

octave_value_list values_of(const terms &given) {
  octave_value_list values;
  for (const term &each : given) values.append(each.known);
  return values;
}

translator::translator(const octave_value &function, const octave_value_list &inputs,
                       int64_t elements, int wanted, numpy_use &use)
    : m_use(use), m_stores_marks(use.is_met) {
  const closure nobody;
  frame outermost = {nobody, {}, 0, 0};
  m_frame = &outermost;
  try {
    std::vector<int> results(std::max(wanted, 1));
    for (int &result : results) result = new_variable();
    or_stop([&] {
      terms arguments;
      for (octave_idx_type k = 0; k < inputs.length(); k++)
        arguments.push_back(inputs(k).numel() == 1
                                ? term::given(inputs(k))
                                : compute(CPG_STEP_ELEMENT, {}, array_number(inputs(k))));
      if (function.is_string() && !octave::valid_identifier(function.string_value()))
        throw obstacle{"an expression in a string"};
      const terms values = call(function.is_string() ? function_named(function.string_value())
                                                     : term::given(function),
                                arguments, wanted);
      if (values.size() < results.size()) throw obstacle{"a function with too few outputs"};
      for (size_t k = 0; k < results.size(); k++) store(results[k], values[k]);
    });
    if (m_draws >= 0) start_random_numbers(elements);
    write_outputs(results);
  } catch (const past_limit &limit) {
    throw obstacle{limit.which};
  }
  m_frame = nullptr;
}

void translator::write_outputs(std::vector<int> results) {
  if (m_use.is_met) {
    const size_t count = results.size();
    if (2 * count > CPG_MOST_OUTPUTS) throw obstacle{"so many outputs"};
    m_first_copy = steps.size();
    for (int &result : results) result = compute(CPG_STEP_COPY, {result}).variable;
    for (size_t k = 0; k < count; k++)
      results.push_back(has_type(term::in(results[k]), floating_types).variable);
  }
  for (const int result : results) write(CPG_STEP_OUTPUT, -1, {result}, output_count++);
}

void translator::widen(int output) {
  cpg_procedure_step &step = steps[m_first_copy + static_cast<size_t>(output)];
  step.kind = CPG_STEP_CAST;
  step.number = CPG_FLOAT64;
}

int translator::deeper() const {
  if (m_depth < most_depth) return m_depth + 1;
  throw past_limit{"code that is nested more than " + std::to_string(most_depth) + " deep"};
}

// Steps that were taken back count too, so that the work is bounded.
void translator::write(cpg_step_kind kind, int out, std::initializer_list<int> in, int number) {
  for (const int variable : in) m_unread.erase(variable);
  // Steps follow Octave's rules.
  if (kind != CPG_STEP_COPY && !(kind == CPG_STEP_HAS_TYPE && number == 0))
    for (const int variable : in) refuse_numpys(term::in(variable));
  // The others are looked at before they change, or the paths part.
  if (kind >= CPG_STEP_LABEL || m_unread.count(out) > 0)
    for (const int variable : std::exchange(m_unread, {})) has_type(term::in(variable), 0);
  if (++m_work > CPG_MOST_STEPS || std::max(m_variables, m_labels) > CPG_MOST_STEPS)
    throw past_limit{"a function of more than " + std::to_string(CPG_MOST_STEPS) + " steps"};
  cpg_procedure_step step = {kind, out, {-1, -1, -1, -1}, number, 0};
  std::copy(in.begin(), in.end(), step.in);
  steps.push_back(step);
  origins.push_back({m_line, m_frame->callee.name, {}});
}

int translator::new_variable() { return m_variables++; }

int translator::new_label() { return m_labels++; }

term translator::compute(cpg_step_kind kind, std::initializer_list<int> in, int number) {
  const int out = new_variable();
  write(kind, out, in, number);
  return term::in(out);
}

term translator::apply(cpg_operation operation, const term &a) {
  return compute(CPG_STEP_APPLY, {variable_of(a)}, operation);
}

term translator::apply(cpg_operation operation, const term &a, const term &b) {
  return compute(CPG_STEP_APPLY, {variable_of(a), variable_of(b)}, operation);
}

term translator::cast(const term &value, cpg_dtype dtype) {
  return compute(CPG_STEP_CAST, {variable_of(value)}, dtype);
}

term translator::cast_like(const term &value, const term &example) {
  return compute(CPG_STEP_CAST_LIKE, {variable_of(value), variable_of(example)});
}

term translator::has_type(const term &value, unsigned types) {
  return compute(CPG_STEP_HAS_TYPE, {variable_of(value)}, static_cast<int>(types));
}

// A value that later assignments leave alone.
term translator::copy(const term &value) {
  if (may_be_numpys(value)) return with_mark(value, mark_of(value));
  if (value.variable >= 0) return compute(CPG_STEP_COPY, {value.variable});
  term same = value;
  if (value.class_of >= 0) same.class_of = compute(CPG_STEP_COPY, {value.class_of}).variable;
  return same;
}

// What `[x]` makes of a value: a full array, which is real if it has no imaginary part.
term translator::plain(const term &value) {
  const cpg_array *x = array_of(value.known.get_rep());
  if (value.variable >= 0 || (x && value.is_number() && cpg_is_complex(cpg_dtype_of(x))))
    return cast_like(value, value);
  if (x || !is_plain_array(value.known)) return value;
  return term::given(value.known.storable_value().full_value(), value.is_literal);
}

term translator::choose(const term &condition, const arm &yes, const arm &no) {
  const int result = new_variable(), labels[] = {new_label(), new_label()}, end = new_label();
  branch(condition, labels[0], labels[1]);
  for (const int k : {0, 1}) {
    place(labels[k]);
    or_stop([&] { store(result, k == 0 ? yes() : no()); });
    jump(end);
  }
  place(end);
  return term::in(result);
}

void translator::store(int variable, const term &value) {
  write(CPG_STEP_COPY, variable, {variable_of(value)});
  if (m_stores_marks) store_mark(variable, value);
}

void translator::branch(const term &condition, int yes, int no) {
  if (condition.is_literal) return jump(condition.known.is_true() ? yes : no);
  // To NumPy, NaN is true.
  if (may_be_numpys(condition)) {
    const setting<bool> pause(m_stores_marks, false);
    const term x = unmarked(condition);
    const arm is_nonzero = [&] { return apply(CPG_OP_ne, x, term::literal(0.0)); };
    return branch(if_marked(mark_of(condition), is_nonzero, giving(x)), yes, no);
  }
  write(CPG_STEP_BRANCH, -1, {variable_of(condition)}, yes);
  steps.back().otherwise = no;
}

void translator::stop(const obstacle &cause) {
  write(CPG_STEP_STOP, -1, {});
  origins.back().stop = cause;
}

void translator::require(const term &condition, const obstacle &cause) {
  const int holds = new_label(), fails = new_label();
  branch(condition, holds, fails);
  place(fails);
  stop(cause);
  place(holds);
}

int translator::array_number(const octave_value &array) {
  const auto found = m_arrays.find(&array.get_rep());
  if (found != m_arrays.end()) return found->second.second;
  const octave_value on_device = is_plain_array(array) ? expanded(uploaded(array)) : array;
  if (!array_of(on_device.get_rep())) throw obstacle{describe(term::given(array))};
  if (cpg_dtype_of(array_of(on_device.get_rep())) == CPG_FLOAT16) throw obstacle{"a float16 array"};
  m_on_device.push_back(on_device);
  arrays.push_back(array_of(on_device.get_rep()));
  const int number = static_cast<int>(arrays.size()) - 1;
  m_arrays[&array.get_rep()] = {array, number};
  return number;
}

int translator::variable_of(const term &value) {
  if (value.variable >= 0) return value.variable;
  if (!value.is_number()) throw obstacle{describe(value) + " in place of a scalar"};
  if (is_device(value.known))
    return compute(CPG_STEP_ELEMENT, {}, array_number(value.known)).variable;
  int number = static_cast<int>(scalars.size());
  if (!value.is_literal)
    number =
        m_scalars.try_emplace(&value.known.get_rep(), value.known, number).first->second.second;
  if (number == static_cast<int>(scalars.size()))
    scalars.push_back(scalar_from(value.known, value.is_literal));
  return compute(CPG_STEP_SCALAR, {}, number).variable;
}

void translator::or_stop(const std::function<void()> &work) {
  const size_t before = steps.size();
  const auto replace_by_stop = [&](const obstacle &cause) {
    steps.resize(before);
    origins.resize(before);
    stop(cause);
  };
  try {
    work();
  } catch (const obstacle &cause) {
    replace_by_stop(cause);
  } catch (const octave::execution_exception &problem) {
    if (problem.identifier().rfind("cpgpu:", 0) == 0) throw;
    the_interpreter().recover_from_exception();
    replace_by_stop({"an expression that fails", true});
  } catch (const std::bad_alloc &) {
    replace_by_stop({"so large an array"});
  }
}

} // namespace cpgpu
