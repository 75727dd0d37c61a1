// Functions and brackets on tiles. Each follows the command of its name.
#include "tiny.h"

#include <cstring>

namespace cpgpu::loops {
namespace {

using known = known_function;

// The class of brackets that hold both. False for those that Octave chooses by their order.
bool join_types(cpg_dtype &joined, cpg_dtype next) {
  if (next == joined || next == CPG_BOOL || (next == CPG_FLOAT64 && joined != CPG_BOOL))
    return true;
  return (joined == CPG_BOOL || joined == CPG_FLOAT64) && (joined = next, true);
}

} // namespace

// The elements of a device vector, in order. Null if it has a NaN, or if the device could treat it
// as a scalar or a constant.
const double *tiny::numbers_of(const tile &vector) {
  tile numbers;
  if (!vector.on_device || vector.is_given || !vector.is_vector() || vector.count() < 2 ||
      !cast(vector, CPG_FLOAT64, numbers))
    return nullptr;
  const auto *x = reinterpret_cast<const double *>(packed(numbers, vector.rows, vector.columns));
  const auto is_nan = [](double each) { return std::isnan(each); };
  return x && std::none_of(x, x + vector.count(), is_nan) ? x : nullptr;
}

bool tiny::device_scalar(double value, cpg_dtype dtype, tile &result) {
  if (!host_scalar(value, dtype == CPG_BOOL, result) || !cast(result, dtype, result)) return false;
  result.on_device = true;
  result.is_given = false;
  return true;
}

// `any`, `all`, `nnz`, and the sum of a mask.
bool tiny::count_true(const known &function, const tile &vector, tile &result) {
  const double *x = numbers_of(vector);
  if (!x) return false;
  const int64_t found = vector.count() - std::count(x, x + vector.count(), 0);
  if (function.kind != known::truth)
    return device_scalar(static_cast<double>(found), CPG_FLOAT64, result);
  return device_scalar(function.datum == CPG_ANY ? found > 0 : found == vector.count(), CPG_BOOL,
                       result);
}

// The order of the search cannot matter without a NaN or the sign of a zero.
bool tiny::extremum(const known &function, const tile &vector, tile &result, int64_t &place) {
  const double *x = numbers_of(vector), *end = x ? x + vector.count() : nullptr;
  if (!x || vector.dtype == CPG_BOOL) return false;
  const double *best =
      function.datum == CPG_OP_min ? std::min_element(x, end) : std::max_element(x, end);
  const auto is_other_zero = [&](double each) {
    return each == 0 && std::signbit(each) != std::signbit(*best);
  };
  place = best - x;
  return (*best == 0 ? std::none_of(x, end, is_other_zero) : vector.is_real() || is_whole(*best)) &&
         device_scalar(*best, vector.dtype, result);
}

bool tiny::places_of(const tile &vector, double most, tile &result) {
  const double *x = numbers_of(vector);
  char *out = allocate(vector.count() * size_of(CPG_FLOAT64));
  if (!x || !out || vector.axis != 0 || !is_whole(most) || most < 1) return false;
  int64_t found = 0;
  for (int64_t k = 0; k < vector.count() && static_cast<double>(found) < most; k++)
    if (x[k] != 0) reinterpret_cast<double *>(out)[found++] = static_cast<double>(k + 1);
  result = {out, found, 1, 1, found, CPG_FLOAT64, true, false, true};
  if (vector.rows == 1) result.transpose();
  return true;
}

// `axis` counts from 1. With 0 it is the first whose length is not 1.
bool tiny::flip(const tile &value, double axis, tile &result) {
  if (axis == 0) axis = value.rows == 1 ? 2 : 1;
  if (value.axis != 0 || value.count() == 0 || (axis != 1 && axis != 2)) return false;
  result = value;
  int64_t &stride = axis == 1 ? result.down : result.across;
  result.data += ((axis == 1 ? value.rows : value.columns) - 1) * stride * size_of(value.dtype);
  stride = -stride;
  if (!value.is_computed) return true;
  // A computed tile starts where its memory does.
  result.data = packed(result, value.rows, value.columns);
  result.down = 1;
  result.across = value.rows;
  return result.data;
}

// To a matrix, whose two lengths are given.
bool tiny::reshape(const step &expression, tile &result) {
  double rows = 0, columns = 0;
  tile x;
  if (expression.parts.size() != 4 || !evaluate_line(expression.parts[1], x) || !x.on_device ||
      !number(expression.parts[2], rows) || !number(expression.parts[3], columns) ||
      !is_whole(rows) || !is_whole(columns) || rows < 1 || columns < 1 ||
      rows * columns != static_cast<double>(x.count()))
    return false;
  result = x;
  result.data = packed(x, x.rows, x.columns);
  result.rows = result.across = static_cast<int64_t>(rows);
  result.columns = static_cast<int64_t>(columns);
  result.down = 1;
  result.axis = 0;
  return result.data;
}

bool tiny::join(const step &brackets, tile &result) {
  constexpr size_t most_parts = 16;
  struct {
    tile value;
    int64_t row, column;
  } parts[most_parts];
  size_t count = 0;
  tile whole = {nullptr, 0, 0, 1, 0, CPG_BOOL, false, false, true};
  bool are_given = true;
  for (const step &row : brackets.parts) {
    int64_t height = 0, width = 0;
    for (const step &part : row.parts) {
      if (count == most_parts) return false;
      tile &value = parts[count].value;
      if (!evaluate(part, value) || value.count() == 0 || (width > 0 && value.rows != height) ||
          !join_types(whole.dtype, value.dtype))
        return false;
      parts[count].row = whole.rows;
      parts[count++].column = std::exchange(width, width + value.columns);
      height = value.rows;
      whole.on_device |= value.on_device;
      are_given &= value.is_given || !value.on_device;
    }
    if (width == 0 || (whole.rows > 0 && width != whole.columns)) return false;
    whole.rows += height;
    whole.columns = width;
  }
  // The device may make one constant of several.
  if (count < 2 || whole.count() > tiny_count ||
      (whole.on_device ? are_given : whole.dtype != CPG_FLOAT64))
    return false;
  const int64_t size = size_of(whole.dtype);
  char *out = allocate(whole.count() * size);
  for (size_t k = 0; k < count; k++) {
    auto &[value, row, column] = parts[k];
    if (!out || !cast(value, whole.dtype, value)) return false;
    copy_tile(size, value.rows, value.columns, out + (row + column * whole.rows) * size, 1,
              whole.rows, value.data, value.down, value.across);
  }
  whole.data = out;
  whole.across = whole.rows;
  result = whole;
  return true;
}

bool tiny::query(const step &expression, const known &function, tile &result) {
  const size_t expected = function.datum == known::size ? 3 : 2;
  if (expression.parts.size() != expected) return false;
  const bool is_truth = function.datum == known::isempty;
  if (!expression.parts[1].is_place()) {
    tile x;
    return (is_truth || function.datum == known::numel) && evaluate_line(expression.parts[1], x) &&
           host_scalar(static_cast<double>(is_truth ? x.count() == 0 : x.count()), is_truth,
                       result);
  }
  double axis = 0, value = 0;
  const octave_value *array = find(expression.parts[1]);
  return array && (expected == 2 || number(expression.parts[2], axis)) &&
         answer(function.datum, array->get_rep(), axis, value) &&
         host_scalar(value, is_truth, result);
}

bool tiny::call_on_one(const known &function, tile &x, tile &result) {
  int64_t place = 0;
  switch (function.kind) {
  case known::cast: return cast(x, static_cast<cpg_dtype>(function.datum), result);
  case known::sum:
    return x.dtype == CPG_BOOL ? count_true(function, x, result) : x.is_vector() && sum(x, result);
  case known::extremum: return extremum(function, x, result, place);
  case known::truth:
  case known::count: return count_true(function, x, result);
  case known::find: return places_of(x, tiny_count, result);
  case known::flip: return flip(x, function.datum, result);
  case known::squeeze: return result = x, result.axis = 0, true;
  default: return false;
  }
}

bool tiny::call(const step &expression, const known &function, tile &result) {
  if (function.kind == known::query) return query(expression, function, result);
  if (function.kind == known::reshape) return reshape(expression, result);
  const size_t count = expression.parts.size() - 1;
  tile a, b;
  if (count < 1 || count > 2 || !evaluate_line(expression.parts[1], a) ||
      (count == 2 && !evaluate_line(expression.parts[2], b)))
    return false;
  if (count == 1) b = a;
  const auto operation = static_cast<cpg_operation>(function.datum);
  const bool maps = function.maps(count);
  if (double value = 0; maps && a.is_number() && b.is_number())
    return (count == 1 ? compute_function(operation, a.number(), value)
                       : compute_function(operation, a.number(), b.number(), value)) &&
           host_scalar(value, false, result);
  if (!function.is_tiny || !(a.on_device || b.on_device)) return false;
  if (maps) {
    if (a.count() != 1 && b.count() != 1 && (a.rows != b.rows || a.columns != b.columns))
      return false;
    if (operation == CPG_OP_bitshift && !(b.is_number() && is_whole(b.number()))) return false;
    // Of 0 and -0, this decides which is taken.
    const bool swaps = function.kind == known::extremum && CPG_OCTAVE_MAJOR < 11 && a.count() == 1;
    return map(expression, operation, swaps ? b : a, swaps || count == 1 ? a : b, result);
  }
  if (count == 1) return call_on_one(function, a, result);
  if (function.kind == known::dot) {
    if (a.rows != b.rows) b.transpose();
    tile terms;
    return a.axis == 0 && b.axis == 0 && a.is_vector() && a.rows == b.rows &&
           a.columns == b.columns && a.count() > 0 && a.dtype == b.dtype && a.is_real() &&
           map(expression, CPG_OP_times, a, b, terms) && sum(terms, result);
  }
  if (!b.is_number() || b.number() < 1) return false;
  if (function.kind == known::find) return places_of(a, b.number(), result);
  if (function.kind == known::flip) return function.datum == 0 && flip(a, b.number(), result);
  // The axis along which a vector lies is the one that is taken anyway.
  const int along = a.axis != 0 ? a.axis : a.rows == 1;
  return (function.kind == known::sum || function.kind == known::truth) && a.count() > 1 &&
         b.number() == along + 1 && call_on_one(function, a, result);
}

} // namespace cpgpu::loops
