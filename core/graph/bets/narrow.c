/* Finding out whether an array is complex, for those who cannot bet on it. */
#include "bets.h"
#include "core/graph/plan.h"
#include "core/graph/storage.h"

bool cpg_is_settled(const cpg_array *x) {
  return !(x->flags & (CPG_SPECULATIVE | CPG_STALE)) || !cpg_is_floating(x->dtype);
}

cpg_status cpg_settle(cpg_array *x) {
  if (cpg_is_settled(x)) return CPG_OK;
  CPG_TRY(cpg_fetch(x));
  return x->kind == CPG_NODE_CONSTANT ? CPG_OK : cpg_evaluate(x);
}

bool cpg_may_narrow(const cpg_array *x) {
  return cpg_is_complex(x->dtype) && !(x->facts & (CPG_FACT_COMPLEX | CPG_FACT_IMAGINARY));
}

void cpg_declare_complex(cpg_array *x) {
  if (cpg_is_complex(x->dtype)) x->facts |= CPG_FACT_COMPLEX;
}

/* A transpose is complex if its operand is, and a library can read it there. */
static cpg_array *before_rearranging(cpg_array *z) {
  while (cpg_conjugated(z) || (z->kind == CPG_NODE_VIEW && (z->flags & CPG_COVERS)))
    z = cpg_input(z, 0);
  return z;
}

/* Looks at every `step`th element. */
static cpg_status look_through(cpg_array *z, int64_t step, bool *has) {
  const cpg_shape visited = {1, {cpg_divide_up(z->count, step)}};
  cpg_scope s = cpg_open_scope();
  if (step > 1) z = CPG_IN(&s, cpg_strided, z, &visited, 0, &step);
  cpg_array *nonzero = cpg_in_unary(&s, CPG_OP_imag, z);
  nonzero = cpg_in_binary(&s, CPG_OP_ne, nonzero, cpg_in_double(&s, 0));
  return cpg_close_and_read(&s, cpg_in_reduce_all(&s, CPG_ANY, nonzero), CPG_BOOL, has);
}

static cpg_status search_for_imaginary_part(cpg_array *z, bool *has) {
  enum { LEAST_SAMPLED_COUNT = 1 << 20, SAMPLES = 1024 };
  if (z->count == 1 || z->kind == CPG_NODE_CONSTANT) {
    cpg_scalar value = z->value;
    if (z->kind != CPG_NODE_CONSTANT) CPG_TRY(cpg_download(z, z->dtype, &value));
    *has = cpg_cast_scalar(&value, z->dtype, CPG_COMPLEX128).widest.im != 0;
    return CPG_OK;
  }
  if (!cpg_is_leaf(z) && z->kind != CPG_NODE_VIEW && z->kind != CPG_NODE_CALL)
    CPG_TRY(cpg_evaluate_and_inspect(z));
  else if (z->count >= LEAST_SAMPLED_COUNT)
    CPG_TRY(look_through(z, z->count / SAMPLES | 1, has));
  *has |= (z->facts & CPG_FACT_IMAGINARY) != 0;
  return *has ? CPG_OK : look_through(z, 1, has);
}

static cpg_status has_imaginary_part(cpg_array *z, bool *has) {
  z = before_rearranging(z);
  *has = z->facts & CPG_FACT_IMAGINARY;
  if (*has || z->count == 0 || !cpg_is_complex(z->dtype)) return CPG_OK;
  cpg_retain(z);
  const cpg_status status = search_for_imaginary_part(z, has);
  if (status == CPG_OK && *has) z->facts |= CPG_FACT_IMAGINARY;
  cpg_release(z);
  return status;
}

/* Changes `z` itself, so that every variable that shares it sees a real array. */
static cpg_status drop_imaginary_part(cpg_array *z) {
  if (z->kind != CPG_NODE_CONSTANT && z->count > 0) {
    cpg_array *real = NULL;
    CPG_TRY(cpg_unary(&cpg_octave_rules, CPG_OP_real, z, &real));
    const cpg_status status = cpg_evaluate(real);
    if (status == CPG_OK) {
      real->buffer->references++;
      cpg_publish(z, real->buffer);
    }
    cpg_release(real);
    CPG_TRY(status);
  }
  z->value = cpg_cast_scalar(&z->value, z->dtype, cpg_real_dtype(z->dtype));
  cpg_resolve_leaf(z, cpg_real_dtype(z->dtype));
  cpg_withdraw_bets_on(z);
  return CPG_OK;
}

static cpg_status narrow_held(cpg_array *x) {
  CPG_TRY(cpg_end_trial());
  if (!cpg_is_settled(x) && x->count > 1) CPG_TRY(cpg_evaluate_and_inspect(x));
  CPG_TRY(cpg_settle(x));
  if (!cpg_may_narrow(x)) return CPG_OK;
  bool complex = false;
  CPG_TRY(has_imaginary_part(x, &complex));
  if (complex) x->facts |= CPG_FACT_IMAGINARY;
  return complex ? CPG_OK : drop_imaginary_part(x);
}

cpg_status cpg_narrow(cpg_array *x) {
  if (cpg_is_settled(x) && !cpg_may_narrow(x)) return CPG_OK;
  x->trace.was_complex |= x->trace.number && cpg_is_complex(x->dtype);
  const cpg_bracket bracket = cpg_begin_rule();
  const cpg_status status = narrow_held(cpg_retain(x));
  cpg_end_looking(bracket);
  cpg_release(x);
  return status;
}

cpg_status cpg_narrow_lazily(cpg_array *x, cpg_array **out) {
  if (!cpg_is_settled(x) || cpg_may_narrow(x))
    return cpg_unary(&cpg_octave_rules, CPG_OP_narrowed, x, out);
  *out = cpg_retain(x);
  return CPG_OK;
}

cpg_status cpg_let_narrow(cpg_array *x, cpg_array **out) {
  const cpg_shape shape = cpg_shape_of(x);
  if ((x->facts & (CPG_FACT_COMPLEX | CPG_FACT_IMAGINARY)) == CPG_FACT_COMPLEX)
    return cpg_reshape(x, &shape, out);
  *out = cpg_retain(x);
  return CPG_OK;
}
