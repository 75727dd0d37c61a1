/* The rules of eigenvalues and singular values. Those of values alone need the vectors too.
 *
 * Vectors have no derivative where their values are equal, and give Inf or NaN there unless they
 * are unused. What a library is free to choose, such as the phase of a complex vector, is refused
 * if the result depends on it. */
#include "rules.h"
#include "steps.h"

enum { VALUES, RIGHT, LEFT, RESULTS };

/* `excess` would be zero but for rounding, beside the gradient `g` that it was made from. Waits. */
static void refuse_excess(cpg_scope *s, const cpg_backward *b, cpg_array *excess, cpg_array *g,
                          const char *how) {
  const cpg_bracket bracket = cpg_begin_rule();
  cpg_scope in = cpg_open_inside(s);
  cpg_array *size = cpg_in_reduce_all(&in, CPG_MAX, cpg_in_unary(&in, CPG_OP_abs, g));
  cpg_array *mask = CPG_IN_EXPRESSION(&in, "abs(e) > s / 1000", "es", excess, size);
  if (cpg_in_holds_anywhere(s, cpg_in_result_of(s, &in, mask))) cpg_in_refuse(s, b, how);
  cpg_end_looking(bracket);
}

/* `x` over the differences of the values, and zero on the diagonal. */
static cpg_array *over_gaps(cpg_scope *s, cpg_array *x, cpg_array *values, cpg_array *used) {
  return CPG_IN_EXPRESSION(s, "x / if(d | w' == conj(w) & u == 0, inf, w' - conj(w))", "xwud", x,
                           values, used, cpg_in_side(s, CPG_OP_eq, x));
}

/* The parameter tells whether the matrix was Hermitian. Each vector has length 1. */
static void pull_eig(cpg_scope *s, const cpg_backward *b) {
  const bool is_hermitian = *(const bool *)b->parameters;
  cpg_array *v = b->out[RIGHT], *g = b->given[VALUES], *x = NULL;
  if (b->given[LEFT])
    cpg_in_refuse(s, b, "through the left vectors of a matrix that is not Hermitian");
  if (g && is_hermitian) g = cpg_in_unary(s, CPG_OP_real, g);
  if (b->given[RIGHT]) {
    cpg_array *k = CPG_IN_EXPRESSION(s, "v' @ h", "vh", v, b->given[RIGHT]);
    if (cpg_has_parts(v))
      refuse_excess(s, b, CPG_IN_EXPRESSION(s, "diag(imag(k))", "k", k), b->given[RIGHT],
                    "for a result that depends on the phase of a complex vector");
    if (!is_hermitian) k = CPG_IN_EXPRESSION(s, "k - v' @ (v @ diag(real(k)))", "kv", k, v);
    x = CPG_IN_EXPRESSION(s, "x @ v'", "xv", over_gaps(s, k, b->out[VALUES], k), v);
  }
  if (g) x = CPG_IN_EXPRESSION(s, x ? "x + g * v'" : "g * v'", "xgv", x, g, v);
  b->gradients[0] = CPG_IN_EXPRESSION(s, is_hermitian ? "v @ x" : "solve(v', x)", "vx", v, x);
}

cpg_spectrum cpg_in_taped_eig(cpg_scope *s, cpg_array *a, cpg_eig_options options) {
  CPG_DERIVATIVE(rule, "eig", sizeof(bool), pull_eig,
                 CPG_SAVES_RESULT(VALUES) | CPG_SAVES_RESULT(RIGHT), .may_refuse = true);
  const cpg_bracket bracket = cpg_begin_rule();
  const cpg_spectrum f =
      cpg_in_eig(s, a, (cpg_eig_options){true, options.left, options.unbalanced});
  const bool is_hermitian = f.left == f.right;
  cpg_array *r[RESULTS] = {f.values, f.right, is_hermitian ? NULL : f.left};
  cpg_in_end_rule(s, bracket, &rule, &is_hermitian, RESULTS, r, 1, &a);
  if (!options.right) return (cpg_spectrum){r[VALUES], NULL, NULL};
  return (cpg_spectrum){r[VALUES], r[is_hermitian ? RIGHT : LEFT], r[RIGHT]};
}

/* One side's economy vectors, the gradient by them, and that in their own terms. */
typedef struct {
  cpg_array *vectors, *given, *inner;
} side;

/* The vectors past the last value span what the others leave, in any way. */
static side side_of(cpg_scope *s, const cpg_backward *b, int k, int64_t count) {
  const int64_t rows = cpg_dim(b->out[k], 0), extra = cpg_dim(b->out[k], 1) - count;
  cpg_array *u = cpg_in_corner(s, b->out[k], rows, count);
  if (!b->given[k])
    return (side){u, NULL, cpg_in_zeros_for(s, u, cpg_paged_shape(u, count, count))};
  cpg_array *g = cpg_in_corner(s, b->given[k], rows, count);
  if (extra > 0) {
    cpg_array *more = cpg_in_part(s, b->out[k], 1, count, extra);
    cpg_array *h = cpg_in_part(s, b->given[k], 1, count, extra);
    cpg_array *turn = CPG_IN_EXPRESSION(s, "m' @ h", "mh", more, h);
    refuse_excess(s, b, CPG_IN_EXPRESSION(s, "t - t'", "t", turn), b->given[k],
                  "for a result that depends on the choice of the vectors past the last value");
    g = CPG_IN_EXPRESSION(s, "g - m @ (h' @ u)", "gmhu", g, more, h, u);
  }
  return (side){u, g, CPG_IN_EXPRESSION(s, "u' @ g", "ug", u, g)};
}

/* The part of the gradient that is outside the span of the vectors, over the values; or NULL. */
static cpg_array *outside(cpg_scope *s, side own, cpg_array *values) {
  if (!own.given || cpg_dim(own.vectors, 0) == cpg_dim(own.vectors, 1)) return NULL;
  return CPG_IN_EXPRESSION(s, "over(g - u @ k, w')", "gukw", own.given, own.vectors, own.inner,
                           values);
}

static void pull_svd(cpg_scope *s, const cpg_backward *b) {
  if (cpg_input_is_empty(b, 0)) return;
  cpg_array *w = b->out[VALUES], *g = cpg_in_unary(s, CPG_OP_real, cpg_in_given(s, b, VALUES));
  const side left = side_of(s, b, LEFT, cpg_dim(w, 0)), right = side_of(s, b, RIGHT, cpg_dim(w, 0));
  cpg_array *u = left.vectors, *v = right.vectors;
  if (!left.given && !right.given) {
    b->gradients[0] = CPG_IN_EXPRESSION(s, "(u * g') @ v'", "ugv", u, g, v);
    return;
  }
  cpg_array *sum = cpg_in_binary(s, CPG_OP_plus, left.inner, right.inner);
  cpg_array *difference = cpg_in_binary(s, CPG_OP_minus, left.inner, right.inner);
  cpg_array *used = CPG_IN_EXPRESSION(s, "abs(p) + abs(q)", "pq", left.inner, right.inner);
  if (cpg_has_parts(u)) {
    cpg_array *all = cpg_in_joined(s, 0, left.given ? left.given : right.given,
                                   right.given ? right.given : left.given);
    refuse_excess(s, b, CPG_IN_EXPRESSION(s, "diag(imag(k))", "k", sum), all,
                  "for a result that depends on the phase of a complex vector");
  }
  cpg_array *x = over_gaps(s, CPG_IN_EXPRESSION(s, "k - k'", "k", sum), w, used);
  x = CPG_IN_EXPRESSION(s, "u @ ((x + over(d - d', w + w')) / 2) + u * g'", "uxdwg", u, x,
                        difference, w, g);
  cpg_array *past_left = outside(s, left, w), *past_right = outside(s, right, w);
  x = CPG_IN_EXPRESSION(s, past_left ? "(x + p) @ v'" : "x @ v'", "xpv", x, past_left, v);
  b->gradients[0] = past_right ? CPG_IN_EXPRESSION(s, "x + u @ p'", "xup", x, u, past_right) : x;
}

cpg_spectrum cpg_in_taped_svd(cpg_scope *s, cpg_array *a, cpg_vectors vectors) {
  CPG_DERIVATIVE(rule, "svd", 0, pull_svd, CPG_SAVES_RESULTS, .may_refuse = true);
  const cpg_bracket bracket = cpg_begin_rule();
  const cpg_spectrum f =
      cpg_in_svd(s, a, vectors == CPG_NO_VECTORS ? CPG_ECONOMY_VECTORS : vectors);
  cpg_array *r[RESULTS] = {f.values, f.right, f.left};
  cpg_in_end_rule(s, bracket, &rule, NULL, RESULTS, r, 1, &a);
  return (cpg_spectrum){r[VALUES], r[LEFT], r[RIGHT]};
}
