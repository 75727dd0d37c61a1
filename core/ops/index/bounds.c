/* Proving that a computed index is in range, as `min (max (round (x), 1), n)` is whatever `x`
 * holds. A node records bounds only if both are finite, so this follows the steps between. */
#include <math.h>

#include "core/graph/node.h"
#include "places.h"

enum { MOST_STEPS = 8 };

/* The elements but NaN are from `low` to `high`. An infinity counts as whole. */
typedef struct {
  double low, high;
  bool whole, has_nan;
} interval;

static const interval anything = {-INFINITY, INFINITY, false, true};

static interval interval_of(const cpg_array *x, int steps);

static bool is_finite(interval a) { return isfinite(a.low) && isfinite(a.high); }

/* Rounding keeps the order of numbers, and leaves whole ones whole. */
static interval rounded_to(cpg_dtype dtype, interval a) {
  if (dtype == CPG_FLOAT32) a.low = (float)a.low, a.high = (float)a.high;
  return a;
}

static interval either(interval a, interval b) {
  return (interval){fmin(a.low, b.low), fmax(a.high, b.high), a.whole && b.whole,
                    a.has_nan || b.has_nan};
}

static interval negated(interval a) { return (interval){-a.high, -a.low, a.whole, a.has_nan}; }

static interval sum(interval a, interval b) {
  return (interval){fmax(a.low + b.low, -INFINITY), fmin(a.high + b.high, INFINITY),
                    a.whole && b.whole, a.has_nan || b.has_nan || !(is_finite(a) || is_finite(b))};
}

static interval product(interval a, interval b) {
  if (!is_finite(a) || !is_finite(b))
    return (interval){-INFINITY, INFINITY, a.whole && b.whole, true};
  const double ends[] = {a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high};
  return (interval){fmin(fmin(ends[0], ends[1]), fmin(ends[2], ends[3])),
                    fmax(fmax(ends[0], ends[1]), fmax(ends[2], ends[3])), a.whole && b.whole,
                    a.has_nan || b.has_nan};
}

/* A NaN is skipped, which lets the other operand through. */
static interval greater(interval a, interval b) {
  interval c = either(a, b);
  c.low = fmax(a.has_nan ? c.low : a.low, b.has_nan ? c.low : b.low);
  c.has_nan = a.has_nan && b.has_nan;
  return c;
}

/* Only numbers so small that their quotient is not rounded to a whole one. */
static interval modulus(cpg_dtype dtype, interval a, interval b) {
  const double limit = dtype == CPG_FLOAT64 ? 0x1p51 : 0x1p22;
  const bool exact = a.whole && b.whole && a.low > -limit && a.high < limit && b.high < limit;
  return exact && b.low >= 1 ? (interval){0, b.high - 1, true, a.has_nan || b.has_nan} : anything;
}

static interval of_map(const cpg_array *x, int steps) {
  const interval a = rounded_to(x->dtype, interval_of(cpg_input(x, 0), steps));
  const interval b =
      x->input_count > 1 ? rounded_to(x->dtype, interval_of(cpg_input(x, 1), steps)) : a;
  if (cpg_is_integer(x->dtype) && (a.has_nan || b.has_nan)) return anything;
  switch (x->map.operation) {
  case CPG_OP_plus: return sum(a, b);
  case CPG_OP_minus: return sum(a, negated(b));
  case CPG_OP_times: return product(a, b);
  case CPG_OP_max: return greater(a, b);
  case CPG_OP_min: return negated(greater(negated(a), negated(b)));
  case CPG_OP_mod: return modulus(x->dtype, a, b);
  case CPG_OP_floor: return (interval){floor(a.low), floor(a.high), true, a.has_nan};
  case CPG_OP_ceil: return (interval){ceil(a.low), ceil(a.high), true, a.has_nan};
  case CPG_OP_fix: return (interval){trunc(a.low), trunc(a.high), true, a.has_nan};
  case CPG_OP_round: return (interval){round(a.low), round(a.high), true, a.has_nan};
  default: return anything;
  }
}

static interval of_pending(const cpg_array *x, int steps) {
  switch (x->kind) {
  case CPG_NODE_MAP: return x->map.rules == &cpg_numpy_rules ? anything : of_map(x, steps);
  case CPG_NODE_SELECT:
    return either(interval_of(cpg_input(x, 1), steps), interval_of(cpg_input(x, 2), steps));
  case CPG_NODE_CAST:
  case CPG_NODE_VIEW:
  case CPG_NODE_TAKE: return interval_of(cpg_input(x, 0), steps);
  default: return anything;
  }
}

/* An integer type rounds, saturates, and makes 0 of NaN. */
static interval as_integer(cpg_dtype dtype, interval a) {
  const bool is_signed = cpg_dtype_kind(dtype) == CPG_KIND_SIGNED;
  const double past = ldexp(1, 8 * (int)cpg_dtype_size(dtype) - is_signed);
  const double least = is_signed ? -past : 0, most = past - 1;
  if (a.has_nan) a = either(a, (interval){0, 0, true, false});
  return (interval){fmin(fmax(floor(a.low), least), most), fmax(fmin(ceil(a.high), most), least),
                    true, false};
}

static interval interval_of(const cpg_array *x, int steps) {
  if (x->flags & CPG_BOUNDED) return (interval){(double)x->lowest, (double)x->highest, true, false};
  if (cpg_is_complex(x->dtype) || x->dtype == CPG_FLOAT16) return anything;
  if (x->kind == CPG_NODE_CONSTANT && cpg_is_floating(x->dtype)) {
    const double value = cpg_cast_scalar(&x->value, x->dtype, CPG_FLOAT64).widest.re;
    return isnan(value) ? anything : (interval){value, value, false, false};
  }
  interval a = steps > 0 ? of_pending(x, steps - 1) : anything;
  if (cpg_is_integer(x->dtype)) {
    /* Doubles do not hold every integer, so arithmetic on those is not followed. */
    const bool limits =
        x->kind != CPG_NODE_MAP || x->map.operation == CPG_OP_min || x->map.operation == CPG_OP_max;
    return as_integer(x->dtype, limits ? a : anything);
  }
  a = rounded_to(x->dtype, a);
  if (x->facts & CPG_FACT_UNIT) a.low = fmax(a.low, -1), a.high = fmin(a.high, 1);
  if (x->facts & CPG_FACT_NON_NEGATIVE) a.low = fmax(a.low, 0);
  a.whole |= (x->facts & CPG_FACT_WHOLE) != 0;
  a.has_nan &= !(x->facts & CPG_FACT_NO_NAN);
  return a;
}

bool cpg_work_out_bounds(cpg_array *x, int64_t *lowest, int64_t *highest) {
  if (!cpg_is_leaf(x) && !(x->flags & (CPG_BOUNDED | CPG_SPECULATIVE | CPG_STALE))) {
    const interval a = interval_of(x, MOST_STEPS);
    if (a.whole && !a.has_nan && a.low > -0x1p53 && a.high < 0x1p53)
      cpg_declare_bounds(x, (int64_t)a.low, (int64_t)a.high);
  }
  return cpg_known_bounds(x, lowest, highest);
}
