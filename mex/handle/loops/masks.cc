// `x(mask) = f (x(mask), y(mask))` as one elementwise pass, which fuses and needs no wait.
//
// Listing the chosen elements would make the host wait for their count. So `f` is applied to whole
// arrays, and the mask chooses afterwards. The other elements must not make a result complex, or
// keep it so: wherever they could, they are replaced by 1.
#include "runner.h"

namespace cpgpu::loops {
namespace {

// The pass costs the same whatever the mask holds. For an array that is large enough for that to
// matter, the chosen elements are counted now and then, and listed after all if they are few.
constexpr int64_t most_unseen = 1 << 12, most_masked = 1 << 24, sparsest = 16;
// A look cuts the pending passes in a new place, and so may cost a kernel that is used once.
constexpr int listings_between_looks = 64, passes_between_looks = 1024;

bool is_same(const step &a, const step &b) {
  return a.kind == b.kind && a.kind != step::foreign && a.kind != step::constant &&
         a.operation == b.operation && a.name == b.name && a.value == b.value && a.text == b.text &&
         std::equal(a.parts.begin(), a.parts.end(), b.parts.begin(), b.parts.end(), is_same);
}

bool picks(const step &expression, const step &mask) {
  return expression.kind == step::index && expression.parts.size() == 2 &&
         expression.parts[0].is_place() && is_same(expression.parts[1], mask);
}

bool has_pick(const step &expression, const step &mask) {
  return picks(expression, mask) ||
         std::any_of(expression.parts.begin(), expression.parts.end(),
                     [&](const step &part) { return has_pick(part, mask); });
}

bool may_be_mask(const step &subscript) {
  if (subscript.kind == step::binary) return compares(operation_of(subscript.operation));
  if (subscript.kind == step::unary) return subscript.operation == octave_value::op_not;
  return subscript.is_place() || subscript.kind == step::index;
}

bool has_shape_of(const cpg_array *x, const cpg_array *mask) {
  const cpg_shape own = cpgpu::size_of(x), wanted = cpgpu::size_of(mask);
  return cpg_same_shape(&own, &wanted);
}

item chosen(cpg_array *mask, cpg_array *yes, cpg_array *no) {
  if (has_rows) forget_rows();
  cpg_array *made = nullptr, *either = nullptr;
  cpg_status status = cpg_select(mask, yes, no, &either);
  const item own(either);
  if (status == CPG_OK) status = cpg_let_narrow(either, &made);
  return concluded(status, made) ? item(made) : item();
}

// An array that is really real must bring no negative zeros for imaginary parts.
item narrowed(cpg_array *x) {
  cpg_array *made = nullptr;
  const cpg_status status = cpg_narrow_lazily(x, &made);
  return concluded(status, made) ? item(made) : item();
}

item merged(cpg_array *mask, cpg_array *value, cpg_array *old) {
  if (is_settled_real(value) || is_settled_real(old)) return chosen(mask, value, old);
  const item yes = narrowed(value), no = narrowed(old);
  return yes.is_device() && no.is_device() ? chosen(mask, yes.array(), no.array()) : item();
}

// Waits.
int64_t count_of(cpg_array *mask) {
  const octave_value found = call_function("nnz", ovl(adopt(cpg_retain(mask))), 1)(0);
  return static_cast<int64_t>(gathered(found).double_value());
}

item with_ones(cpg_array *mask, item x) {
  static const cpg_shape scalar = {2, {1, 1}};
  const double wide = 1;
  const float narrow = 1;
  const cpg_dtype dtype = cpg_real_dtype(cpg_dtype_of(x.outline()));
  cpg_array *one = nullptr;
  if (cpg_fill(dtype, &scalar, dtype == CPG_FLOAT64 ? static_cast<const void *>(&wide) : &narrow,
               &one) != CPG_OK)
    return {};
  const item own(one);
  return chosen(mask, x.array(), one);
}

// Undefined unless it is a floating gpuarray.
item confined(cpg_array *mask, item x) {
  if (!x.is_device() || !cpg_is_floating(cpg_dtype_of(x.outline()))) return {};
  return is_settled_real(x.outline()) ? std::move(x) : with_ones(mask, std::move(x));
}

} // namespace

bool may_be_masked(const statement &assignment) {
  const step &target = assignment.target;
  return target.kind == step::index && target.parts.size() == 2 && may_be_mask(target.parts[1]) &&
         (assignment.operation != octave_value::op_asn_eq ||
          has_pick(assignment.value, target.parts[1]));
}

// The standard function that it applies to each element of its one argument, or null.
name *runner::mapper_of(const step &call) {
  if (call.kind != step::index || call.parts.size() != 2 || call.parts[0].kind != step::variable ||
      find(call.parts[0]))
    return nullptr;
  name &called = m_variables.names[call.parts[0].name];
  return called.known.maps(1) && called.is_standard() ? &called : nullptr;
}

// Whether evaluating it once more, or once less, could not be noticed.
bool runner::is_pure(const step &expression, bool is_scalar) {
  using v = octave_value;
  const std::vector<step> &parts = expression.parts;
  if (expression.is_place()) {
    if (const v *value = find(expression))
      return is_plain(value->get_rep()) && (!is_scalar || value->numel() == 1);
    if (expression.kind != step::variable) return false;
    name &function = m_variables.names[expression.name];
    return function.known.kind == known_function::constant && function.is_standard();
  }
  switch (expression.kind) {
  case step::number: return true;
  case step::constant: return expression.boxed->is_scalar_type();
  case step::unary: return is_pure(parts[0], is_scalar);
  case step::index: return mapper_of(expression) && is_pure(parts[1], is_scalar);
  case step::binary: {
    // With a matrix, these may warn.
    const bool raises = expression.operation == v::op_pow;
    return operation_of(expression.operation) != CPG_OPERATION_COUNT &&
           is_pure(parts[0], is_scalar || raises) &&
           is_pure(parts[1], is_scalar || raises || expression.operation == v::op_div);
  }
  default: return false;
  }
}

item runner::operate_masked(int operation, item a, item b, cpg_array *mask) {
  using v = octave_value;
  const auto is_whole_array = [](const item &x) {
    return x.is_device() && cpg_count(x.outline()) > 1;
  };
  const auto is_floating = [](const item &x) {
    return x.is_device() ? cpg_is_floating(cpg_dtype_of(x.outline()))
                         : x.is_scalar() || (x.boxed() && x.boxed()->isfloat());
  };
  if (!is_floating(a) || !is_floating(b)) return {};
  switch (operation) {
  case v::op_add:
  case v::op_sub:
  case v::op_el_mul:
  case v::op_el_div: break;
  case v::op_mul:
    if (is_whole_array(a) && is_whole_array(b)) return {};
    break;
  case v::op_div:
    if (is_whole_array(b)) return {};
    break;
  case v::op_el_pow:
    // A cube is rounded differently if one element is chosen.
    if (!b.is_number() || b.number == 3) return {};
    if (!is_whole(b.number) || std::abs(b.number) >= 0x1p23) a = with_ones(mask, std::move(a));
    if (!a.is_device()) return {};
    break;
  default: return {};
  }
  return confined(mask, operate(static_cast<v::binary_op>(operation), std::move(a), std::move(b)));
}

// A scalar, or a gpuarray with the size of the mask. Undefined if it cannot be done so.
item runner::evaluate_masked(const step &expression, const step &subscript, cpg_array *mask) {
  const std::vector<step> &parts = expression.parts;
  if (!has_pick(expression, subscript))
    return is_pure(expression, true) ? evaluate(expression) : item();
  if (const octave_value *array = picks(expression, subscript) ? find(parts[0]) : nullptr) {
    const array_value *device = device_in(*array);
    return device && has_shape_of(device->outline(), mask) ? confined(mask, item(*array)) : item();
  }
  if (expression.kind == step::binary) {
    item a = evaluate_masked(parts[0], subscript, mask);
    item b = a.is_defined() ? evaluate_masked(parts[1], subscript, mask) : item();
    return operate_masked(expression.operation, std::move(a), std::move(b), mask);
  }
  const bool negates =
      expression.kind == step::unary && expression.operation == octave_value::op_uminus;
  const name *called = mapper_of(expression);
  if (!negates && !called) return {};
  item x = evaluate_masked(parts.back(), subscript, mask);
  if (x.is_device() && called &&
      (called->known.datum == CPG_OP_sqrt || called->known.datum == CPG_OP_log))
    x = with_ones(mask, std::move(x));
  if (!x.is_device()) return {};
  static const cpg_command *const negation = find_command("uminus");
  const octave_value operand = x.take();
  const attempt run(called ? called->command : negation, {&operand.get_rep()}, 1);
  return run.done() ? confined(mask, item(run.result())) : item();
}

// The caller ends the statement, once this has let go of its temporaries.
bool runner::assign_masked(statement &assignment) {
  const step &place = assignment.target.parts[0], &subscript = assignment.target.parts[1];
  const octave_value *held = subscript.is_place() ? find(subscript) : nullptr;
  if (held && !device_in(*held)) return false;
  const octave_value *old = find(place);
  const int64_t count = old && device_in(*old) ? old->numel() : 0;
  if (count < 2 || count > most_masked || !is_pure(subscript, false)) return false;
  const bool looks = count > most_unseen && assignment.passes_left-- <= 0;
  if (looks) assignment.passes_left = listings_between_looks;
  if (!looks && count > most_unseen && assignment.is_sparse) return false;

  const item truths = evaluate(subscript);
  if (!truths.is_device() || cpg_dtype_of(truths.outline()) != CPG_BOOL ||
      !has_shape_of(device_in(*find(place))->outline(), truths.outline()))
    return false;
  cpg_array *const mask = truths.array();
  if (looks && (assignment.is_sparse = count_of(mask) < count / sparsest)) return false;
  if (looks) assignment.passes_left = passes_between_looks;

  item value = evaluate_masked(assignment.value, subscript, mask);
  if (assignment.operation != octave_value::op_asn_eq)
    value = operate_masked(octave_value::assign_op_to_binary_op(assignment.operation),
                           confined(mask, item(*find(place))), std::move(value), mask);
  octave_value *target = m_variables.to_write(place);
  if (!target || !value.is_device() ||
      cpg_real_dtype(cpg_dtype_of(value.outline())) !=
          cpg_real_dtype(cpg_dtype_of(device_in(*target)->outline())))
    return false;
  value = merged(mask, value.array(), device_in(*target)->array());
  if (!value.is_device()) return false;
  weigh(value);
  *target = value.take();
  return true;
}

} // namespace cpgpu::loops
