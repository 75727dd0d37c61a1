// Functions of cp, and captured arrays of cp, in a kernel.
//
// What they give is a 0-d array of cp, so whatever is computed from it follows NumPy's rules too.
// Whether a variable holds one may depend on the path. So it has a *mark*: a second variable, which
// is a double if it does, and logical if not. Typing follows each combination of types apart, so it
// settles every test of a mark or a dtype here, and the kernel is left with none of them.
#include "translator.h"

#include "mex/numpy.h"

namespace cpgpu {
namespace {

constexpr unsigned real_types = bit(CPG_FLOAT32) | bit(CPG_FLOAT64);
constexpr unsigned whole_types = numeric_types & ~floating_types & ~bit(CPG_FLOAT16);
constexpr unsigned held_by_single = bit(CPG_BOOL) | bit(CPG_INT8) | bit(CPG_UINT8) |
                                    bit(CPG_INT16) | bit(CPG_UINT16) | bit(CPG_FLOAT32);

// The datum of each one's command is its operation.
const char *const ufuncs_in_kernels =
    "abs absolute acos acosh add arccos arccosh arcsin arcsinh arctan arctan2 arctanh asin asinh "
    "atan atan2 atanh bitwise_and bitwise_invert bitwise_left_shift bitwise_not bitwise_or "
    "bitwise_right_shift bitwise_xor cbrt ceil conj conjugate copysign cos cosh divide equal exp "
    "expm1 floor floor_divide fmax fmin fmod greater greater_equal hypot imag invert isfinite "
    "isinf isnan left_shift less less_equal log log10 log1p log2 logaddexp logical_and logical_not "
    "logical_or logical_xor maximum minimum mod multiply negative nextafter not_equal pow power "
    "real reciprocal remainder right_shift rint sign signbit sin sinh sqrt square subtract tan "
    "tanh true_divide trunc";

using operation_table = std::map<cpg_operation, cpg_operation>;

cpg_operation replaced(const operation_table &table, cpg_operation operation) {
  const auto found = table.find(operation);
  return found == table.end() ? operation : found->second;
}

// What NumPy's function is for each kind of operand, where that is another of the operations.
// clang-format off
#define AS(operation, other) {CPG_OP_##operation, CPG_OP_##other}
cpg_operation for_truths(cpg_operation operation) {
  static const operation_table table = {
      AS(plus, or), AS(times, and), AS(strict_min, and), AS(strict_max, or), AS(min, and),
      AS(max, or), AS(bitand, and), AS(bitor, or), AS(bitxor, xor), AS(bitnot, not),
      AS(imag, isnan)};
  return replaced(table, operation);
}

cpg_operation for_integers(cpg_operation operation) {
  static const operation_table table = {
      AS(plus, wrap_plus), AS(minus, wrap_minus), AS(times, wrap_times), AS(power, wrap_power),
      AS(uminus, wrap_uminus), AS(abs, wrap_abs), AS(square, wrap_square),
      AS(reciprocal, whole_reciprocal), AS(strict_min, min), AS(strict_max, max)};
  return replaced(table, operation);
}

// The test of where a real result is NaN, as Octave's would be complex.
cpg_operation outside_test(cpg_operation operation) {
  static const operation_table table = {
      AS(sqrt, below_zero), AS(log, below_zero), AS(log2, below_zero), AS(log10, below_zero),
      AS(log1p, below_minus_one), AS(asin, beyond_one), AS(acos, beyond_one),
      AS(atanh, beyond_one), AS(acosh, below_one), AS(power, root_of_negative)};
  return replaced(table, operation);
}
#undef AS
// clang-format on

bool is_one_of(cpg_operation operation, std::initializer_list<cpg_operation> operations) {
  return std::count(operations.begin(), operations.end(), operation) > 0;
}

bool is_comparison(cpg_operation operation) {
  return operation >= CPG_OP_lt && operation <= CPG_OP_ne;
}

// The real dtypes that NumPy brings to each dtype first. Those that it refuses are in none, nor are
// those that give float16.
std::map<cpg_dtype, unsigned> conversions_for(cpg_operation operation) {
  std::map<cpg_dtype, unsigned> found;
  const bool is_test = is_one_of(operation, {CPG_OP_isinf, CPG_OP_isfinite, CPG_OP_signbit});
  for (int k = 0; k < CPG_COMPLEX64; k++) {
    const auto dtype = static_cast<cpg_dtype>(k);
    cpg_dtype used = dtype;
    if (cpg_numpy_operand_type(operation, dtype, dtype, &used) != CPG_OK) continue;
    if (used == CPG_FLOAT16 && is_test) used = CPG_FLOAT32;
    if (used != CPG_FLOAT16) found[used] |= bit(dtype);
  }
  return found;
}

term mark_for(bool is_numpys) { return is_numpys ? term::literal(1.0) : term::literal(false); }

} // namespace

const cpg_array *numpy_array_of(const term &value) {
  return value.is_known() ? cpg_value_numpy(as_c_value(value.known)) : nullptr;
}

// Marks.

void translator::expect_numpy() {
  if (!std::exchange(m_use.is_met, true)) throw start_again{};
}

// Before an assignment. In a loop, the steps above it may read what it stores.
void translator::foresee_numpy(const std::string &name, int variable, const term &value) {
  if (m_use.names.count(name) > 0) m_may_be_numpys.insert(variable);
  if (m_frame->loops.empty() || !may_be_numpys(value) || m_marks.count(variable) == 0 ||
      may_be_numpys(term::in(variable)))
    return;
  m_use.names.insert(name);
  throw start_again{};
}

bool translator::may_be_numpys(const term &value) const {
  return m_may_be_numpys.count(value.variable) > 0;
}

term translator::mark_of(const term &value) const {
  return may_be_numpys(value) ? m_marks.at(value.variable) : mark_for(false);
}

term translator::with_mark(const term &value, const term &mark) {
  term same = compute(CPG_STEP_COPY, {variable_of(value)});
  m_marks[same.variable] = mark.is_known() ? mark : compute(CPG_STEP_COPY, {mark.variable});
  m_may_be_numpys.insert(same.variable);
  return same;
}

term translator::unmarked(const term &value) {
  return may_be_numpys(value) ? compute(CPG_STEP_COPY, {value.variable}) : value;
}

void translator::store_mark(int variable, const term &value) {
  const int given = variable_of(mark_of(value));
  if (may_be_numpys(value)) m_may_be_numpys.insert(variable);
  term &mark = m_marks[variable];
  if (mark.variable < 0) mark = term::in(new_variable());
  write(CPG_STEP_COPY, mark.variable, {given});
}

void translator::refuse_numpys(const term &value) {
  if (may_be_numpys(value))
    require(has_type(mark_of(value), bit(CPG_BOOL)), {"this use of an array of cp"});
}

term translator::if_type(const term &value, unsigned types, const arm &yes, const arm &no) {
  return choose(has_type(value, types), yes, no);
}

term translator::if_marked(const term &mark, const arm &yes, const arm &no) {
  if (mark.is_known()) return mark.known.islogical() ? no() : yes();
  return if_type(mark, bit(CPG_BOOL), no, yes);
}

// Promotion.

// The Python number that a host scalar stands for. A whole double is an int.
term translator::as_python_number(const term &x) {
  if (x.is_known() && x.known.is_real_scalar() && x.known.is_double_type() && !is_device(x.known)) {
    const double value = x.known.double_value();
    const bool is_int = value >= -0x1p63 && value < 0x1p63 && value == std::trunc(value) &&
                        (value != 0 || !std::signbit(value));
    return is_int ? term::given(octave_int64(value), x.is_literal) : x;
  }
  const auto of_double = [&] {
    const term whole = cast(x, CPG_INT64);
    const term same_sign =
        apply(CPG_OP_eq, apply(CPG_OP_signbit, x), apply(CPG_OP_lt, x, term::literal(0.0)));
    const term fits = apply(CPG_OP_and, apply(CPG_OP_lt, x, term::literal(0x1p63)),
                            apply(CPG_OP_eq, cast(whole, CPG_FLOAT64), x));
    return choose(apply(CPG_OP_and, fits, same_sign), giving(whole), giving(x));
  };
  return if_type(x, bit(CPG_FLOAT64), of_double, [&] {
    return if_type(x, floating_types, casting(x, CPG_FLOAT64), [&] {
      return if_type(x, bit(CPG_BOOL), giving(x),
                     [&] { return held_exactly(x, term::literal(octave_int64(0))); });
    });
  });
}

term translator::held_exactly(const term &whole, const term &example) {
  term held = cast_like(whole, example);
  require(apply(CPG_OP_eq, held, whole), {"an integer that its dtype cannot hold"});
  return held;
}

// An operand, which if it is a host scalar takes its type from the other.
term translator::beside(const term &operand, const term &other, bool keeps_range) {
  const term x = unmarked(operand);
  return if_marked(mark_of(operand), giving(x), [&] {
    // Another scalar has as little say as a bool array has.
    const term y = if_marked(mark_of(other), giving(unmarked(other)), giving(term::literal(false)));
    const auto beside_no_real = [&] {
      term number = as_python_number(x);
      if (keeps_range) return number;
      const auto of_int = [&] {
        return if_type(
            y, whole_types, [&] { return held_exactly(number, y); }, giving(number));
      };
      return if_type(number, bit(CPG_INT64), of_int, giving(number));
    };
    return if_type(
        y, real_types, [&] { return cast_like(x, y); }, beside_no_real);
  });
}

// `x` in the dtype that it has in common with `y`.
term translator::promoted(const term &x, const term &y, bool keeps_integers) {
  const auto in_floating = [&] {
    const arm as_double = casting(x, CPG_FLOAT64);
    const auto of_narrow = [&] {
      return if_type(y, held_by_single, casting(x, CPG_FLOAT32), as_double);
    };
    return if_type(x, held_by_single, of_narrow, as_double);
  };
  // Octave's `max` gives the wider of two integers, and stops if only one is signed.
  const arm wider = [&] { return cast_like(x, apply(CPG_OP_max, x, y)); };
  const auto in_integer = [&] {
    if (keeps_integers) return x;
    return if_type(x, bit(CPG_INT64), giving(x), [&] {
      return if_type(
          y, bit(CPG_INT64),
          [&] { return if_type(x, bit(CPG_UINT64), wider, casting(x, CPG_INT64)); }, wider);
    });
  };
  const term real_if_any = if_type(x, real_types, giving(x), giving(y));
  return if_type(real_if_any, real_types, in_floating, in_integer);
}

terms translator::in_common_type(const term &a, const term &b, bool keeps_integers) {
  for (const term &operand : {a, b})
    require(has_type(unmarked(operand), ~complex_types), {"complex numbers under NumPy's rules"});
  const term x = beside(a, b, keeps_integers), y = beside(b, a, keeps_integers);
  return {promoted(x, y, keeps_integers), promoted(y, x, keeps_integers)};
}

term translator::in_loop_type(cpg_operation operation, const term &x) {
  unsigned taken = 0;
  term converted = x;
  const auto conversions = conversions_for(operation);
  for (const auto &conversion : conversions) taken |= conversion.second;
  if (is_one_of(operation, {CPG_OP_abs, CPG_OP_real, CPG_OP_imag})) taken |= complex_types;
  require(has_type(x, taken), {"a function of cp on this dtype"});
  for (const auto &[dtype, from] : conversions)
    if (from != bit(dtype)) converted = if_type(x, from, casting(x, dtype), giving(converted));
  return converted;
}

// Functions.

term translator::apply_to_reals(cpg_operation operation, const term &x, const term &y) {
  const auto to_operands = [&](cpg_operation which) {
    return cpg_operation_arity(which) == 1 ? apply(which, x) : apply(which, x, y);
  };
  if (operation == CPG_OP_rem) return apply(CPG_OP_exact_rem, x, y);
  // A procedure swaps these, for Octave's choice between 0 and -0.
  if (is_one_of(operation, {CPG_OP_min, CPG_OP_max})) return apply(operation, y, x);
  if (outside_test(operation) == operation) return to_operands(operation);
  const auto outside = [&] {
    // Octave finds no real value for these either, but NumPy does.
    if (operation == CPG_OP_power) {
      const term is_endless = apply(CPG_OP_or, apply(CPG_OP_isinf, x), apply(CPG_OP_isinf, y));
      require(apply(CPG_OP_not, apply(CPG_OP_or, is_endless, apply(CPG_OP_iswhole, y))),
              {"an infinite or huge power of a negative number"});
    }
    return cast_like(term::literal(octave::numeric_limits<double>::NaN()), x);
  };
  return choose(to_operands(outside_test(operation)), outside,
                [&] { return to_operands(operation); });
}

term translator::apply_ufunc(cpg_operation operation, const terms &given) {
  const term zero = term::literal(0.0);
  const auto to = [&](cpg_operation which, const terms &operands) {
    return cpg_operation_arity(which) == 1 ? apply(which, operands[0])
                                           : apply(which, operands[0], operands[1]);
  };
  terms operands;
  if (is_one_of(operation, {CPG_OP_and, CPG_OP_or, CPG_OP_xor, CPG_OP_not})) {
    for (const term &each : given) operands.push_back(apply(CPG_OP_ne, unmarked(each), zero));
    return to(operation, operands);
  }
  if (given.size() == 2) {
    operands =
        in_common_type(given[0], given[1], is_comparison(operation) || operation == CPG_OP_rdivide);
  } else {
    const term x = unmarked(given[0]);
    operands = {if_marked(mark_of(given[0]), giving(x), [&] { return as_python_number(x); })};
  }
  if (is_comparison(operation)) return to(operation, operands);
  for (term &operand : operands) operand = in_loop_type(operation, operand);
  if (operation == CPG_OP_power && given[1].is_literal && given[1].known.isreal() &&
      given[1].known.double_value() == 2)
    operation = CPG_OP_square;

  const term x = operands[0], y = operands.back();
  const auto of_truths = [&] {
    const bool is_idle =
        is_one_of(operation, {CPG_OP_abs, CPG_OP_real, CPG_OP_fix, CPG_OP_floor, CPG_OP_ceil});
    return is_idle ? x : to(for_truths(operation), operands);
  };
  const auto of_integers = [&] {
    if (operation == CPG_OP_power)
      require(apply(CPG_OP_ge, y, zero), {"an integer to a negative power"});
    return to(for_integers(operation), operands);
  };
  return if_type(
      x, floating_types, [&] { return apply_to_reals(operation, x, y); },
      [&] { return if_type(x, bit(CPG_BOOL), of_truths, of_integers); });
}

// What `work` gives, as an array of cp. Its own variables need no marks.
term translator::as_numpys(const arm &work) {
  const setting<bool> pause(m_stores_marks, false);
  return with_mark(work(), mark_for(true));
}

// The ufunc if an operand is an array of cp, and otherwise what `plainly` gives.
term translator::by_either_rules(cpg_operation operation, const terms &given, const arm &plainly) {
  const term mark = [&] {
    const setting<bool> pause(m_stores_marks, false);
    return if_marked(mark_of(given[0]), giving(mark_for(true)), giving(mark_of(given.back())));
  }();
  return if_marked(
      mark, [&] { return as_numpys([&] { return apply_ufunc(operation, given); }); }, plainly);
}

term translator::call_numpy(const std::string &name, const terms &arguments) {
  expect_numpy();
  const std::string own = name.substr(name.find('.') + 1);
  const size_t count = arguments.size();
  if (count == 0 && among(own, "e inf nan pi"))
    return term::literal(call_function(name, octave_value_list(), 1)(0));
  if (all_are(arguments, &term::is_number)) {
    if (count == 1 && own == "asnumpy") return unmarked(arguments[0]);
    if (count == 1 && own == "asarray")
      return as_numpys([&] {
        term x = unmarked(arguments[0]);
        require(has_type(x, ~complex_types), {"complex numbers under NumPy's rules"});
        return x;
      });
    if (count == 3 && own == "where")
      return as_numpys([&] {
        const terms both = in_common_type(arguments[1], arguments[2], false);
        return choose(apply(CPG_OP_ne, unmarked(arguments[0]), term::literal(0.0)), giving(both[0]),
                      giving(both[1]));
      });
    if (const cpg_command *command = among(own, ufuncs_in_kernels) ? find_command(name) : nullptr) {
      const auto operation = static_cast<cpg_operation>(command->datum);
      if (static_cast<int>(count) == cpg_operation_arity(operation))
        return as_numpys([&] { return apply_ufunc(operation, arguments); });
    }
  }
  throw obstacle{"this call of '" + name + "'"};
}

// Captured arrays.

int translator::numpy_array_number(const term &array) {
  const cpg_dtype dtype = cpg_dtype_of(numpy_array_of(array));
  if (dtype == CPG_FLOAT16 || cpg_is_complex(dtype))
    throw obstacle{std::string("a captured array of dtype ") + cpg_dtype_name(dtype)};
  const auto found = m_numpy_arrays.find(&array.known.get_rep());
  if (found != m_numpy_arrays.end()) return found->second.second;
  const int number = array_number(with_octave_rules(array.known.get_rep()));
  m_numpy_arrays[&array.known.get_rep()] = {array.known, number};
  return number;
}

// A captured array with no axes is a number. Other values pass.
term translator::loaded_if_numpys(const term &value) {
  const cpg_array *x = numpy_array_of(value);
  if (!x) return value;
  expect_numpy();
  if (cpg_rank(x) > 0) return value;
  return with_mark(compute(CPG_STEP_ELEMENT, {}, numpy_array_number(value)), mark_for(true));
}

// With a number for each axis, which counts from 0, or back from the end.
term translator::index_numpy(const term &array, const terms &subscripts) {
  const cpg_array *x = numpy_array_of(array);
  const int number = numpy_array_number(array);
  const term one = term::literal(octave_int64(1));
  const obstacle unfit = {"a subscript that picks no single element"};
  return as_numpys([&] {
    term place = term::literal(octave_int64(0));
    for (int axis = cpg_rank(x) - 1; axis >= 0; axis--) {
      const term given = unmarked(subscripts[axis]);
      term &length = m_extents[{number, axis, -1}];
      if (!length.is_known()) length = term::given(octave_int64(cpg_dim(x, axis)));
      const auto taking = [&](unsigned types) {
        return [&, types] { return require(has_type(given, types), unfit), given; };
      };
      const term index = held_exactly(if_marked(mark_of(subscripts[axis]), taking(whole_types),
                                                taking(whole_types | real_types)),
                                      one);
      const term from_start = choose(
          apply(CPG_OP_lt, index, term::literal(octave_int64(0))),
          [&] { return apply(CPG_OP_plus, index, length); }, giving(index));
      const term along = compute(
          CPG_STEP_SUBSCRIPT, {apply(CPG_OP_plus, from_start, one).variable, variable_of(length)});
      place = apply(CPG_OP_wrap_plus, apply(CPG_OP_wrap_times, place, length), along);
    }
    return compute(CPG_STEP_LOAD, {place.variable}, number);
  });
}

} // namespace cpgpu
