// The built-in functions that a program knows, and what they give for host scalars.
#include "mex/handle/intercept/intercept.h"
#include "mex/handle/values/held_value.h"
#include "program.h"

#include <octave/lo-mappers.h>
#include <octave/symtab.h>

namespace cpgpu::loops {
namespace {

using known = known_function;

std::unordered_map<std::string, known> list_functions() {
  std::unordered_map<std::string, known> table;
  for (const std::string &word : words_of("cumsum false find norm numel ones prod rand randn "
                                          "reshape sumsq tril triu true zeros"))
    table[word] = {known::harmless};
  const auto add = [&](const char *word, known::family kind, cpg_operation operation) {
    cpg_exact_plan plan;
    table[word] = {kind, operation, 0, cpg_plan_exact(operation, CPG_FLOAT64, CPG_FLOAT64, &plan)};
  };
#define X(word, ...) add(#word, known::elementwise, CPG_OP_##word);
  X(abs)
  X(atan)
  X(atan2)
  X(bitand)
  X(bitor)
  X(bitshift) X(bitxor) X(ceil) X(conj) X(cos) X(cosh) X(erf) X(exp) X(fix) X(floor) X(hypot)
      X(imag) X(isfinite) X(isinf) X(isnan) X(log) X(mod) X(real) X(rem) X(round) X(sign) X(sin)
          X(sinh) X(sqrt) X(tan) X(tanh)
#undef X
              add("min", known::extremum, CPG_OP_min);
  add("max", known::extremum, CPG_OP_max);
  for (int dtype = CPG_INT8; dtype <= CPG_FLOAT64; dtype++)
    table[cpg_class_name(static_cast<cpg_dtype>(dtype))] = {known::cast, dtype, 0, true};
  table["sum"] = {known::sum, 0, 0, true};
  table["dot"] = {known::dot, 0, 0, true};
  table["any"] = {known::truth, CPG_ANY, 0, true};
  table["all"] = {known::truth, CPG_ALL, 0, true};
  int question = known::numel;
  for (const std::string &word : words_of("numel rows columns length size isempty"))
    table[word] = {known::query, question++, 0, true};
  table["pi"] = {known::constant, CPG_FLOAT64, M_PI, true};
  table["eps"] = {known::constant, CPG_FLOAT64, 0x1p-52, true};
  table["Inf"] = table["inf"] = {known::constant, CPG_FLOAT64, INFINITY, true};
  table["true"] = {known::constant, CPG_BOOL, 1, true};
  table["false"] = {known::constant, CPG_BOOL, 0, true};
  return table;
}

bool is_bits(double x) { return x >= 0 && is_whole(x); }

} // namespace

known_function function_named(const std::string &name) {
  static const auto table = list_functions();
  const auto found = table.find(name);
  return found == table.end() ? known() : found->second;
}

bool name::look_up() {
  m_epoch = epoch;
  m_is_standard = false;
  if (known.kind == known::none || has_element_method(text)) return false;
  if (has_waiting_methods) seat_waiting_methods();
  const octave_value found = symbols().find_function(text);
  if (!found.is_builtin_function() || !found.is_copy_of(symbols().find_built_in_function(text)) ||
      symbols().find_method(text, "gpuarray").is_defined() ||
      symbols().find_method(text, "double").is_defined())
    return false;
  function = found.function_value();
  const bool is_mapper = known.kind == known::elementwise &&
                         cpg_operation_arity(static_cast<cpg_operation>(known.datum)) == 1;
  command = is_mapper ? find_command(text) : plain_command(text);
  return m_is_standard = true;
}

cpg_operation operation_of(int binary_operator) {
  using v = octave_value;
  switch (binary_operator) {
  case v::op_add: return CPG_OP_plus;
  case v::op_sub: return CPG_OP_minus;
  case v::op_mul:
  case v::op_el_mul: return CPG_OP_times;
  case v::op_div:
  case v::op_el_div: return CPG_OP_rdivide;
  case v::op_pow:
  case v::op_el_pow: return CPG_OP_power;
  case v::op_lt: return CPG_OP_lt;
  case v::op_le: return CPG_OP_le;
  case v::op_gt: return CPG_OP_gt;
  case v::op_ge: return CPG_OP_ge;
  case v::op_eq: return CPG_OP_eq;
  case v::op_ne: return CPG_OP_ne;
  case v::op_el_and: return CPG_OP_and;
  case v::op_el_or: return CPG_OP_or;
  default: return CPG_OPERATION_COUNT;
  }
}

// Octave itself makes any NaN, whose bits could depend on how the code was compiled.
bool compute_function(cpg_operation operation, double x, double &result) {
  switch (operation) {
  case CPG_OP_uminus: result = -x; break;
  case CPG_OP_abs: result = std::abs(x); break;
  case CPG_OP_floor: result = std::floor(x); break;
  case CPG_OP_ceil: result = std::ceil(x); break;
  case CPG_OP_fix: result = std::trunc(x); break;
  case CPG_OP_round: result = std::round(x); break;
  case CPG_OP_sqrt: result = std::sqrt(x); break;
  case CPG_OP_exp: result = std::exp(x); break;
  case CPG_OP_log: result = std::log(x); break;
  case CPG_OP_sin: result = std::sin(x); break;
  case CPG_OP_cos: result = std::cos(x); break;
  default: return false;
  }
  return !std::isnan(result);
}

bool compute_function(cpg_operation operation, double a, double b, double &result) {
  if (std::isnan(a) || std::isnan(b)) return false;
  const bool are_bits = is_bits(a) && is_bits(b);
  const auto x = static_cast<int64_t>(are_bits ? a : 0), y = static_cast<int64_t>(are_bits ? b : 0);
  switch (operation) {
  case CPG_OP_and: return result = a != 0 && b != 0, true;
  case CPG_OP_or: return result = a != 0 || b != 0, true;
  case CPG_OP_min: return result = std::min(a, b), a != 0 || b != 0;
  case CPG_OP_max: return result = std::max(a, b), a != 0 || b != 0;
  case CPG_OP_bitand: return result = static_cast<double>(x & y), are_bits;
  case CPG_OP_bitor: return result = static_cast<double>(x | y), are_bits;
  case CPG_OP_bitxor: return result = static_cast<double>(x ^ y), are_bits;
  case CPG_OP_bitshift:
    if (!is_bits(a) || std::signbit(a) || !is_whole(b) || std::abs(b) > 52) return false;
    return result = std::floor(std::ldexp(a, static_cast<int>(b))), is_whole(result);
  case CPG_OP_mod: result = octave::math::mod(a, b); break;
  case CPG_OP_rem: result = octave::math::rem(a, b); break;
  case CPG_OP_power:
    if (a < 0 && !(is_whole(b) && std::abs(b) < 0x1p30)) return false;
    result = std::pow(a, b);
    break;
  default: return false;
  }
  return !std::isnan(result);
}

// `axis` counts from 1, and is for `size` alone.
bool answer(int question, const octave_base_value &of, double axis, double &result) {
  if (!is_plain(of) && of.type_id() != resident_type_id) return false;
  if (question == known::numel || question == known::isempty) {
    result = static_cast<double>(question == known::numel ? of.numel() : of.numel() == 0);
    return true;
  }
  const dim_vector size = of.dims();
  if (question == known::length) {
    result = 0;
    for (int k = 0; k < size.ndims() && !size.any_zero(); k++)
      result = std::max(result, static_cast<double>(size(k)));
    return true;
  }
  if (question != known::size) axis = question == known::rows ? 1 : 2;
  if (!is_whole(axis) || axis < 1) return false;
  result = axis > size.ndims() ? 1 : static_cast<double>(size(static_cast<int>(axis) - 1));
  return true;
}

} // namespace cpgpu::loops
