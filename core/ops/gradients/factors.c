/* The rules of Cholesky's factorisation, LU and QR. */
#include "rules.h"
#include "steps.h"

/* All of the gradient goes to the triangle that was read. After a failure the factor is that of a
 * leading minor. */
static void pull_cholesky(cpg_scope *s, const cpg_backward *b) {
  const bool upper = *(const bool *)b->parameters;
  const cpg_shape shape = cpg_input_shape(b, 0);
  cpg_array *r = b->out[0], *g = b->given[0];
  if (cpg_count(r) == 0) return;
  if (!upper) r = cpg_in_transpose(s, r, true), g = cpg_in_transpose(s, g, true);
  cpg_array *x = CPG_IN_EXPRESSION(s, "g @ r'", "gr", g, r);
  x = CPG_IN_EXPRESSION(s, "by_upper(r, by_upper(r, triu(x) - diag(x) / 2)')", "rx", r, x);
  x = CPG_IN_EXPRESSION(s, "triu(x + x') - diag(real(x))", "x", x);
  b->gradients[0] =
      cpg_in_corner(s, upper ? x : cpg_in_transpose(s, x, true), shape.dims[0], shape.dims[1]);
}

const cpg_derivative cpg_cholesky_derivative = {"chol", sizeof(bool), pull_cholesky,
                                                .saves = CPG_SAVES_RESULT(0)};

/* The results are the packed factors, and the row of theirs that each row of the matrix became.
 * What lies past the leading square is a solution with one of its triangles. */
static void pull_lu(cpg_scope *s, const cpg_backward *b) {
  cpg_array *packed = b->out[0], *given = b->given[0], *rest = NULL;
  const int64_t rows = cpg_dim(packed, 0), columns = cpg_dim(packed, 1);
  const int64_t n = cpg_least(rows, columns), extra = cpg_greatest(rows, columns) - n;
  const int axis = rows < columns;
  cpg_array *p = cpg_in_corner(s, packed, n, n), *g = cpg_in_corner(s, given, n, n);
  if (extra > 0) {
    cpg_array *more = cpg_in_part(s, packed, axis, n, extra);
    rest = cpg_in_part(s, given, axis, n, extra);
    rest = CPG_IN_EXPRESSION(s, axis ? "by_unit_upper(p', h)" : "by_upper(p, h')'", "ph", p, rest);
    g = CPG_IN_EXPRESSION(s, axis ? "g - below(h @ m')" : "g - triu(m' @ h)", "ghm", g, rest, more);
  }
  g = CPG_IN_EXPRESSION(s, "below(g + below(p)' @ below(g)) + triu(triu(g) @ triu(p)')", "pg", p,
                        g);
  g = CPG_IN_EXPRESSION(s, "by_unit_upper(p', by_upper(p, g')')", "pg", p, g);
  if (rest) g = cpg_in_joined(s, axis, g, rest);
  const cpg_shape shape = cpg_shape_of(packed);
  cpg_array *places = cpg_in_linear_indices(s, CPG_IN(s, cpg_broadcast, b->out[1], &shape),
                                            cpg_lines_along(packed, 0));
  b->gradients[0] = cpg_in_take(s, cpg_in_flatten(s, g), 0, places);
}

cpg_lu cpg_in_taped_lu(cpg_scope *s, cpg_array *a) {
  CPG_DERIVATIVE(rule, "lu", 0, pull_lu, CPG_SAVES_RESULTS);
  const cpg_bracket bracket = cpg_begin_rule();
  cpg_lu lu = cpg_in_lu(s, a);
  cpg_array *results[] = {lu.packed, lu.targets};
  cpg_in_end_rule(s, bracket, &rule, NULL, 2, results, 1, &a);
  lu.packed = results[0];
  return lu;
}

/* For economy factors `f`, and the gradients by them in `g`. */
static cpg_array *through_qr(cpg_scope *s, cpg_qr f, cpg_qr g) {
  const int64_t n = cpg_dim(f.r, 0), extra = cpg_dim(f.r, 1) - n;
  cpg_array *rest = NULL;
  if (extra > 0) {
    cpg_array *more = cpg_in_part(s, f.r, 1, n, extra), *h = cpg_in_part(s, g.r, 1, n, extra);
    g.q = CPG_IN_EXPRESSION(s, "g + q @ (m @ h')", "gqmh", g.q, f.q, more, h);
    rest = cpg_in_product(s, f.q, h);
    f.r = cpg_in_corner(s, f.r, n, n);
    g.r = cpg_in_corner(s, g.r, n, n);
  }
  cpg_array *m = CPG_IN_EXPRESSION(s, "triu(h @ r' - q' @ g)", "qrgh", f.q, f.r, g.q, g.r);
  cpg_array *x = CPG_IN_EXPRESSION(s, "by_upper(r, (g + q @ (m + m' - diag(real(m))))')'", "qrgm",
                                   f.q, f.r, g.q, m);
  return rest ? cpg_in_joined(s, 1, x, rest) : x;
}

/* The gradient by the first `n` columns of a square Q. Reflections make the others a function of
 * those: with W = Q(:,1:n) - I, they are I + W * (W(n+1:end,:) / W(1:n,:))'. */
static cpg_array *by_first_columns(cpg_scope *s, cpg_array *q, cpg_array *g, int64_t n) {
  const int64_t rows = cpg_dim(q, 0);
  cpg_array *w = cpg_in_corner(s, q, rows, n), *h = cpg_in_part(s, g, 1, n, rows - n);
  w = cpg_in_binary(s, CPG_OP_minus, w, cpg_in_identity(s, rows, n, q));
  cpg_array *top = cpg_in_corner(s, w, n, n), *bottom = cpg_in_part(s, w, 0, n, rows - n);
  cpg_array *z = CPG_IN_EXPRESSION(s, "solve(t', b')'", "tb", top, bottom);
  cpg_array *lower = CPG_IN_EXPRESSION(s, "solve(t, w' @ h)'", "twh", top, w, h);
  cpg_array *both = cpg_in_joined(s, 0, CPG_IN_EXPRESSION(s, "-z' @ l", "zl", z, lower), lower);
  return CPG_IN_EXPRESSION(s, "g + h @ z + b", "ghzb", cpg_in_corner(s, g, rows, n), h, z, both);
}

static void pull_qr(cpg_scope *s, const cpg_backward *b) {
  if (cpg_input_is_empty(b, 0)) return;
  cpg_array *q = b->out[0], *r = b->out[1], *g = cpg_in_given(s, b, 0);
  const int64_t rows = cpg_dim(q, 0), columns = cpg_dim(r, 1), n = cpg_least(rows, columns);
  g = b->given[0] && cpg_dim(q, 1) > n ? by_first_columns(s, q, g, n)
                                       : cpg_in_corner(s, g, rows, n);
  const cpg_qr economy = {cpg_in_corner(s, q, rows, n), cpg_in_corner(s, r, n, columns)};
  b->gradients[0] =
      through_qr(s, economy, (cpg_qr){g, cpg_in_corner(s, cpg_in_given(s, b, 1), n, columns)});
}

static void pull_packed_qr(cpg_scope *s, const cpg_backward *b) {
  cpg_array *a = b->in[0], *g = b->given[1];
  if (cpg_count(a) == 0) return;
  if (cpg_in_holds_anywhere(s, CPG_IN_EXPRESSION(s, "ne(below(g), 0)", "g", g)))
    cpg_in_refuse(s, b, "through what one output has below its diagonal");
  const cpg_qr f = cpg_in_qr(s, a, CPG_ECONOMY_VECTORS);
  cpg_array *none = cpg_in_zeros_for(s, a, cpg_shape_of(f.q));
  b->gradients[0] =
      through_qr(s, f, (cpg_qr){none, cpg_in_corner(s, g, cpg_dim(f.r, 0), cpg_dim(f.r, 1))});
}

cpg_qr cpg_in_taped_qr(cpg_scope *s, cpg_array *a, cpg_vectors vectors) {
  CPG_DERIVATIVE(rule, "qr", 0, pull_qr, CPG_SAVES_RESULTS);
  CPG_DERIVATIVE(packed, "qr", 0, pull_packed_qr, CPG_SAVES_INPUT(0), .may_refuse = true);
  const bool has_q = vectors != CPG_NO_VECTORS;
  const cpg_bracket bracket = cpg_begin_rule();
  const cpg_qr f = cpg_in_qr(s, a, vectors);
  cpg_array *results[] = {has_q ? f.q : NULL, f.r};
  cpg_in_end_rule(s, bracket, has_q ? &rule : &packed, NULL, 2, results, 1, &a);
  return (cpg_qr){has_q ? results[0] : f.q, results[1]};
}
