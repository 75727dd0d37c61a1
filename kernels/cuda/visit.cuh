/* Computes POINTS outputs, `apart` from each other. It reads all of them before it writes any, and
 * in place of one past the end it computes the first again, so that loads need no branch. */
STEP visit(const cpg_word *w, offset first, int apart, offset end) {
  point points[POINTS];
#pragma unroll
  for (int k = 0; k < POINTS; k++)
    fetch(w, points[k], first + k * apart < end ? first + k * apart : first, 0);
#pragma unroll
  for (int k = 0; k < POINTS; k++) compute(w, points[k]);
#pragma unroll
  for (int k = 0; k < POINTS; k++)
    if (first + k * apart < end) commit(w, points[k]);
}
