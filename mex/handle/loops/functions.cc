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
  for (const std::string &word : words_of("cumsum norm ones prod rand randn sumsq tril triu "
                                          "zeros"))
    table[word] = {known::harmless};
  for (const cpg_operation operation :
       {CPG_OP_abs,    CPG_OP_atan,  CPG_OP_atan2, CPG_OP_bitand, CPG_OP_bitor, CPG_OP_bitshift,
        CPG_OP_bitxor, CPG_OP_ceil,  CPG_OP_conj,  CPG_OP_cos,    CPG_OP_cosh,  CPG_OP_erf,
        CPG_OP_exp,    CPG_OP_fix,   CPG_OP_floor, CPG_OP_hypot,  CPG_OP_imag,  CPG_OP_isfinite,
        CPG_OP_isinf,  CPG_OP_isnan, CPG_OP_log,   CPG_OP_max,    CPG_OP_min,   CPG_OP_mod,
        CPG_OP_real,   CPG_OP_rem,   CPG_OP_round, CPG_OP_sign,   CPG_OP_sin,   CPG_OP_sinh,
        CPG_OP_sqrt,   CPG_OP_tan,   CPG_OP_tanh}) {
    const bool chooses = operation == CPG_OP_min || operation == CPG_OP_max;
    cpg_exact_plan plan;
    table[cpg_operation_name(operation)] = {
        chooses ? known::extremum : known::elementwise, operation, 0,
        cpg_plan_exact(operation, CPG_FLOAT64, CPG_FLOAT64, &plan)};
  }
  for (int dtype = CPG_INT8; dtype <= CPG_FLOAT64; dtype++)
    table[cpg_class_name(static_cast<cpg_dtype>(dtype))] = {known::cast, dtype, 0, true};
  table["sum"] = {known::sum, 0, 0, true};
  table["dot"] = {known::dot, 0, 0, true};
  table["any"] = {known::truth, CPG_ANY, 0, true};
  table["all"] = {known::truth, CPG_ALL, 0, true};
  table["nnz"] = {known::count, 0, 0, true};
  table["find"] = {known::find, 0, 0, true};
  table["reshape"] = {known::reshape, 0, 0, true};
  table["squeeze"] = {known::squeeze, 0, 0, true};
  int axis = 0;
  for (const std::string &word : words_of("flip flipud fliplr"))
    table[word] = {known::flip, axis++, 0, true};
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

// Of a function file, only the compiled method that stands for it on the device is known. Just a
// function that is local to the caller comes before that.
octave_value name::find() const {
  if (!known.is_file()) return symbols().find_function(text);
  const octave_value local = symbols().find_scoped_function(text, symbols().current_scope());
  return local.is_defined() ? local : symbols().find_method(text, "gpuarray");
}

bool name::is_octaves(const octave_value &found) const {
  if (!found.is_builtin_function() || has_element_method(text)) return false;
  if (known.is_file()) return found.is_copy_of(method_of(text, "gpuarray"));
  return found.is_copy_of(symbols().find_built_in_function(text)) &&
         symbols().find_method(text, "gpuarray").is_undefined() &&
         symbols().find_method(text, "double").is_undefined();
}

bool name::look_up() {
  m_epoch = epoch;
  if (known.kind == known::none) return false;
  prepare_dispatch();
  if (has_waiting_methods) seat_waiting_methods();
  const octave_value found = find();
  const bool is_same_path = std::exchange(m_path, readings_of_path) == readings_of_path;
  if (m_is_standard && is_same_path && found.is_copy_of(m_found)) return true;

  m_is_standard = is_octaves(found);
  if (!m_is_standard) return false;
  m_found = found;
  function = known.is_file() ? nullptr : found.function_value();
  command = known.maps(1) || known.is_file() ? find_command(text) : plain_command(text);
  return true;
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
  result = axis > static_cast<double>(size.ndims())
               ? 1
               : static_cast<double>(size(static_cast<int>(axis) - 1));
  return true;
}

} // namespace cpgpu::loops
