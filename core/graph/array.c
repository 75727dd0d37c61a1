/* Making arrays, asking about them and reading them. */
#include "node.h"
#include "storage.h"

#include <math.h>

cpg_status cpg_fill(cpg_dtype dtype, const cpg_shape *shape, const void *value, cpg_array **out) {
  cpg_array *node = NULL;
  CPG_TRY(cpg_new_node(CPG_NODE_CONSTANT, shape, 0, NULL, &node));
  if (node->count == 0)
    node->kind = CPG_NODE_STORED;
  else
    memcpy(&node->value, value, cpg_dtype_size(dtype));
  cpg_resolve_leaf(node, dtype);
  if (cpg_is_complex(dtype)) node->facts |= CPG_FACT_COMPLEX;
  *out = node;
  return CPG_OK;
}

/* An array that has an imaginary part mostly shows it at once. */
static bool shows_imaginary_part(cpg_dtype dtype, int64_t count, const void *data) {
  enum { MOST_TRIES = 64 };
  for (int64_t k = 0; k < count; k += cpg_divide_up(count, MOST_TRIES) | 1)
    if (dtype == CPG_COMPLEX64 ? ((const float *)data)[2 * k + 1] != 0
                               : ((const double *)data)[2 * k + 1] != 0)
      return true;
  return false;
}

cpg_status cpg_upload(cpg_dtype dtype, const cpg_shape *shape, const void *data, cpg_array **out) {
  CPG_TRY(cpg_check_shape(shape));
  if (cpg_shape_count(shape) <= 1) return cpg_fill(dtype, shape, data, out);
  cpg_array *node = NULL;
  void *memory = NULL;
  CPG_TRY(cpg_new_stored(dtype, shape, &node, &memory));
  if (cpg_is_complex(dtype))
    node->facts |= CPG_FACT_COMPLEX |
                   (shows_imaginary_part(dtype, node->count, data) ? CPG_FACT_IMAGINARY : 0);
  return cpg_hand_over(cpg_write_memory(memory, data, cpg_bytes(node)), node, out);
}

cpg_status cpg_iota(const cpg_shape *shape, cpg_array **out) {
  const int64_t zero = 0;
  CPG_TRY(cpg_check_shape(shape));
  if (cpg_shape_count(shape) <= 1) return cpg_fill(CPG_INT64, shape, &zero, out);
  CPG_TRY(cpg_new_node(CPG_NODE_IOTA, shape, 0, NULL, out));
  cpg_resolve_leaf(*out, CPG_INT64);
  return CPG_OK;
}

static double rounded(cpg_dtype dtype, double value) {
  return dtype == CPG_FLOAT32 ? (double)(float)value : value;
}

/* Replaces element `place` by `wanted`, unless the formula already gives just that. */
static cpg_array *fix_end(cpg_scope *s, cpg_array *range, cpg_array *places, int64_t place,
                          double first, double step, double wanted) {
  if (s->status != CPG_OK) return NULL;
  const cpg_dtype dtype = range->dtype;
  const double given = rounded(dtype, first + rounded(dtype, rounded(dtype, (double)place) * step));
  if (given == wanted && !signbit(given) == !signbit(wanted)) return range;
  cpg_array *there = cpg_in_binary(s, CPG_OP_eq, places, cpg_in_int64(s, place));
  return cpg_in_select(s, there, cpg_in_cast(s, cpg_in_double(s, wanted), dtype), range);
}

cpg_status cpg_range(cpg_dtype dtype, const cpg_shape *shape, double first, double step,
                     double last, cpg_array **out) {
  if (cpg_dtype_kind(dtype) != CPG_KIND_REAL)
    return CPG_FAIL(CPG_ERROR_TYPE, "a range cannot be %s", cpg_dtype_name(dtype));
  CPG_TRY(cpg_check_shape(shape));
  const int64_t count = cpg_shape_count(shape);
  first = rounded(dtype, first);
  step = rounded(dtype, step);
  last = rounded(dtype, last);
  if (count <= 1) {
    const cpg_scalar value = cpg_cast_scalar(&(cpg_scalar){.widest.re = first}, CPG_FLOAT64, dtype);
    return cpg_fill(dtype, shape, &value, out);
  }
  cpg_scope s = cpg_open_scope();
  cpg_array *places = cpg_in_iota(&s, *shape);
  cpg_array *range = cpg_in_cast(&s, places, dtype);
  range = cpg_in_binary(&s, CPG_OP_times, range, cpg_in_double(&s, step));
  range = cpg_in_binary(&s, CPG_OP_plus, cpg_in_double(&s, first), range);
  range = fix_end(&s, range, places, 0, first, step, first);
  range = fix_end(&s, range, places, count - 1, first, step, last);
  const double exact = dtype == CPG_FLOAT32 ? 0x1p23 : 0x1p52;
  if (range && first == trunc(first) && step == trunc(step) && fabs(first) < exact &&
      fabs(last) < exact && last == first + (double)(count - 1) * step)
    cpg_declare_bounds(range, (int64_t)fmin(first, last), (int64_t)fmax(first, last));
  return cpg_close_scope(&s, range, out);
}

int cpg_rank(const cpg_array *x) { return x ? x->rank : 0; }
int64_t cpg_dim(const cpg_array *x, int axis) { return axis < cpg_rank(x) ? x->dims[axis] : 1; }
int64_t cpg_count(const cpg_array *x) { return x ? x->count : 1; }
cpg_dtype cpg_dtype_of(const cpg_array *x) { return x ? x->dtype : CPG_FLOAT64; }

cpg_shape cpg_shape_of(const cpg_array *x) {
  cpg_shape shape;
  shape.rank = cpg_rank(x);
  for (int axis = 0; axis < shape.rank; axis++) shape.dims[axis] = x->dims[axis];
  return shape;
}

bool cpg_is_known(const cpg_array *x) {
  /* Otherwise its callers would go on with a plain number. */
  if (cpg_is_traced(x)) return false;
  return x->kind == CPG_NODE_CONSTANT || (x->flags & CPG_VALUE_KNOWN) || x->count == 0;
}

bool cpg_is_idle(const cpg_array *x) {
  return x->kind == CPG_NODE_STORED && x->held == 1 && !x->users;
}

static void repeat(const cpg_array *x, char *data) {
  const size_t bytes = cpg_bytes(x);
  memcpy(data, &x->value, cpg_dtype_size(x->dtype));
  for (size_t done = cpg_dtype_size(x->dtype); done < bytes; done *= 2)
    memcpy(data + done, data, done < bytes - done ? done : bytes - done);
}

cpg_status cpg_download(cpg_array *x, cpg_dtype dtype, void *data) {
  if (cpg_taping) cpg_note_read(x);
  const void *memory = NULL;
  CPG_TRY(cpg_fetch(x));
  if (x->kind != CPG_NODE_CONSTANT) CPG_TRY(cpg_data(x, &memory));
  if (dtype != x->dtype)
    return CPG_FAIL(CPG_ERROR_TYPE, "cannot read %s values as %s", cpg_dtype_name(x->dtype),
                    cpg_dtype_name(dtype));
  if (x->kind == CPG_NODE_CONSTANT || (x->flags & CPG_VALUE_KNOWN)) {
    repeat(x, data);
    return CPG_OK;
  }
  CPG_TRY(cpg_read_memory(data, memory, cpg_bytes(x)));
  if (x->count == 1) {
    memcpy(&x->value, data, cpg_bytes(x));
    x->flags |= CPG_VALUE_KNOWN;
  }
  return CPG_OK;
}
