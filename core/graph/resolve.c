/* The type of a node, and what is known of its values without computing them. */
#include "node.h"
#include "storage.h"

#include <math.h>

enum {
  VALUE_FACTS = CPG_FACT_NON_NEGATIVE | CPG_FACT_NO_NAN | CPG_FACT_WHOLE | CPG_FACT_UNIT,
  DERIVED_FLAGS = CPG_SPECULATIVE | CPG_STALE | CPG_HAS_REDUCTION
};

static const double LARGEST_BOUND = 0x1p53;

cpg_scalar cpg_cast_scalar(const cpg_scalar *value, cpg_dtype from, cpg_dtype to) {
  if (from == to) return *value;
  cpg_scalar result = {0};
  cpg_find_cast(from, to)->loop(1, &result, value, NULL);
  return result;
}

static unsigned facts_of_type(cpg_dtype dtype) {
  switch (cpg_dtype_kind(dtype)) {
  case CPG_KIND_BOOL: return VALUE_FACTS;
  case CPG_KIND_UNSIGNED: return VALUE_FACTS & ~CPG_FACT_UNIT;
  case CPG_KIND_SIGNED: return CPG_FACT_NO_NAN | CPG_FACT_WHOLE;
  default: return 0;
  }
}

/* Whether `dtype` holds every whole number between the two. */
static bool holds(cpg_dtype dtype, double lowest, double highest) {
  const int bits = 8 * (int)cpg_dtype_size(dtype);
  double above = 0, below = 0;
  switch (cpg_dtype_kind(dtype)) {
  case CPG_KIND_BOOL: above = 2, below = -1; break;
  case CPG_KIND_UNSIGNED: above = ldexp(1, bits), below = -1; break;
  case CPG_KIND_SIGNED: above = ldexp(1, bits - 1), below = -above - 1; break;
  case CPG_KIND_REAL:
    above = bits == 16 ? 0x1p11 : (bits == 32 ? 0x1p24 : 0x1p53), below = -above;
    break;
  case CPG_KIND_COMPLEX: return false;
  }
  return lowest > below && highest < above && lowest > -LARGEST_BOUND && highest < LARGEST_BOUND;
}

static void bound(cpg_array *node, double lowest, double highest) {
  if (!holds(node->dtype, lowest, highest)) return;
  node->flags |= CPG_BOUNDED;
  node->lowest = (int64_t)lowest;
  node->highest = (int64_t)highest;
  node->facts |= CPG_FACT_NO_NAN | CPG_FACT_WHOLE;
  if (lowest >= 0) node->facts |= CPG_FACT_NON_NEGATIVE;
}

bool cpg_known_bounds(const cpg_array *x, int64_t *lowest, int64_t *highest) {
  if (!(x->flags & CPG_BOUNDED)) return false;
  *lowest = x->lowest;
  *highest = x->highest;
  return true;
}

void cpg_declare_bounds(cpg_array *x, int64_t lowest, int64_t highest) {
  if (x->flags & CPG_BOUNDED) {
    lowest = cpg_greatest(lowest, x->lowest);
    highest = cpg_least(highest, x->highest);
  }
  bound(x, (double)lowest, (double)highest);
}

static void set_type(cpg_array *node, cpg_dtype dtype, unsigned facts) {
  node->dtype = dtype;
  if (dtype == CPG_FLOAT64 || dtype == CPG_FLOAT32)
    node->facts = facts;
  else if (cpg_is_complex(dtype))
    node->facts = facts & (CPG_FACT_NO_NAN | CPG_FACT_COMPLEX | CPG_FACT_IMAGINARY);
  else
    node->facts = facts | facts_of_type(dtype);
  node->flags &= ~(unsigned)(CPG_BOUNDED | CPG_SURVEYED);
  if (dtype == CPG_BOOL) bound(node, 0, 1);
}

void cpg_resolve_leaf(cpg_array *node, cpg_dtype dtype) {
  set_type(node, dtype, 0);
  if (node->kind == CPG_NODE_IOTA) bound(node, 0, (double)node->count - 1);
  if (node->kind != CPG_NODE_CONSTANT) return;
  const cpg_c128 z = cpg_cast_scalar(&node->value, dtype, CPG_COMPLEX128).widest;
  if (!isnan(z.re) && !isnan(z.im)) node->facts |= CPG_FACT_NO_NAN;
  if (z.im != 0) node->facts |= CPG_FACT_IMAGINARY;
  if (cpg_is_complex(dtype)) return;
  if (!(z.re < 0)) node->facts |= CPG_FACT_NON_NEGATIVE;
  if (!(fabs(z.re) > 1)) node->facts |= CPG_FACT_UNIT;
  if (isfinite(z.re) && z.re == trunc(z.re)) {
    node->facts |= CPG_FACT_WHOLE;
    bound(node, z.re, z.re);
  }
}

/* For a node whose elements are among those of `source`. */
static void inherit(cpg_array *node, cpg_dtype dtype, const cpg_array *source) {
  set_type(node, dtype, source->facts & VALUE_FACTS);
  if (source->flags & CPG_BOUNDED) bound(node, (double)source->lowest, (double)source->highest);
}

void cpg_merge_knowledge(cpg_array *node, const cpg_array *other) {
  node->facts &= other->facts & VALUE_FACTS;
  node->flags &= ~(unsigned)(CPG_SURVEYED | CPG_MULTIPLE);
  if (!(other->flags & CPG_BOUNDED)) node->flags &= ~(unsigned)CPG_BOUNDED;
  node->lowest = cpg_least(node->lowest, other->lowest);
  node->highest = cpg_greatest(node->highest, other->highest);
}

static cpg_status resolve_either(cpg_array *node, const cpg_array *a, const cpg_array *b) {
  if (cpg_real_dtype(a->dtype) != cpg_real_dtype(b->dtype))
    return CPG_FAIL(CPG_ERROR_TYPE, "cannot mix %s with %s", cpg_dtype_name(a->dtype),
                    cpg_dtype_name(b->dtype));
  inherit(node, cpg_is_complex(a->dtype) ? a->dtype : b->dtype, a);
  cpg_merge_knowledge(node, b);
  return CPG_OK;
}

static void describe_operands(const cpg_array *node, cpg_operand *operands) {
  for (int k = 0; k < node->input_count; k++) {
    const cpg_array *x = cpg_input(node, k);
    const void *constant = cpg_is_plain_constant(x) ? &x->value : NULL;
    operands[k] = (cpg_operand){x->dtype, x->facts, constant, x->count, x, cpg_conjugated(x)};
  }
}

/* Index arithmetic stays provably in range. */
static void bound_arithmetic(cpg_array *node) {
  if (node->input_count < 2) return;
  const cpg_array *a = cpg_input(node, 0), *b = cpg_input(node, 1);
  if (!(a->flags & b->flags & CPG_BOUNDED)) return;
  const double a0 = (double)a->lowest, a1 = (double)a->highest;
  const double b0 = (double)b->lowest, b1 = (double)b->highest;
  if (node->dtype == CPG_FLOAT32 && !holds(CPG_FLOAT32, fmin(a0, b0), fmax(a1, b1))) return;
  switch (node->map.operation) {
  case CPG_OP_plus:
  case CPG_OP_wrap_plus: bound(node, a0 + b0, a1 + b1); break;
  case CPG_OP_minus:
  case CPG_OP_wrap_minus: bound(node, a0 - b1, a1 - b0); break;
  case CPG_OP_times:
  case CPG_OP_wrap_times:
    if (a0 >= 0 && b0 >= 0) bound(node, a0 * b0, a1 * b1);
    break;
  default: break;
  }
}

/* A loop asks the rules the same few questions again and again. This is all that they see of real
 * operands. */
typedef struct {
  const cpg_rules *rules;
  uint64_t operation;
  struct {
    uint64_t kind, count, value;
  } operands[2];
} question;

typedef struct {
  question asked;
  cpg_typing typing;
} answer;

/* Where the answer is kept, or NULL if it is not to be. */
static answer *pose(const cpg_array *node, question *asked) {
  enum { BITS = 8 };
  static answer answers[1 << BITS];
  const cpg_array *both[] = {cpg_input(node, 0), cpg_input(node, node->input_count - 1)};
  asked->rules = node->map.rules;
  asked->operation = node->map.operation | (uint64_t)(both[0] == both[1]) << 16 |
                     (uint64_t)(node->flags & CPG_LEFT_DOMAIN) << 20;
  uint64_t hash = asked->operation;
  for (int k = 0; k < 2; k++) {
    const cpg_array *x = both[k];
    if (x->dtype == CPG_COMPLEX64 || x->dtype == CPG_COMPLEX128) return NULL;
    const bool is_known = cpg_is_plain_constant(x);
    asked->operands[k].kind = x->dtype | (uint64_t)is_known << 7 | (uint64_t)x->facts << 8;
    asked->operands[k].count = (uint64_t)x->count;
    asked->operands[k].value = is_known ? (uint64_t)x->value.words[0].i64 : 0;
    hash = (hash ^ asked->operands[k].kind << 24 ^ asked->operands[k].value) * 0x9e3779b97f4a7c15U;
    hash ^= hash >> 32;
  }
  return &answers[hash % (1 << BITS)];
}

static bool are_same(const question *a, const question *b) {
  uint64_t differences = (a->rules != b->rules) | (a->operation ^ b->operation);
  for (int k = 0; k < 2; k++)
    differences |= (a->operands[k].kind ^ b->operands[k].kind) |
                   (a->operands[k].count ^ b->operands[k].count) |
                   (a->operands[k].value ^ b->operands[k].value);
  return differences == 0;
}

static cpg_status take_typing(cpg_array *node, const cpg_typing *typing) {
  node->map.typing = *typing;
  set_type(node, typing->dtype, typing->facts);
  bound_arithmetic(node);
  return CPG_OK;
}

static cpg_status resolve_map(cpg_array *node) {
  question asked;
  answer *kept = pose(node, &asked);
  if (kept && are_same(&kept->asked, &asked)) return take_typing(node, &kept->typing);
  const cpg_rules *rules = node->map.rules;
  cpg_operand operands[2];
  describe_operands(node, operands);
  const unsigned needs = rules->needs(node->map.operation, operands);
  for (int k = 0; needs && k < node->input_count; k++) {
    cpg_array *x = cpg_input(node, k);
    if (needs & CPG_NEEDS_NO_NAN) CPG_TRY(cpg_refuse_nan(x));
    if ((needs & CPG_NEEDS_SETTLING) || ((needs & CPG_NEEDS_NARROWING) && cpg_is_complex(x->dtype)))
      CPG_TRY(cpg_narrow(x));
  }
  /* Settling one operand may have made the other complex, or stale. */
  for (int k = 0; (needs & CPG_NEEDS_NARROWING) && k < node->input_count; k++) {
    cpg_array *x = cpg_input(node, k);
    if (cpg_is_complex(x->dtype)) CPG_TRY(cpg_narrow(x));
  }
  if (needs) describe_operands(node, operands);

  cpg_typing typing = {0};
  CPG_TRY(rules->type(node->map.operation, operands, node->flags & CPG_LEFT_DOMAIN, &typing));
  for (int k = 0; typing.presumes_complex && k < node->input_count; k++) {
    cpg_array *x = cpg_input(node, k);
    if (!cpg_may_narrow(x) || (x->kind != CPG_NODE_CONSTANT && !(x->flags & CPG_DOUBTED))) continue;
    CPG_TRY(cpg_narrow(x));
    return resolve_map(node);
  }
  if (kept && !needs) *kept = (answer){asked, typing};
  return take_typing(node, &typing);
}

static cpg_status resolve_cast(cpg_array *node) {
  cpg_array *x = cpg_input(node, 0);
  if (cpg_is_floating(node->cast)) {
    const bool complex = cpg_is_complex(x->dtype);
    inherit(node, complex ? cpg_complex_dtype(node->cast) : node->cast, x);
    /* A large whole double becomes an infinite single. */
    if (cpg_is_floating(x->dtype) && !(node->flags & CPG_BOUNDED))
      node->facts &= ~(unsigned)CPG_FACT_WHOLE;
    if (node->flags & CPG_KEEPS_COMPLEX) node->facts |= CPG_FACT_COMPLEX;
    return CPG_OK;
  }
  CPG_TRY(cpg_narrow(x));
  if (cpg_is_complex(x->dtype))
    return CPG_FAIL(CPG_ERROR_TYPE, "cannot convert complex values to %s",
                    cpg_dtype_name(node->cast));
  if (node->cast == CPG_BOOL) CPG_TRY(cpg_refuse_nan(x));
  inherit(node, node->cast, x);
  return CPG_OK;
}

static cpg_status resolve_reduction(cpg_array *node) {
  cpg_array *x = cpg_input(node, 0);
  const cpg_reduction reduction = cpg_plain_reduction(node->reduction);
  const bool by_octave = reduction == node->reduction;
  if (reduction == CPG_SUM || reduction == CPG_PRODUCT) {
    set_type(node, x->dtype, by_octave ? x->facts & CPG_FACT_NON_NEGATIVE : 0);
    return CPG_OK;
  }
  if (by_octave && cpg_is_complex(x->dtype)) CPG_TRY(cpg_narrow(x));
  if (reduction == CPG_ARGMIN || reduction == CPG_ARGMAX) {
    set_type(node, CPG_INT64, 0);
    bound(node, 0, (double)node->layout.length - 1);
  } else {
    inherit(node, x->dtype, x);
  }
  return CPG_OK;
}

/* The input whose every element is among those of `node`, or NULL. */
static const cpg_array *whole_input(const cpg_array *node) {
  if (node->kind == CPG_NODE_UPDATE) return cpg_input(node, 1);
  return node->flags & CPG_COVERS ? cpg_input(node, 0) : NULL;
}

static cpg_status resolve_call(cpg_array *node) {
  if (node->depth > 0) CPG_TRY(cpg_type_result(node, &node->dtype));
  set_type(node, node->dtype, 0);
  return CPG_OK;
}

static cpg_status resolve_type(cpg_array *node) {
  switch (node->kind) {
  case CPG_NODE_CALL: return resolve_call(node);
  case CPG_NODE_MAP: return resolve_map(node);
  case CPG_NODE_CAST: return resolve_cast(node);
  case CPG_NODE_SELECT: return resolve_either(node, cpg_input(node, 1), cpg_input(node, 2));
  case CPG_NODE_UPDATE:
  case CPG_NODE_WRITE: return resolve_either(node, cpg_input(node, 0), cpg_input(node, 1));
  case CPG_NODE_PRODUCT:
  case CPG_NODE_SPARSE_PRODUCT:
  case CPG_NODE_REDUCE:
    if (node->input_count == 1) return resolve_reduction(node);
    set_type(node, cpg_input(node, node->input_count - 1)->dtype, 0);
    return CPG_OK;
  default: inherit(node, cpg_input(node, 0)->dtype, cpg_input(node, 0)); return CPG_OK;
  }
}

cpg_status cpg_resolve(cpg_array *node) {
  CPG_TRY(resolve_type(node));
  node->flags &= ~(unsigned)DERIVED_FLAGS;
  node->depth = 0;
  node->free_of_calls = node->kind == CPG_NODE_CALL ? 0 : cpg_call_epoch;
  for (int k = 0; k < node->input_count; k++) {
    const cpg_array *x = cpg_input(node, k);
    node->flags |= x->flags & (CPG_SPECULATIVE | CPG_HAS_REDUCTION);
    if (cpg_may_need_calls(x)) node->free_of_calls = 0;
    if (x->depth >= node->depth) node->depth = x->depth + 1;
    if (cpg_presumes(node) && cpg_may_narrow(x)) node->flags |= CPG_SPECULATIVE;
    if (x == whole_input(node)) node->facts |= x->facts & CPG_FACT_IMAGINARY;
  }
  if (node->kind == CPG_NODE_REDUCE) node->flags |= CPG_HAS_REDUCTION;
  if (node->kind == CPG_NODE_CALL) node->flags &= ~(unsigned)CPG_HAS_REDUCTION;
  if (node->kind == CPG_NODE_MAP && node->map.typing.outside_domain) node->flags |= CPG_SPECULATIVE;
  return CPG_OK;
}
