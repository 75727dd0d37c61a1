/* The elementwise functions of cupyx.scipy.special. */
#include "cpgpu/toolboxes/formulas.h"
#include "mex/numpy.h"

/* Of a host scalar, `array` is NULL and `dtype` that of the Python number. */
typedef struct {
  cpg_array *array;
  cpg_dtype dtype;
} operand;

static bool is_whole_type(cpg_dtype dtype) { return !cpg_is_floating(dtype); }

static int rank_of_kind(cpg_dtype dtype) {
  return (dtype != CPG_BOOL) + cpg_is_floating(dtype) + cpg_is_complex(dtype);
}

static bool is_real_operand(const cpg_formula_traits *traits, int k) {
  return !traits->takes_complex || (traits->has_order && k == 0);
}

static bool is_single_array(const cpg_formula_traits *traits, const operand *given) {
  const cpg_dtype dtype = given[0].dtype;
  for (int k = 0; k < traits->operands; k++)
    if (!given[k].array || given[k].dtype != dtype) return false;
  return dtype == CPG_COMPLEX64 || (dtype == CPG_FLOAT32 && traits->takes_real);
}

/* A host scalar gives way only if some array is of its kind, or a higher one. */
static bool fits_single(const cpg_formula_traits *traits, const operand *given) {
  int of_arrays = -1, of_scalars = -1;
  bool counts = traits->promotion == CPG_PROMOTION_COUNTED;
  for (int k = 0; k < traits->operands; k++) {
    const cpg_dtype dtype = given[k].dtype;
    const int kind = rank_of_kind(cpg_real_dtype(dtype));
    int *highest = given[k].array ? &of_arrays : &of_scalars;
    if (kind > *highest) *highest = kind;
    if (given[k].array && cpg_promote(dtype, CPG_COMPLEX64) != CPG_COMPLEX64) return false;
    counts &= k == traits->operands - 1 || is_whole_type(dtype);
  }
  return !counts && of_scalars <= (of_arrays < 0 ? 0 : of_arrays);
}

/* `named_at` is the place of the keyword "dtype", or -1. */
static cpg_dtype result_type(cpg_call *call, const cpg_formula_traits *traits, const operand *given,
                             int named_at) {
  bool has_parts = !traits->takes_real;
  for (int k = 0; k < traits->operands; k++) {
    if (!cpg_is_complex(given[k].dtype)) continue;
    has_parts = true;
    if (is_real_operand(traits, k)) cpg_refuse(call, "argument %d must be real", k + 1);
  }
  const bool single =
      (traits->promotion == CPG_PROMOTION_WIDE ? is_single_array : fits_single)(traits, given);
  cpg_dtype dtype = single ? CPG_FLOAT32 : CPG_FLOAT64;
  if (has_parts) dtype = cpg_complex_dtype(dtype);
  if (named_at >= 0 && cpg_read_dtype(call, named_at, &dtype) &&
      (is_whole_type(dtype) || dtype == CPG_FLOAT16 ||
       (cpg_is_complex(dtype) ? !traits->takes_complex : has_parts)))
    cpg_refuse(call, "the result cannot be %s", cpg_dtype_name(dtype));
  return dtype;
}

/* Returns `count` neighbouring formulas, or as many as are wanted. `places` has the arguments of
 * their operands. */
static void apply(cpg_call *call, cpg_formula first, int count, const int *places, int named_at) {
  cpg_scope *s = &call->scope;
  const cpg_formula_traits *traits = cpg_traits_of(first);
  operand given[CPG_MOST_FORMULA_OPERANDS] = {{NULL, CPG_BOOL}};
  cpg_shape shape = {0};
  for (int k = 0; k < traits->operands; k++) {
    if (cpg_is_weak(call, places[k], &given[k].dtype)) continue;
    given[k].array = cpg_numpy_operand(call, places[k]);
    if (!given[k].array) return;
    given[k].dtype = cpg_dtype_of(given[k].array);
    const cpg_shape own = cpg_shape_of(given[k].array);
    if (!cpg_check(call, cpg_numpy_broadcast_shapes(&shape, &own, &shape))) return;
  }
  const cpg_dtype dtype = result_type(call, traits, given, named_at);
  cpg_array *operands[CPG_MOST_FORMULA_OPERANDS] = {NULL};
  for (int k = 0; k < traits->operands && cpg_going(call); k++) {
    const cpg_dtype own = is_real_operand(traits, k) ? cpg_real_dtype(dtype) : dtype;
    cpg_array *x = given[k].array ? CPG_IN(s, cpg_numpy_cast, given[k].array, own)
                                  : cpg_weak_argument(call, places[k], own);
    operands[k] = x && cpg_rank(x) > 0 ? CPG_IN(s, cpg_lift, x, shape.rank) : x;
  }
  for (int k = 0; k < count && (k == 0 || k < call->wanted); k++)
    cpg_return_numpy(call, cpg_in_formula(s, first + k, operands));
}

static void run_several(cpg_call *call, int count) {
  static const char *const keywords[] = {"dtype", NULL};
  const int operands = cpg_traits_of(call->datum)->operands;
  int named_at = -1;
  if (cpg_find_keywords(call, operands, keywords, &named_at))
    apply(call, call->datum, count, (const int[]){0, 1, 2}, named_at);
}

static void run_one(cpg_call *call) { run_several(call, 1); }
static void run_two(cpg_call *call) { run_several(call, 2); }
static void run_four(cpg_call *call) { run_several(call, 4); }

static void run_zeta(cpg_call *call) {
  static const char *const keywords[] = {"q", NULL};
  int places[CPG_MOST_FORMULA_OPERANDS] = {0};
  if (cpg_find_keywords(call, 1, keywords, &places[1]))
    apply(call, places[1] < 0 ? CPG_FORMULA_riemann_zeta : CPG_FORMULA_hurwitz_zeta, 1, places, -1);
}

#define ROW(name, run, formula)                                                                    \
  {"cupyx.scipy.special." #name, run, CPG_FORMULA_##formula, CPG_NUMPY},
#define FUNCTION(name, ...) ROW(name, run_one, name)

/* clang-format off */
const cpg_command cpg_toolboxes_special_commands[] = {
    CPG_SCIPY_FUNCTIONS(FUNCTION)
    ROW(digamma, run_one,  psi)
    ROW(jn,      run_one,  jv)
    ROW(sici,    run_two,  sici_si)
    ROW(shichi,  run_two,  shichi_shi)
    ROW(airy,    run_four, airy_ai)
    ROW(airye,   run_four, airye_ai)
    ROW(ellipj,  run_four, ellipj_sn)
    ROW(zeta,    run_zeta, riemann_zeta)
    {NULL, NULL, 0, CPG_PLAIN}};
/* clang-format on */
