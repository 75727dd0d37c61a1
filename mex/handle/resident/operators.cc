// The operators of resident arrays, and under `cpgpu.auto` those of large host arrays.
#include "mex/handle/intercept/exposed.h"
#include "placement.h"

#include <octave/interpreter.h>
#include <octave/ov-typeinfo.h>
#include <octave/unwind-prot.h>

#include <set>

namespace cpgpu {

EXPOSE(unary_table, &octave::type_info::m_unary_ops);
EXPOSE(binary_table, &octave::type_info::m_binary_ops);
EXPOSE(compound_table, &octave::type_info::m_compound_binary_ops);

namespace {

using v = octave_value;
using binary_function = octave::type_info::binary_op_fcn;
using unary_function = octave::type_info::unary_op_fcn;

// What decides the size of an operator's work.
struct form {
  v::binary_op plain;
  bool turns_first = false, turns_second = false;
};

constexpr form form_of(v::binary_op which) { return {which}; }
constexpr form form_of(v::compound_binary_op which) {
  if (which == v::op_trans_ldiv || which == v::op_herm_ldiv) return {v::op_ldiv, true};
  const bool first = which == v::op_trans_mul || which == v::op_herm_mul;
  return {v::op_mul, first, !first};
}

// `matrix_type` can declare that a matrix is what it is not, and only the host heeds that.
bool has_declared_type(const octave_value &a) {
  if (!a.isfloat() || (!is_resident(a) && cpg_value_kind_of(as_c_value(a)) != CPG_VALUE_FULL))
    return false;
  const int type = a.matrix_type().type();
  return type != MatrixType::Unknown && type != MatrixType::Full && type != MatrixType::Rectangular;
}

bool is_elementwise(form how, const octave_value &a, const octave_value &b) {
  if (how.turns_first || how.turns_second || how.plain == v::op_pow) return false;
  if (how.plain == v::op_mul) return a.numel() == 1 || b.numel() == 1;
  return how.plain == v::op_div ? b.numel() == 1 : how.plain != v::op_ldiv;
}

// A sparse matrix stays on the host, but for acting on a full one.
bool suits_device(form how, const octave_value &a, const octave_value &b) {
  if (!is_full(a) || !is_full(b)) {
    const octave_value &special = is_full(a) ? b : a, &other = is_full(a) ? a : b;
    if (!is_full(other) || other.numel() <= 1) return false;
    if (special.issparse() && how.plain == v::op_ldiv && !how.turns_first && !is_full(a))
      return a.rows() == a.columns() && !a.islogical() && !is_host_quotient(a, b, true);
    if (special.issparse()) return how.plain == v::op_mul && special.nnz() > 1;
    if (!is_compact(&special.get_rep())) return false;
  }
  if (how.plain == v::op_pow) return a.numel() * b.numel() == 1 || !is_small_algebra(ovl(a, b));
  if (how.plain != v::op_ldiv && how.plain != v::op_div) return true;
  const bool from_left = how.plain == v::op_ldiv;
  const octave_value &divisor = from_left ? a : b;
  return divisor.numel() == 1 ||
         !(has_declared_type(divisor) || is_host_quotient(divisor, from_left ? b : a, from_left));
}

octave_idx_type count_of(form how, const octave_value &a, const octave_value &b) {
  if (!suits_device(how, a, b)) return host_work;
  const octave_idx_type stored = std::max(stored_count(a), stored_count(b));
  if (!is_full(a) || !is_full(b) || how.plain == v::op_ldiv || how.plain == v::op_div)
    return stored;
  if (how.plain != v::op_mul || a.numel() == 1 || b.numel() == 1) return broadcast_count(a, b);
  const auto rows = static_cast<double>(how.turns_first ? a.columns() : a.rows());
  const auto columns = static_cast<double>(how.turns_second ? b.rows() : b.columns());
  return std::max(stored, as_count(rows * columns));
}

template <auto Operator>
bool is_solved_once(const octave_base_value &a, const octave_base_value &b) {
  return form_of(Operator).plain == v::op_ldiv && is_fleeting_divisor(a, b);
}

template <auto Operator> octave_value operate(const few<2> &both, octave_idx_type count) {
  const auto work = [](const few<2> &given) {
    const octave::unwind_protect_var<bool> pause(is_automatic, false);
    return octave::binary_op(Operator, given(0), given(1));
  };
  return placed(both, count, work, [&](const few<2> &given) {
    if (form_of(Operator).plain != v::op_ldiv || !given(0).issparse()) return work(given);
    const one_team alone;
    return work(given);
  });
}

template <auto Operator>
octave_value resident_binary(const octave_base_value &a, const octave_base_value &b) {
  if (is_solved_once<Operator>(a, b)) return operate<Operator>({{shared(a), shared(b)}}, host_work);
  const few<2> both = {{shared(a), shared(b)}};
  if (are_plain(both) && is_elementwise(form_of(Operator), both(0), both(1))) {
    const auto work = [](const values &given) {
      return octave::binary_op(Operator, given(0), given(1));
    };
    if (octave_value blank = mapped_blank(ovl(both(0), both(1)), work); blank.is_defined())
      return blank;
  }
  return operate<Operator>(both, count_of(form_of(Operator), both(0), both(1)));
}

template <v::unary_op Operator> octave_value resident_unary(const octave_base_value &x) {
  return map_resident(x, [](const octave_value &given) {
    const octave::unwind_protect_var<bool> pause(is_automatic, false);
    return octave::unary_op(Operator, given);
  });
}

// Octave reports the end of a plain assignment, but not of these.
template <v::binary_op Operator>
octave_value resident_update(octave_base_value &target, const octave_value_list &,
                             const octave_base_value &operand) {
  static_cast<resident_value &>(target).become(resident_binary<Operator>(target, operand));
  cpg_end_statement();
  return octave_value();
}

template <v::binary_op Operator> void resident_step(octave_base_value &target) {
  resident_update<Operator>(target, octave_value_list(), octave_value(1.0).get_rep());
}

// Octave's own tables, while the routes stand in them. Never destroyed, as Octave goes first.
struct tables {
  Array<void *> unary, binary, compound;
} &originals = *new tables;

Array<void *> &originals_of(v::binary_op) { return originals.binary; }
Array<void *> &originals_of(v::compound_binary_op) { return originals.compound; }

template <auto Operator>
octave_value routed_binary(const octave_base_value &a, const octave_base_value &b) {
  const auto size = [](const octave_base_value &x) {
    return static_cast<double>(x.issparse() ? x.nnz() : x.numel());
  };
  const double most = size(a) * size(b);
  if (most >= static_cast<double>(least_elements) && is_adopting() &&
      !is_solved_once<Operator>(a, b)) {
    const octave_idx_type count = count_of(form_of(Operator), shared(a), shared(b));
    if (count >= least_elements) return operate<Operator>({{shared(a), shared(b)}}, count);
  }
  if (void *own = std::as_const(originals_of(Operator)).xelem(Operator, a.type_id(), b.type_id()))
    return reinterpret_cast<binary_function>(own)(a, b);
  // As Octave would, having no operator for a range.
  const auto full = [](const octave_base_value &x) {
    return x.is_range() ? octave_value(x.numeric_conversion_function()(x)) : shared(x);
  };
  return octave::binary_op(Operator, full(a), full(b));
}

template <v::unary_op Operator> octave_value routed_unary(const octave_base_value &x) {
  if (x.numel() >= least_elements && is_adopting()) return resident_unary<Operator>(x);
  void *own = std::as_const(originals.unary).xelem(Operator, x.type_id());
  return reinterpret_cast<unary_function>(own)(x);
}

// Calls `visit` with each operator, as a constant.
template <auto... Operators, typename Visit> void each_of(Visit visit) {
  (visit(std::integral_constant<decltype(Operators), Operators>()), ...);
}
template <typename Visit> void each_unary(Visit visit) {
  each_of<v::op_not, v::op_uplus, v::op_uminus, v::op_transpose, v::op_hermitian>(visit);
}
template <typename Visit> void each_binary(Visit visit) {
  each_of<v::op_add, v::op_sub, v::op_mul, v::op_div, v::op_pow, v::op_ldiv, v::op_lt, v::op_le,
          v::op_eq, v::op_ge, v::op_gt, v::op_ne, v::op_el_mul, v::op_el_div, v::op_el_pow,
          v::op_el_ldiv, v::op_el_and, v::op_el_or>(visit);
}
template <typename Visit> void each_compound(Visit visit) {
  each_of<v::op_trans_mul, v::op_mul_trans, v::op_herm_mul, v::op_mul_herm, v::op_trans_ldiv,
          v::op_herm_ldiv>(visit);
}

} // namespace

void install_residents(octave::type_info &types) {
  install_promotion(types);
  const int own = resident_type_id;
  const auto install_pairs = [&](auto which, const std::vector<int> &others) {
    types.install_binary_op(which(), own, own, resident_binary<which()>);
    for (const int other : others) {
      types.install_binary_op(which(), own, other, resident_binary<which()>);
      types.install_binary_op(which(), other, own, resident_binary<which()>);
    }
  };
  std::vector<int> hosts;
  for (int type = 0; type < types.installed_type_names().numel(); type++)
    if (type != own && !is_device_type(type)) hosts.push_back(type);
  each_binary([&](auto which) { install_pairs(which, hosts); });
  each_compound([&](auto which) { install_pairs(which, matrix_types()); });
  each_unary([&](auto which) { types.install_unary_op(which(), own, resident_unary<which()>); });

  types.install_non_const_unary_op(v::op_incr, own, resident_step<v::op_add>);
  types.install_non_const_unary_op(v::op_decr, own, resident_step<v::op_sub>);
  hosts = full_types();
  hosts.push_back(own);
  each_of<v::op_add, v::op_sub, v::op_mul, v::op_div, v::op_el_mul, v::op_el_div>([&](auto which) {
    for (const int other : hosts)
      types.install_assign_op(v::binary_op_to_assign_op(which()), own, other,
                              resident_update<which()>);
  });
}

// Installing one operator over another would warn, so the tables are written directly.
void route_host_operators(bool on) {
  octave::type_info &types = the_interpreter().get_type_info();
  if (on)
    originals = {types.*member(unary_table()), types.*member(binary_table()),
                 types.*member(compound_table())};
  const int range = types.lookup_type("double_range").type_id();
  const int matrix = host_example(CPG_FLOAT64, false).type_id();
  std::vector<int> hosts = full_types();
  for (const int type : matrix_types())
    if (std::count(hosts.begin(), hosts.end(), type) == 0) hosts.push_back(type);
  std::set<int> scalars;
  for (int dtype = 0; dtype < CPG_HOST_DTYPE_COUNT; dtype++)
    scalars.insert(host_example(static_cast<cpg_dtype>(dtype), true).type_id());

  each_unary([&](auto which) {
    for (const int type : full_types())
      if (void *own = originals.unary(which(), type); own && scalars.count(type) == 0)
        (types.*member(unary_table()))(which(), type) =
            on ? reinterpret_cast<void *>(routed_unary<which()>) : own;
  });
  hosts.push_back(range);
  const auto route = [&](auto which, Array<void *> &table) {
    const Array<void *> &own = originals_of(which());
    for (const int a : hosts)
      for (const int b : hosts) {
        const bool exists = own(which(), a == range ? matrix : a, b == range ? matrix : b);
        // Where Octave has an operator for a range, that keeps it a range.
        const bool keeps_range = (a == range || b == range) && own(which(), a, b);
        if (exists && !keeps_range && scalars.count(a) + scalars.count(b) < 2)
          table(which(), a, b) =
              on ? reinterpret_cast<void *>(routed_binary<which()>) : own(which(), a, b);
      }
  };
  each_binary([&](auto which) { route(which, types.*member(binary_table())); });
  each_compound([&](auto which) { route(which, types.*member(compound_table())); });
}

} // namespace cpgpu
