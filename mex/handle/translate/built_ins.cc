// Octave's own functions, in a kernel.
#include "translator.h"

namespace cpgpu {
namespace {

// They give the same for every scalar.
const char *const shape_queries =
    "columns is_function_handle iscell iscellstr ischar iscolumn isempty ismatrix isrow isscalar "
    "issparse issquare isstruct isvector length ndims numel rows size size_equal";

// They are asked once, of the host, if their arguments are known. What follows "like", and the name
// of a variable's class, count as known.
const char *const constants =
    "I Inf J NA NaN e eps false flintmax i inf intmax intmin j nan ones pi realmax realmin true "
    "zeros";
const char *const queries = "class isa isbool iscomplex isfield isfloat isinteger islogical "
                            "isnumeric isreal lower strcmp strcmpi upper";
// Likewise, if an argument is a whole array.
const char *const of_arrays = "all any dot isequal max mean min nnz norm prod sum";

const std::map<std::string, unsigned> &type_tests() {
  static const std::map<std::string, unsigned> table = {
      {"isbool", bit(CPG_BOOL)},    {"islogical", bit(CPG_BOOL)},
      {"iscomplex", complex_types}, {"isreal", (numeric_types | bit(CPG_BOOL)) & ~complex_types},
      {"isfloat", floating_types},  {"isinteger", numeric_types & ~floating_types},
      {"isnumeric", numeric_types}};
  return table;
}

const std::map<std::string, cpg_operation> &operations() {
#define ROW(name, ...) {#name, CPG_OP_##name},
  static const std::map<std::string, cpg_operation> table = {
      CPG_ARITHMETIC_OPERATIONS(ROW) CPG_LOGICAL_OPERATIONS(ROW) CPG_MAPPER_OPERATIONS(ROW)
          CPG_TRANSCENDENTAL_OPERATIONS(ROW){"angle", CPG_OP_arg},
      {"gammaln", CPG_OP_lgamma},
      {"mtimes", CPG_OP_times},
      {"mrdivide", CPG_OP_rdivide},
      {"mpower", CPG_OP_power}};
#undef ROW
  return table;
}

bool class_named(const std::string &name, cpg_dtype *found) {
  for (int dtype = 0; dtype < CPG_COMPLEX64; dtype++)
    if (name == cpg_class_name(*found = static_cast<cpg_dtype>(dtype))) return true;
  return false;
}

bool is_word(const term &value, const char *word) {
  return value.is_text() && value.known.string_value() == word;
}

bool is_one(const term &value) {
  return value.is_literal && value.is_number() && value.known.isreal() &&
         value.known.double_value() == 1;
}

term class_of(int variable) { return {-1, variable, {}, {}, false}; }

// A scalar of the same class, for a known array of numbers.
term stand_in(const term &value) {
  if (!value.is_known() || value.known.issparse()) return value;
  const octave_value full = expanded(value.known);
  const cpg_array *x = array_of(full.get_rep());
  cpg_dtype dtype = x ? cpg_real_dtype(cpg_dtype_of(x)) : CPG_BOOL;
  if (x ? dtype == CPG_FLOAT16 : !class_named(value.known.class_name(), &dtype)) return value;
  return term::literal(host_example(dtype, true));
}

} // namespace

// Only the class of the argument at `position` matters: it is a variable, or the name of one's
// class. The host is asked about every class, and typing keeps the answers that can be reached.
term translator::call_with_class(const std::string &name, terms arguments, size_t position) {
  const term given = arguments[position];
  const term example = given.class_of >= 0 ? term::in(given.class_of) : given;
  const int result = new_variable(), end = new_label();
  for (int k = 0; k < CPG_COMPLEX64; k++) {
    const auto dtype = static_cast<cpg_dtype>(k);
    const int is_this = new_label(), is_other = new_label();
    branch(has_type(example, bit(dtype) | bit(cpg_complex_dtype(dtype))), is_this, is_other);
    place(is_this);
    arguments[position] = term::literal(given.class_of >= 0 ? octave_value(cpg_class_name(dtype))
                                                            : host_example(dtype, true));
    or_stop([&] {
      const terms values = call_built_in(name, arguments, 1);
      if (values.empty()) throw obstacle{"this call of '" + name + "'"};
      store(result, values[0]);
    });
    jump(end);
    place(is_other);
  }
  place(end);
  return term::in(result);
}

// The result is complex if either is, even with no imaginary part.
term translator::call_cast_like(const term &value, const term &example) {
  term converted = cast_like(value, stand_in(example));
  const term asks_complex = example.is_known() && !example.is_number()
                                ? term::literal(example.known.iscomplex())
                                : has_type(example, complex_types);
  return choose(
      apply(CPG_OP_or, asks_complex, has_type(value, complex_types)),
      [&] { return call_elementwise("complex", {converted}, 1).at(0); }, [&] { return converted; });
}

term translator::call_random(const std::string &name, terms arguments) {
  const bool single = !arguments.empty() && is_word(arguments.back(), "single");
  if (single || (!arguments.empty() && is_word(arguments.back(), "double"))) arguments.pop_back();
  if (!std::all_of(arguments.begin(), arguments.end(), is_one))
    throw obstacle{"a call of '" + name + "' for more than one number"};
  if (!may_draw_on_device()) throw obstacle{"the numbers of the host's generator"};
  if (m_draws < 0) m_random_key = new_variable(), m_draws = new_variable();
  const cpg_operation uniform = single ? CPG_OP_uniform_single : CPG_OP_uniform;
  const cpg_operation normal = single ? CPG_OP_normal_single : CPG_OP_normal;
  const term draws = term::in(m_draws);
  term number = apply(name == "rand" ? uniform : normal, draws, term::in(m_random_key));
  store(m_draws, apply(CPG_OP_wrap_plus, draws, term::literal(octave_int64(1))));
  return number;
}

// How many numbers an element draws is not known. So it takes one value from the device's
// generator, as the key of a sequence of its own. These steps go before all others.
void translator::start_random_numbers(int64_t elements) {
  static const cpg_command *const command = find_command("random_state");
  uint64NDArray state = attempt(command, operands(), 1).result().uint64_array_value();
  const auto word = [&](int k) {
    return term::given(octave_int64(static_cast<int64_t>(state(k).value())));
  };
  const auto body = static_cast<std::ptrdiff_t>(steps.size());
  const term counter = apply(CPG_OP_wrap_plus, compute(CPG_STEP_PLACE, {}), word(1));
  store(m_random_key, apply(CPG_OP_random_bits, counter, word(0)));
  store(m_draws, term::literal(octave_int64(0)));
  std::rotate(steps.begin(), steps.begin() + body, steps.end());
  std::rotate(origins.begin(), origins.begin() + body, origins.end());
  state(1) = state(1).value() + static_cast<uint64_t>(elements);
  const attempt advance(command, operands_of(ovl(state)), 0);
}

terms translator::call_elementwise(const std::string &name, const terms &arguments, int wanted) {
  const cpg_operation operation = operations().at(name);
  const size_t count = arguments.size();
  if (count == 0) return {};
  const term &first = arguments[0];
  if (operation == CPG_OP_log2 && count == 1 && wanted == 2)
    return {apply(CPG_OP_significand, first), apply(CPG_OP_exponent, first)};
  if (wanted > 1) return {};
  if (operation == CPG_OP_complex && count == 1) {
    require(has_type(first, floating_types | bit(CPG_BOOL)), {"'complex' of an integer", true});
    return {apply(operation, apply(CPG_OP_real, first), apply(CPG_OP_imag, first))};
  }
  if (among(name, "min max") && count == 1) return {cast_like(first, first)};
  if (cpg_operation_arity(operation) == 1)
    return count == 1 ? terms{apply(operation, first)} : terms{};
  if (count < 2 || (count > 2 && !among(name, "plus times mtimes and or xor hypot gcd"))) return {};

  // The host refuses a fraction for gcd, and has its own way with one for bitshift.
  for (size_t k = operation == CPG_OP_bitshift; k < count && among(name, "gcd bitshift"); k++)
    require(apply(CPG_OP_iswhole, arguments[k]), {"a call of '" + name + "' with a fraction"});
  // Of two that tie, Octave 11 takes the first, where the operation takes the second. It also has
  // another order for complex numbers.
  if (CPG_OCTAVE_MAJOR >= 11 && among(name, "min max")) {
    for (const term &argument : arguments)
      require(has_type(argument, (bit(CPG_DTYPE_COUNT) - 1) & ~complex_types),
              {"'" + name + "' of a complex number"});
    return {apply(operation, arguments[1], first)};
  }
  term result = first;
  for (size_t k = 1; k < count; k++) result = apply(operation, result, arguments[k]);
  return {result};
}

terms translator::call_special(const std::string &name, const terms &arguments, int wanted) {
  const size_t count = arguments.size();
  if (name == "deal" && wanted > 0 && (count == 1 || count == static_cast<size_t>(wanted))) {
    terms results;
    for (int k = 0; k < wanted; k++) results.push_back(copy(arguments[k % count]));
    return results;
  }
  if (name == "feval" && count > 0 && (!arguments[0].is_text() || arguments[0].known.rows() == 1))
    return call(arguments[0].is_text() ? function_named(arguments[0].known.string_value())
                                       : arguments[0],
                terms(arguments.begin() + 1, arguments.end()), wanted);
  if (wanted > 1) return {};
  if (among(name, "rand randn")) return {call_random(name, arguments)};
  if (count == 0 && among(name, "nargin nargout"))
    return {term::literal(name == "nargin" ? 1.0 * m_frame->nargin : 1.0 * m_frame->nargout)};
  if (count == 0) return {};

  const term &x = arguments[0], &last = arguments.back(), zero = term::literal(0.0);
  cpg_dtype dtype = CPG_BOOL;
  if (count == 1) {
    if (class_named(name, &dtype)) return {cast(x, dtype)};
    if (type_tests().count(name)) return {has_type(x, type_tests().at(name))};
    if (name == "class") return {class_of(variable_of(x))};
    if (name == "full" && !x.known.issparse() &&
        (x.is_number() || x.known.isnumeric() || x.known.islogical()))
      return {plain(x)};
    if (among(name, "gather gpuArray gpuarray")) return {copy(x)};
    if (among(name, "any all"))
      return {apply(CPG_OP_and, apply(CPG_OP_ne, x, zero),
                    name == "any" ? apply(CPG_OP_eq, x, x) : term::literal(true))};
    if (name == "uplus") return {operate(octave_value::op_uplus, x)};
    if (name == "transpose") return {operate(octave_value::op_transpose, x)};
    if (name == "ctranspose") return {operate(octave_value::op_hermitian, x)};
  }
  if (count == 2) {
    if (among(name, "ldivide mldivide")) return {apply(CPG_OP_rdivide, last, x)};
    if (name == "isequal") return {apply(CPG_OP_eq, x, last)};
    if (name == "cast" && last.is_text() && class_named(last.known.string_value(), &dtype))
      return {cast(x, dtype)};
    if (name == "isa" && last.is_text()) {
      unsigned types = 0;
      for (int k = 0; k <= CPG_COMPLEX128; k++) {
        const term example = term::given(host_example(static_cast<cpg_dtype>(k), true));
        types |= call_on_host(name, {example, last}, 1).at(0).known.is_true() ? 1U << k : 0;
      }
      return {has_type(x, types)};
    }
  }
  if (count == 3 && name == "cast" && is_word(arguments[1], "like"))
    return {call_cast_like(x, last)};
  if (count != 3 || !among(name, "merge ifelse")) return {};
  require(has_type(x, bit(CPG_BOOL)), {"a mask that is not logical"});
  return {choose(
      x, [&] { return arguments[1]; }, [&] { return last; })};
}

// Octave's functions take arrays of cp only where the two rules agree.
terms translator::call_beside_numpy(const std::string &name, const terms &given, int wanted) {
  terms arguments;
  for (const term &each : given) arguments.push_back(unmarked(each));
  const bool is_test = among(name, "isfinite isinf isnan");
  const bool agrees =
      is_test || among(name, "abs conj cos cosh exp expm1 imag real sin sinh tan tanh");
  if (given.size() == 1 && wanted <= 1 && agrees) {
    const auto of_array = [&] {
      if (!is_test) require(has_type(arguments[0], floating_types), {"this use of an array of cp"});
      return as_numpys([&] { return apply_ufunc(operations().at(name), given); });
    };
    return {if_marked(mark_of(given[0]), of_array,
                      [&] { return call_built_in(name, arguments, 1).at(0); })};
  }
  terms results = call_built_in(name, arguments, wanted);
  if (!results.empty() && !among(name, "gather gpuArray gpuarray"))
    for (const term &each : given) refuse_numpys(each);
  return results;
}

terms translator::call_built_in(const std::string &name, const terms &given, int wanted) {
  // With an empty message, `error` returns.
  if (among(name, "error print_usage"))
    throw obstacle{"a call of '" + name + "'",
                   name != "error" ||
                       (!given.empty() && given[0].is_text() && !given[0].known.isempty())};
  if (std::any_of(given.begin(), given.end(), [&](const term &x) { return may_be_numpys(x); }) &&
      !among(name, "deal feval") && !among(name, shape_queries))
    return call_beside_numpy(name, given, wanted);
  terms arguments = given;
  const size_t count = arguments.size();
  const bool draws = among(name, "rand randn"), is_constant = among(name, constants);
  const bool is_like =
      (draws || is_constant) && count >= 2 && is_word(arguments[count - 2], "like");
  // Where such a function takes a size instead, the example 0 gives no scalar, and so stops.
  const bool is_limit = count == 1 && among(name, "flintmax intmax intmin realmax realmin");
  // As any other element does, a scalar on the device answers for its host value.
  const bool asks_class = count > 0 && among(name, "class isa") && given[0].is_number();
  if (asks_class && is_device(arguments[0].known)) arguments[0] = stand_in(arguments[0]);
  if (is_like && is_device(arguments.back().known)) arguments.back() = stand_in(arguments.back());
  if (is_like && draws) {
    arguments[count - 2] = class_of(variable_of(stand_in(arguments.back())));
    arguments.pop_back();
  } else if ((is_like || is_limit) && arguments.back().variable >= 0) {
    return {call_with_class(name, arguments, count - 1)};
  }
  if (draws || is_constant || among(name, "cast isa strcmp strcmpi"))
    for (size_t k = 0; k < arguments.size(); k++)
      if (arguments[k].class_of >= 0) return {call_with_class(name, arguments, k)};

  const bool asks_shape = among(name, shape_queries);
  for (size_t k = 0; asks_shape && k < arguments.size(); k++)
    if (arguments[k].variable >= 0 && (k == 0 || name == "size_equal"))
      arguments[k] = term::literal(0.0);
  const bool known = all_are(arguments, &term::is_known);
  const bool is_operation = operations().count(name) > 0;
  cpg_dtype dtype = CPG_BOOL;
  if (known && (asks_shape || is_constant || among(name, queries)))
    return call_on_host(name, arguments, wanted);
  if (known && can_fold(arguments) &&
      (is_operation || class_named(name, &dtype) || among(name, of_arrays)))
    return call_on_host(name, arguments, wanted);
  return is_operation ? call_elementwise(name, arguments, wanted)
                      : call_special(name, arguments, wanted);
}

} // namespace cpgpu
