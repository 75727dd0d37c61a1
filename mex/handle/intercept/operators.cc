// Operators, mappers and casts: the calls that reach a value without a function's name. They
// follow NumPy's rules if an operand does, and otherwise Octave's.
#include "mex/handle/values/held_value.h"

#include <octave/interpreter.h>
#include <octave/ov-typeinfo.h>
#include <octave/unwind-prot.h>

#include <array>

namespace cpgpu {
namespace {

using v = octave_value;

// Calls @gpuarray/NAME.m. Undefined if there is none.
octave_value try_method(const std::string &name, const octave_value_list &arguments) {
  const bool is_sparse = any_of(arguments, std::mem_fn(&octave_value::issparse));
  const octave_value function = method_of(name, is_sparse ? sparse_class : "gpuarray");
  if (!function.is_user_function()) return octave_value();
  const octave_value_list results = the_interpreter().feval(function, arguments, 1);
  return results.empty() ? octave_value() : results(0);
}

// The command, or else the method, or else the host.
template <size_t Count, typename OnHost>
octave_value apply(const cpg_command *command, const std::string &name,
                   const std::array<const octave_base_value *, Count> &arguments, OnHost on_host) {
  const attempt run(command, arguments.data(), Count, 1);
  if (run.done()) return run.result();
  octave_value_list values;
  for (const octave_base_value *argument : arguments) values.append(shared(*argument));
  if (octave_value result = try_method(name, values); result.is_defined()) return result;
  if (!run.left_on_host()) give_up_if_standing_in();
  const octave_value result = on_host(run.left_on_host() ? gathered(values) : looked_at(values));
  return run.left_on_host() ? result : fell_back(name, result, values)(0);
}

const char *numpy_name(v::binary_op which) {
  static const std::map<v::binary_op, const char *> names = {{v::op_add, "cp.add"},
                                                             {v::op_sub, "cp.subtract"},
                                                             {v::op_mul, "cp.multiply"},
                                                             {v::op_div, "cp.divide"},
                                                             {v::op_pow, "cp.power"},
                                                             {v::op_ldiv, "cp.divide"},
                                                             {v::op_lt, "cp.less"},
                                                             {v::op_le, "cp.less_equal"},
                                                             {v::op_eq, "cp.equal"},
                                                             {v::op_ge, "cp.greater_equal"},
                                                             {v::op_gt, "cp.greater"},
                                                             {v::op_ne, "cp.not_equal"},
                                                             {v::op_el_mul, "cp.multiply"},
                                                             {v::op_el_div, "cp.divide"},
                                                             {v::op_el_pow, "cp.power"},
                                                             {v::op_el_ldiv, "cp.divide"},
                                                             {v::op_el_and, "cp.bitwise_and"},
                                                             {v::op_el_or, "cp.bitwise_or"}};
  return names.at(which);
}

bool has_no_axes(const octave_base_value &value) {
  const cpg_array *x = cpg_value_numpy(as_c_value(value));
  return x ? cpg_rank(x) == 0 : value.numel() == 1;
}

// As on the host, the matrix operators take scalars too.
template <v::binary_op Operator>
octave_value numpy_binary(const octave_base_value &a, const octave_base_value &b) {
  static const std::string name = "operator " + v::binary_op_as_string(Operator);
  static const cpg_command *const elementwise = find_command(numpy_name(Operator));
  static const cpg_command *const product = find_command("cp.matmul");
  const bool from_left = Operator == v::op_el_ldiv || Operator == v::op_ldiv;
  const operands both = {from_left ? &b : &a, from_left ? &a : &b};
  expect_numpy_rules(name.c_str(), both);
  if (Operator == v::op_mul && !has_no_axes(a) && !has_no_axes(b))
    return run_or_raise(product, both)(0);
  if ((Operator == v::op_div || Operator == v::op_ldiv) && !has_no_axes(*both[1]))
    error("%s: the divisor must be a scalar; use ./ or cp.linalg.solve", name.c_str());
  if (Operator == v::op_pow && !(has_no_axes(a) && has_no_axes(b)))
    error("%s: both operands must be scalars; use .^ or cp.linalg.matrix_power", name.c_str());
  return run_or_raise(elementwise, both)(0);
}

octave_value numpy_unary(const char *function, const octave_base_value &x) {
  expect_numpy_rules(function, {&x});
  return run_or_raise(find_command(function), {&x})(0);
}

octave_value numpy_unary(v::unary_op which, const octave_base_value &x) {
  if (which == v::op_not) return numpy_unary("cp.invert", x);
  if (which == v::op_uplus) return numpy_unary("cp.positive", x);
  if (which == v::op_uminus) return numpy_unary("cp.negative", x);
  const octave_value turned = numpy_unary("cp.transpose", x);
  return which == v::op_hermitian && x.iscomplex() ? numpy_unary("cp.conj", turned.get_rep())
                                                   : turned;
}

template <v::binary_op Operator>
octave_value binary(const octave_base_value &a, const octave_base_value &b) {
  if (is_numpy(&a) || is_numpy(&b)) return numpy_binary<Operator>(a, b);
  static const std::string name = octave_value::binary_op_fcn_name(Operator);
  static const cpg_command *const command = find_command(name);
  const auto on_host = [](const octave_value_list &host) {
    const octave::unwind_protect_var<bool> pause(is_automatic, false);
    return octave::binary_op(Operator, host(0), host(1));
  };
  if constexpr (Operator == v::op_ldiv || Operator == v::op_div) {
    const bool from_left = Operator == v::op_ldiv;
    const auto solved = [&](const octave_value_list &host) {
      const one_team alone;
      return on_host(host);
    };
    const auto by_host = [&] { return uploaded(solved(gathered_pair(shared(a), shared(b)))); };
    const octave_base_value &divisor = from_left ? a : b;
    if ((from_left && is_fleeting_divisor(a, b)) ||
        is_host_quotient(shared(divisor), shared(from_left ? b : a), from_left))
      return by_host();
    // The plan for a square sparse system includes the host's solver, so that is no fallback.
    if (divisor.issparse() && divisor.rows() > 1 && divisor.rows() == divisor.columns()) {
      const attempt run(command, {&a, &b}, 1);
      return run.done() ? run.result() : by_host();
    }
  }
  return apply<2>(command, name, {&a, &b}, on_host);
}

template <v::unary_op Operator> octave_value unary(const octave_base_value &x) {
  if (is_numpy(&x)) return numpy_unary(Operator, x);
  static const std::string name = octave_value::unary_op_fcn_name(Operator);
  static const cpg_command *const command = find_command(name);
  return apply<1>(command, name, {&x}, [](const octave_value_list &host) {
    return octave::unary_op(Operator, host(0));
  });
}

// `a' * b` and its kin. Seeing both operands at once shows when they are one matrix. Products of
// vectors take the usual way, where they fuse.
template <v::compound_binary_op Operator, v::unary_op Transpose, bool TransposeFirst>
octave_value transposed_product(const octave_base_value &a, const octave_base_value &b) {
  static const cpg_command *const command =
      find_command(octave_value::binary_op_fcn_name(Operator));
  if (&a == &b && a.rows() > 1 && a.columns() > 1) {
    const octave_base_value *const operand = &a;
    if (const attempt run(command, &operand, 1, 1); run.done()) return run.result();
  }
  const octave_value turned = unary<Transpose>(TransposeFirst ? a : b);
  return TransposeFirst ? binary<octave_value::op_mul>(turned.get_rep(), b)
                        : binary<octave_value::op_mul>(a, turned.get_rep());
}

// Octave reports the end of a plain assignment, but not of these.
template <v::binary_op Operator>
octave_value update(octave_base_value &target, const octave_value_list &,
                    const octave_base_value &operand) {
  const octave_value result = binary<Operator>(target, operand);
  if (result.type_id() != target.type_id())
    error("gpuarray: the result of a computed assignment must be an array");
  static_cast<array_value &>(target).replace(
      static_cast<const array_value &>(held(result)).array());
  cpg_end_statement();
  return octave_value();
}

template <v::binary_op Operator> void step(octave_base_value &target) {
  update<Operator>(target, octave_value_list(), octave_value(1.0).get_rep());
}

// A pair of types that is left out would be computed on the host, silently.
template <v::binary_op Operator> void install_binary(octave::type_info &types, int own, int count) {
  for (int other = 0; other < count; other++) {
    types.install_binary_op(Operator, own, other, binary<Operator>);
    if (!is_device_type(other)) types.install_binary_op(Operator, other, own, binary<Operator>);
  }
}

template <int... Operators>
void install_binaries(octave::type_info &types, int own, std::integer_sequence<int, Operators...>) {
  const int count = static_cast<int>(types.installed_type_names().numel());
  (install_binary<static_cast<v::binary_op>(Operators)>(types, own, count), ...);
}

// Only for operands that are sure to give a device array. With the rest, Octave computes `a = a +
// b`.
template <v::binary_op Operator>
void install_update(octave::type_info &types, int own, v::assign_op assigning) {
  types.install_assign_op(assigning, own, own, update<Operator>);
  types.install_assign_op(assigning, own, resident_type_id, update<Operator>);
  for (const int host : full_types())
    types.install_assign_op(assigning, own, host, update<Operator>);
}

// Octave would transpose a host matrix itself, and so make a new operand each time.
template <v::compound_binary_op Operator, v::unary_op Transpose, bool TransposeFirst>
void install_product(octave::type_info &types) {
  std::vector<int> turned = matrix_types();
  turned.insert(turned.end(), {resident_type_id, device_type_id});
  for (const int type : turned)
    types.install_binary_op(Operator, TransposeFirst ? type : device_type_id,
                            TransposeFirst ? device_type_id : type,
                            transposed_product<Operator, Transpose, TransposeFirst>);
}

template <v::unary_op... Operators> void install_unaries(octave::type_info &types, int own) {
  (types.install_unary_op(Operators, own, unary<Operators>), ...);
}

std::string mapper_name(octave_base_value::unary_mapper_t mapper) {
  struct names : octave_base_value {
    using octave_base_value::get_umap_name;
  };
  if (mapper == octave_base_value::umap_signum) return "sign";
  if (mapper == octave_base_value::umap_xsignbit) return "signbit";
  return names::get_umap_name(mapper);
}

// Only where the two rules agree, which for integers they seldom do.
octave_value numpy_map(const std::string &name, const octave_base_value &x) {
  if (!among(name, "isfinite isinf isnan") &&
      !(x.isfloat() && among(name, "abs conj cos cosh exp expm1 imag real sin sinh tan tanh")))
    refuse_numpy(name);
  return numpy_unary(("cp." + name).c_str(), x);
}

} // namespace

void install_operators(octave::type_info &types) {
  for (const int own : {device_type_id, sparse_type_id, compact_type_id, numpy_type_id}) {
    install_binaries(types, own, std::make_integer_sequence<int, v::op_struct_ref>());
    install_unaries<v::op_not, v::op_uplus, v::op_uminus, v::op_transpose, v::op_hermitian>(types,
                                                                                            own);
  }
  install_product<v::op_trans_mul, v::op_transpose, true>(types);
  install_product<v::op_mul_trans, v::op_transpose, false>(types);
  install_product<v::op_herm_mul, v::op_hermitian, true>(types);
  install_product<v::op_mul_herm, v::op_hermitian, false>(types);
  for (const int own : {device_type_id, numpy_type_id}) {
    types.install_non_const_unary_op(v::op_incr, own, step<v::op_add>);
    types.install_non_const_unary_op(v::op_decr, own, step<v::op_sub>);
    install_update<v::op_add>(types, own, v::op_add_eq);
    install_update<v::op_sub>(types, own, v::op_sub_eq);
    install_update<v::op_mul>(types, own, v::op_mul_eq);
    install_update<v::op_div>(types, own, v::op_div_eq);
    install_update<v::op_pow>(types, own, v::op_pow_eq);
    install_update<v::op_el_mul>(types, own, v::op_el_mul_eq);
    install_update<v::op_el_div>(types, own, v::op_el_div_eq);
    install_update<v::op_el_pow>(types, own, v::op_el_pow_eq);
    install_update<v::op_el_and>(types, own, v::op_el_and_eq);
    install_update<v::op_el_or>(types, own, v::op_el_or_eq);
  }
}

octave_value held_value::map(unary_mapper_t mapper) const {
  if (type_id() == resident_type_id)
    return map_resident(*this, [&](const octave_value &x) { return x.map(mapper); });
  const std::string name = mapper_name(mapper);
  if (is_numpy(this)) return numpy_map(name, *this);
  return apply<1>(find_command(name), name, {this},
                  [&](const octave_value_list &host) { return host(0).map(mapper); });
}

octave_value held_value::cast(cpg_dtype dtype) const {
  const std::string name = cpg_class_name(dtype);
  if (type_id() == resident_type_id) return call(name.c_str(), ovl(self()));
  return apply<1>(find_command(name), name, {this},
                  [&](const octave_value_list &host) { return call_function(name, host, 1)(0); });
}

} // namespace cpgpu
