// Operators on tiles. Each follows the command of its name.
#include "tiny.h"

#include <octave/errwarn.h>

#include <cstring>

namespace cpgpu::loops {
namespace {

// One statement's temporaries. No other runs meanwhile.
alignas(64) char arena[32 * tiny_count * sizeof(double)];

template <typename Element>
void copy_elements(int64_t rows, int64_t columns, char *to, int64_t to_down, int64_t to_across,
                   const char *from, int64_t down, int64_t across) {
  constexpr int64_t size = sizeof(Element);
  for (int64_t j = 0; j < columns; j++)
    for (int64_t i = 0; i < rows; i++)
      memcpy(to + (i * to_down + j * to_across) * size, from + (i * down + j * across) * size,
             size);
}

template <typename Operation>
void combine(const tile &a, const tile &b, int64_t rows, int64_t columns, double *__restrict out,
             Operation operation) {
  int64_t steps[2][2] = {{a.rows > 1 ? a.down : 0, a.columns > 1 ? a.across : 0},
                         {b.rows > 1 ? b.down : 0, b.columns > 1 ? b.across : 0}};
  const int inner = rows == 1;
  if (inner) std::swap(rows, columns);
  const int64_t x_step = steps[0][inner], y_step = steps[1][inner];
  for (int64_t j = 0; j < columns; j++, out += rows) {
    const double *x = reinterpret_cast<const double *>(a.data) + j * steps[0][1];
    const double *y = reinterpret_cast<const double *>(b.data) + j * steps[1][1];
    // Steps that the compiler knows make whole vectors.
    const auto run = [&](auto along_x, auto along_y) {
#pragma omp simd
      for (int64_t i = 0; i < rows; i++) out[i] = operation(x[i * along_x], y[i * along_y]);
    };
    constexpr std::integral_constant<int, 0> none;
    constexpr std::integral_constant<int, 1> one;
    if (x_step == 1 && y_step == 1)
      run(one, one);
    else if (x_step == 1 && y_step == 0)
      run(one, none);
    else if (x_step == 0 && y_step == 1)
      run(none, one);
    else
      run(x_step, y_step);
  }
}

// The commonest work needs no plan, and reads slices where they lie.
bool combine_doubles(cpg_operation operation, const tile &a, const tile &b, const tile &result) {
  auto *out = reinterpret_cast<double *>(const_cast<char *>(result.data));
  const auto by = [&](auto work) {
    return combine(a, b, result.rows, result.columns, out, work), true;
  };
  switch (operation) {
  case CPG_OP_plus: return by(std::plus<>());
  case CPG_OP_minus: return by(std::minus<>());
  case CPG_OP_times: return by(std::multiplies<>());
  case CPG_OP_rdivide: return by(std::divides<>());
  default: return false;
  }
}

bool is_host_scalar(const tile &value, double &number) {
  if (value.on_device || value.count() != 1) return false;
  if (value.dtype == CPG_BOOL) return number = *value.data, true;
  return value.dtype == CPG_FLOAT64 && (number = value.number(), true);
}

// One that Octave would give for work that is otherwise tiny.
class optional_warning {
public:
  constexpr explicit optional_warning(const char *identifier) : m_identifier(identifier) {}

  bool is_on() {
    if (std::exchange(m_epoch, epoch) != epoch) m_is_on = octave::warning_enabled(m_identifier);
    return m_is_on;
  }

private:
  const char *m_identifier;
  uint64_t m_epoch = 0;
  bool m_is_on = false;
};

// Octave 10 keeps even a warning that is off, for `lastwarn`.
constexpr bool keeps_silent_warnings = CPG_OCTAVE_MAJOR > 7;

optional_warning of_short_circuit("Octave:possible-matlab-short-circuit-operator");
optional_warning of_array_as_truth("Octave:array-as-logical");

} // namespace

void copy_tile(int64_t size, int64_t rows, int64_t columns, char *to, int64_t to_down,
               int64_t to_across, const char *from, int64_t down, int64_t across) {
  if (rows == 1 && columns > 1)
    return copy_tile(size, columns, 1, to, to_across, 0, from, across, 0);
  if (constexpr int64_t worth_a_call = 8; rows >= worth_a_call && down == 1 && to_down == 1) {
    for (int64_t j = 0; j < columns; j++)
      memcpy(to + j * to_across * size, from + j * across * size, rows * size);
    return;
  }
  const auto copy = size == 8   ? copy_elements<uint64_t>
                    : size == 4 ? copy_elements<uint32_t>
                    : size == 2 ? copy_elements<uint16_t>
                                : copy_elements<uint8_t>;
  copy(rows, columns, to, to_down, to_across, from, down, across);
}

char *tiny::allocate(int64_t bytes) {
  const size_t rounded = (bytes + 7) & ~size_t{7};
  if (rounded > sizeof arena - m_used) return nullptr;
  return arena + std::exchange(m_used, m_used + rounded);
}

// Broadcast to this size, with its elements in order.
const char *tiny::packed(const tile &value, int64_t rows, int64_t columns) {
  if (value.rows == rows && value.columns == columns && (rows <= 1 || value.down == 1) &&
      (columns <= 1 || value.across == rows))
    return value.data;
  const int64_t size = size_of(value.dtype);
  char *copy = allocate(rows * columns * size);
  if (copy)
    copy_tile(size, rows, columns, copy, 1, rows, value.data, value.rows > 1 ? value.down : 0,
              value.columns > 1 ? value.across : 0);
  return copy;
}

bool tiny::host_scalar(double value, bool is_truth, tile &result) {
  char *data = allocate(sizeof value);
  if (!data) return false;
  if (is_truth)
    *data = static_cast<char>(value != 0);
  else
    memcpy(data, &value, sizeof value);
  result = {data, 1, 1, 1, 1, is_truth ? CPG_BOOL : CPG_FLOAT64, false, true, false};
  return true;
}

// A unary operation is given its operand twice.
bool tiny::map(const step &expression, cpg_operation operation, const tile &a, const tile &b,
               tile &result) {
  const int64_t rows = a.rows == 1 ? b.rows : a.rows,
                columns = a.columns == 1 ? b.columns : a.columns;
  if ((b.rows != rows && b.rows != 1) || (b.columns != columns && b.columns != 1) ||
      std::max({rows, columns, rows * columns}) > tiny_count ||
      (a.axis != b.axis && a.count() != 1 && b.count() != 1))
    return false;
  const int64_t count = rows * columns;
  // The host may warn of broadcasting.
  if (!a.on_device && !b.on_device && a.count() != 1 && b.count() != 1 &&
      (a.rows != b.rows || a.columns != b.columns))
    return false;
  char *out = allocate(count * static_cast<int64_t>(sizeof(double)));
  if (!out) return false;
  tile made = {out,
               rows,
               columns,
               1,
               rows,
               CPG_FLOAT64,
               a.on_device || b.on_device,
               count == 1 && a.is_given && b.is_given,
               true,
               std::max(a.axis, b.axis)};
  if (a.dtype != CPG_FLOAT64 || b.dtype != CPG_FLOAT64 || !combine_doubles(operation, a, b, made)) {
    cpg_exact_plan &plan = expression.plan;
    if (!made.on_device) return false;
    if (expression.planned != operation || plan.operands[0] != a.dtype ||
        plan.operands[1] != b.dtype) {
      expression.planned = -1;
      if (!cpg_plan_exact(operation, a.dtype, b.dtype, &plan)) return false;
      expression.planned = operation;
    }
    const char *x = packed(a, rows, columns), *y = &a == &b ? x : packed(b, rows, columns);
    // An operand with a NaN can be an error even if the result is empty.
    if (!x || !y || (count == 0 && plan.refuses_nan) ||
        !cpg_run_exact(&plan, static_cast<int>(count), out, x, y))
      return false;
    made.dtype = plan.dtype;
  }
  result = made;
  return true;
}

bool tiny::cast(const tile &value, cpg_dtype dtype, tile &result) {
  if (value.dtype == dtype) return result = value, true;
  const char *from = packed(value, value.rows, value.columns);
  char *out = allocate(value.count() * size_of(dtype));
  if (!from || !out) return false;
  cpg_cast_exact(value.dtype, dtype, static_cast<int>(value.count()), out, from);
  result = {out,   value.rows,      value.columns,  1,    value.rows,
            dtype, value.on_device, value.is_given, true, value.axis};
  return true;
}

// Of a vector, whose memory it may reuse.
bool tiny::sum(tile &terms, tile &result) {
  const int64_t count = terms.count(), size = size_of(terms.dtype);
  if (!terms.on_device || !terms.is_real()) return false;
  char *out = allocate(std::max<int64_t>(count, 1) * size);
  if (!out) return false;
  const int64_t stride = terms.rows == 1 ? terms.across : terms.down;
  if (count == 0)
    memset(out, 0, size);
  else if (terms.is_computed && stride == 1)
    out = const_cast<char *>(terms.data);
  else
    copy_tile(size, count, 1, out, 1, 0, terms.data, stride, 0);
  if (count > 0 && !cpg_sum_exact(terms.dtype, static_cast<int>(count), out)) return false;
  result = {out, 1, 1, 1, 1, terms.dtype, true, count == 0 || (count == 1 && terms.is_given), true};
  return true;
}

// Only those that do not go to BLAS.
bool tiny::product(const step &expression, tile &a, tile &b, tile &result) {
  if (a.count() == 1 || b.count() == 1) return map(expression, CPG_OP_times, a, b, result);
  if (a.axis != 0 || b.axis != 0 || a.columns != b.rows || a.dtype != b.dtype || !a.is_real() ||
      !(a.on_device || b.on_device))
    return false;
  tile terms, zero;
  if (a.rows == 1 && b.columns == 1) {
    a.transpose();
    return map(expression, CPG_OP_times, a, b, terms) && sum(terms, result);
  }
  return a.columns == 1 && a.dtype == CPG_FLOAT64 && map(expression, CPG_OP_times, a, b, terms) &&
         host_scalar(0, false, zero) && map(expression, CPG_OP_plus, terms, zero, result);
}

bool tiny::binary(const step &expression, int operation, tile &a, tile &b, tile &result) {
  using v = octave_value;
  const cpg_operation elementwise = operation_of(operation);
  if (double x = 0, y = 0, z = 0; is_host_scalar(a, x) && is_host_scalar(b, y))
    return compute_operator(elementwise, x, y, z) && host_scalar(z, compares(elementwise), result);
  if (double z = 0; a.dtype == CPG_FLOAT64 && b.dtype == CPG_FLOAT64 && a.count() == 1 &&
                    b.count() == 1 && (elementwise <= CPG_OP_rdivide || compares(elementwise))) {
    const bool is_given = a.is_given && b.is_given;
    if (!compute_operator(elementwise, a.number(), b.number(), z) ||
        !host_scalar(z, compares(elementwise), result))
      return false;
    result.on_device = true;
    result.is_given = is_given;
    return true;
  }
  if (operation == v::op_mul) return product(expression, a, b, result);
  if (elementwise == CPG_OPERATION_COUNT || (operation == v::op_div && b.count() != 1))
    return false;
  if (elementwise != CPG_OP_power) return map(expression, elementwise, a, b, result);
  return a.on_device && a.is_real() && (operation == v::op_el_pow || a.count() == 1) &&
         b.is_number() && b.number() == 2 && map(expression, CPG_OP_square, a, a, result);
}

bool tiny::unary(const step &expression, tile &result) {
  using v = octave_value;
  tile x;
  if (!evaluate_line(expression.parts[0], x)) return false;
  if (expression.operation == v::op_transpose || expression.operation == v::op_hermitian)
    return result = x, result.transpose(), x.axis == 0;
  if (expression.operation == v::op_uplus) return false;
  const bool negates = expression.operation == v::op_not;
  if (double value = 0; is_host_scalar(x, value))
    return !std::isnan(value) && host_scalar(negates ? value == 0 : -value, negates, result);
  return map(expression, negates ? CPG_OP_not : CPG_OP_uminus, x, x, result);
}

bool tiny::truth_of(const tile &value, bool &truth) {
  if (value.dtype == CPG_BOOL && value.count() == 1) return truth = *value.data, true;
  tile numbers;
  if (value.count() == 0 || (value.count() > 1 && of_array_as_truth.is_on()) ||
      !cast(value, CPG_FLOAT64, numbers))
    return false;
  const auto *x = reinterpret_cast<const double *>(packed(numbers, value.rows, value.columns));
  if (!x) return false;
  if (keeps_silent_warnings && value.count() > 1)
    warn_array_as_logical(dim_vector(value.rows, value.columns));
  truth = std::find(x, x + value.count(), 0) == x + value.count();
  return std::none_of(x, x + value.count(), [](double each) { return std::isnan(each); });
}

// Host doubles, such as subscripts mostly are, need no tiles.
bool tiny::number(const step &expression, double &result) {
  if (expression.kind == step::number) return result = expression.value, true;
  if (expression.kind == step::variable) {
    const octave_value *value = m_variables.variable(expression.name);
    if (value && value->type_id() == types.number) return result = number_in(*value), true;
  }
  tile value;
  return evaluate(expression, value) && value.is_number() && (result = value.number(), true);
}

bool tiny::scalar(const step &expression, double &result) {
  tile value;
  return evaluate(expression, value) && value.dtype == CPG_FLOAT64 && value.count() == 1 &&
         (result = value.number(), true);
}

bool tiny::test(const step &condition, bool &truth) {
  tile value;
  return evaluate(condition, value) && truth_of(value, truth);
}

bool tiny::evaluate_line(const step &expression, tile &result) {
  const std::vector<step> &parts = expression.parts;
  tile a, b;
  bool truth = false;
  switch (expression.kind) {
  case step::number:
    result = {reinterpret_cast<const char *>(&expression.value),
              1,
              1,
              1,
              1,
              CPG_FLOAT64,
              false,
              true,
              false};
    return true;
  case step::end:
    return m_inside && host_scalar(static_cast<double>(m_inside->array->extent(m_inside->position,
                                                                               m_inside->count)),
                                   false, result);
  case step::variable:
  case step::field:
  case step::item: return read(expression, result);
  case step::index: return index(expression, result);
  case step::brackets: return join(expression, result);
  case step::unary: return unary(expression, result);
  case step::binary:
    if (!evaluate_line(parts[0], a)) return false;
    if (expression.may_short_circuit && a.count() == 1) {
      if (!truth_of(a, truth)) return false;
      const bool decides = truth == (expression.operation == octave_value::op_el_or);
      if (decides ? of_short_circuit.is_on() : !test(parts[1], truth)) return false;
      if (decides && keeps_silent_warnings) warn_of_short_circuit(expression);
      return host_scalar(truth, true, result);
    }
    return evaluate_line(parts[1], b) && binary(expression, expression.operation, a, b, result);
  case step::compound:
    if (!evaluate(parts[0], a) || !evaluate(parts[1], b)) return false;
    (expression.turns[0] ? a : b).transpose();
    return binary(expression, octave_value::op_mul, a, b, result);
  case step::both:
  case step::either:
    return test(parts[0], truth) &&
           (truth == (expression.kind == step::either) || test(parts[1], truth)) &&
           host_scalar(truth, true, result);
  default: return false;
  }
}

} // namespace cpgpu::loops
