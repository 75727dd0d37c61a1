// Rows of whole numbers and ranges, as in `x([2:n, 1])` or `x([1:k-1, k+1:end])`.
//
// While its parts stay the same, such a row is one host array, so that what was learnt of it as a
// subscript is found again.
#include "runner.h"

namespace cpgpu::loops {

// Has no effects. A span could not hold a negative zero.
bool runner::evaluate_whole_number(const step &expression, double &result) {
  if (expression.kind == step::number) {
    result = expression.value;
  } else if (expression.kind == step::variable) {
    const octave_value *value = m_variables.variable(expression.name);
    if (!value || value->type_id() != types.number) return false;
    result = number_in(*value);
  } else if (expression.kind == step::end && knows_end()) {
    result = evaluate_end(expression, 1).number;
  } else if (expression.kind == step::unary && expression.operation == octave_value::op_uminus) {
    if (!evaluate_whole_number(expression.parts[0], result)) return false;
    result = -result;
  } else {
    const cpg_operation operation =
        expression.kind == step::binary ? operation_of(expression.operation) : CPG_OPERATION_COUNT;
    double a = 0, b = 0;
    if ((operation != CPG_OP_plus && operation != CPG_OP_minus && operation != CPG_OP_times &&
         operation != CPG_OP_rdivide) ||
        !evaluate_whole_number(expression.parts[0], a) ||
        !evaluate_whole_number(expression.parts[1], b) ||
        !compute_operator(operation, a, b, result))
      return false;
  }
  return is_whole(result) && (result != 0 || !std::signbit(result));
}

bool runner::evaluate_span(const step &expression, cpg_span &span) {
  const std::vector<step> &parts = expression.parts;
  double first = 0, stride = 1, limit = 0;
  if (expression.kind != step::range)
    return evaluate_whole_number(expression, first) && count_range(first, 1, first, span);
  return evaluate_whole_number(parts[0], first) && evaluate_whole_number(parts[1], limit) &&
         (parts.size() == 2 || evaluate_whole_number(parts[2], stride)) &&
         count_range(first, stride, limit, span);
}

item runner::evaluate_list(const step &brackets, int wanted) {
  constexpr int64_t most_kept = 1 << 20;
  const std::vector<step> &parts = brackets.parts[0].parts;
  std::vector<cpg_span> spans(parts.size());
  int64_t count = 0;
  for (size_t k = 0; k < parts.size() && count <= most_kept; k++)
    count = evaluate_span(parts[k], spans[k]) ? count + spans[k].count : most_kept + 1;
  if (count < 2 || count > most_kept) {
    if (cpg_profiling) profile_loop("partly left to Octave", "brackets");
    return by_octave(brackets, wanted);
  }
  const auto same = [](const cpg_span &a, const cpg_span &b) {
    return a.start == b.start && a.step == b.step && a.count == b.count;
  };
  kept_list &kept = *brackets.list;
  if (!std::equal(spans.begin(), spans.end(), kept.spans.begin(), kept.spans.end(), same)) {
    NDArray row(dim_vector(1, count));
    double *next = row.fortran_vec();
    for (const cpg_span &span : spans)
      for (int64_t k = 0; k < span.count; k++)
        *next++ = static_cast<double>(span.start + k * span.step);
    kept = {std::move(spans), row};
  }
  // A value of its own, since Octave notes things in one.
  return item(octave_value(kept.row));
}

} // namespace cpgpu::loops
