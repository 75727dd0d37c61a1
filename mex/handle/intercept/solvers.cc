// Calls of solvers, and of what builds their matrices, that concern the device
// although no argument need be a gpuarray.
#include "intercept.h"
#include "mex/handle/resident/resident.h"

#include <octave/ov-fcn-handle.h>
#include <octave/symtab.h>
#include <octave/unwind-prot.h>

#include <numeric>

namespace cpgpu {
namespace {

// Also if an anonymous function has captured it.
bool reaches_device(const octave_value &value) {
  if (!value.is_function_handle()) return holds_device_value(value);
  octave_fcn_handle *handle = value.fcn_handle_value();
  return handle->is_anonymous() && holds_device_value(handle->workspace());
}

} // namespace

// The operator may be a function, and the start is among the options.
values find_eigenpairs(const diversion &call) {
  static bool is_inside;
  if (is_inside) return call.host(call.arguments);
  const octave::unwind_protect_var<bool> inside(is_inside, true);
  if (any_array_alive() && any_of(call.arguments, reaches_device))
    return call_function("__cpgpu_solvers__.eigenpairs", call.arguments, call.wanted);
  const bool may_move = is_adopting() || any_of(call.arguments, is_resident);
  // A step takes several launches, however small the matrix is.
  constexpr octave_idx_type least_rows = 512;
  const bool pays = !call.arguments.empty() && call.arguments(0).rows() >= least_rows;
  return may_move && pays ? place(call) : call.host(call.arguments);
}

// Octave's own solvers keep their slopes in host arrays.
values place_integration(const diversion &call) {
  values arguments = call.arguments;
  if (arguments.length() < 3) return call.host(arguments);
  // The function may have captured what a gradient is taken by.
  const bool may_be_traced = cpg_taping && any_of(arguments, reaches_device);
  if (!may_be_traced && !is_resident(arguments(2)) && !is_large(arguments(2)))
    return call.host(arguments);
  return call_function("__cpgpu_solvers__.integrate", arguments.prepend(call.name), call.wanted);
}

// For `A + s * speye (n)`: Octave's file assembles the matrix from a list of its elements, which
// takes longer than all that the device then does with it.
values make_identity(const diversion &call) {
  constexpr double least_length = 1 << 12, most_length = 1 << 30;
  const values &given = call.arguments;
  const bool is_length =
      given.length() == 1 && given(0).is_real_scalar() && given(0).is_double_type();
  const double length = is_length ? given(0).double_value() : 0;
  if (!(length >= least_length && length <= most_length) || length != std::trunc(length) ||
      call.wanted > 1 || is_foreign(symbols().find_function(call.name)))
    return call.host(given);
  const auto n = static_cast<octave_idx_type>(length);
  SparseMatrix identity(n, n, n);
  std::iota(identity.xcidx(), identity.xcidx() + n + 1, 0);
  std::iota(identity.xridx(), identity.xridx() + n, 0);
  std::fill_n(identity.xdata(), n, 1.0);
  return octave_value(identity);
}

} // namespace cpgpu
