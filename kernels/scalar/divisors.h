/* Greatest common divisors of whole floating-point numbers. Any other operand gives NaN. */

#if BITS == 64
CPG_FUNCTION T F(gcd)(T a, T b) {
  if (!F(iswhole)(a) || !F(iswhole)(b)) return F(nan)();
  while (b != 0) {
    const T rest = fmod(a, b);
    a = b, b = rest;
  }
  return fabs(a);
}

/* Gives `u * first + v * second`, where `u * |a| + v * |b|` is the divisor. */
CPG_FUNCTION T F(euclid)(T a, T b, T first, T second) {
  if (!F(iswhole)(a) || !F(iswhole)(b)) return F(nan)();
  while (b != 0) {
    const T rest = fmod(a, b), next = first - floor(fabs(a / b)) * second;
    a = b, b = rest;
    first = second, second = next;
  }
  return first;
}

CPG_FUNCTION T F(bezout_first)(T a, T b) { return F(euclid)(a, b, 1, 0) * (a < 0 ? -1 : 1); }
CPG_FUNCTION T F(bezout_second)(T a, T b) { return F(euclid)(a, b, 0, 1) * (b < 0 ? -1 : 1); }
#endif

/* Likewise for Gaussian integers, where `u * a + v * b` is the divisor. Each step halves the
 * squared magnitude, so the limit stops only operands too large to be worked on exactly. */
CPG_FUNCTION C Z(euclid)(C a, C b, C first, C second) {
  if (!Z(iswhole)(a) || !Z(iswhole)(b)) return F(complex)(F(nan)(), 0);
  for (int step = 0; step < 4096 && Z(ne)(b, F(complex)(0, 0)); step++) {
    C quotient = Z(floor)(Z(plus)(Z(rdivide)(a, b), F(complex)((T)0.5, (T)0.5)));
    if (step == 0 && Z(abs)(a) < Z(abs)(b)) quotient = F(complex)(0, 0);
    const C rest = Z(minus)(a, Z(times)(quotient, b));
    const C next = Z(minus)(first, Z(times)(quotient, second));
    a = b, b = rest;
    first = second, second = next;
  }
  return first;
}

CPG_FUNCTION C Z(gcd)(C a, C b) { return Z(euclid)(a, b, a, b); }

CPG_FUNCTION C Z(bezout_first)(C a, C b) {
  return Z(euclid)(a, b, F(complex)(1, 0), F(complex)(0, 0));
}

CPG_FUNCTION C Z(bezout_second)(C a, C b) {
  return Z(euclid)(a, b, F(complex)(0, 0), F(complex)(1, 0));
}
