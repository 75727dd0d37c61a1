/* Integer functions as NumPy has them: results wrap, and a zero divisor gives 0. */

CPG_FUNCTION T F(wrap_uminus)(T x) { return F(wrap_minus)(0, x); }
CPG_FUNCTION T F(wrap_abs)(T x) { return (T)F(magnitude)(x); }
CPG_FUNCTION T F(wrap_square)(T x) { return F(wrap_times)(x, x); }
CPG_FUNCTION T F(whole_reciprocal)(T x) { return F(magnitude)(x) == 1 ? x : 0; }
CPG_FUNCTION T F(bitnot)(T x) { return (T)~x; }
CPG_FUNCTION T F(wrap_like)(cpg_i64 x, T like) { return (T)((void)like, x); }

CPG_FUNCTION T F(wrap_power)(T a, T b) {
  T power = 1;
  for (U rest = F(magnitude)(b); rest; rest /= 2) {
    if (rest % 2) power = F(wrap_times)(power, a);
    a = F(wrap_square)(a);
  }
  return power;
}

CPG_FUNCTION T F(floor_remainder)(T a, T b) { return (T)(b == 0 ? 0 : F(mod)(a, b)); }

CPG_FUNCTION T F(floor_quotient)(T a, T b) {
  if (b == 0) return 0;
  if (SIGNED && b == (T)-1) return F(wrap_uminus)(a);
  return (T)(a / b - (a % b != 0 && F(below_zero)(a) != F(below_zero)(b)));
}

/* A negative count is a very large one. */
CPG_FUNCTION T F(shift_left)(T a, T b) { return (T)((U)b < BITS ? (U)a << b : 0); }
CPG_FUNCTION T F(shift_right)(T a, T b) {
  return (T)((U)b < BITS ? (T)(a >> b) : (T)(0 - F(below_zero)(a)));
}
