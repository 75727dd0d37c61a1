/* The Bessel, Hankel and Airy functions, with the limits and the special values of Octave's. The
 * parameter is the order, and the options. */

/* Octave's error numbers. */
#define NO_VALUE 1
#define OVERFLOWS 2
#define HALF_LOST 3
#define ALL_LOST 4

/* Octave's Bessel functions end at the exponential of this, a thousand times short of the type. */
CPG_FUNCTION cpg_f64 cpg_bessel_reach(cpg_c128 parameter) {
  return CPG_HAS_OPTION(parameter, SINGLE) ? 79.75 : 700.92;
}

CPG_FUNCTION cpg_f64 cpg_bessel_least(cpg_c128 parameter) {
  return CPG_HAS_OPTION(parameter, SINGLE) ? 2.32e-35 : 3.92e-305;
}

/* Whether Octave would doubt a result, for the size of an argument or order. */
CPG_FUNCTION int cpg_bessel_loss(cpg_f64 size, cpg_c128 parameter) {
  const cpg_f64 most = CPG_HAS_OPTION(parameter, SINGLE) ? 0x1p22 : 0x1p30 - 0.5;
  return size > most ? ALL_LOST : size * size > most ? HALF_LOST : 0;
}

/* Whether Octave adds two functions to reach this negative order. Any error then gives NaN. */
CPG_FUNCTION cpg_b8 cpg_is_reflected(int member, cpg_f64 order) {
  return order < 0 && member <= CPG_MEMBER_I &&
         !cpg_iswhole_f64(member == CPG_MEMBER_Y ? order + 0.5 : order);
}

/* J and I are regular at 0, unless they are reflected. */
CPG_FUNCTION cpg_b8 cpg_is_regular(int member, cpg_f64 order) {
  return (member == CPG_MEMBER_J || member == CPG_MEMBER_I ||
          (member == CPG_MEMBER_Y && order < 0)) &&
         !cpg_is_reflected(member, order);
}

/* False only where the function is sure to be real. Octave's overflows are complex. */
CPG_FUNCTION cpg_b8 cpg_bessel_may_be_complex_f64(cpg_f64 x, cpg_c128 parameter) {
  const int member = CPG_MEMBER_OF(parameter);
  const cpg_f64 order = parameter.re, v = fabs(order), reach = cpg_bessel_reach(parameter) - 8;
  if (!cpg_isfinite_f64(order)) return 1;
  if (member == CPG_MEMBER_I) {
    if (CPG_HAS_OPTION(parameter, SCALED) ? x < -1e300 : fabs(x) > reach) return 1;
    if (cpg_iswhole_f64(order)) return 0;
  }
  if (x < 0) return 1;
  if (x == 0 || cpg_is_regular(member, order)) return 0;
  if (!(x > cpg_bessel_least(parameter)) || cpg_bessel_loss(fmax(x, v), parameter) == ALL_LOST)
    return 1;
  return v > 1 && (v > 8 || x < 0.01) && v * log1p(2 * v / x) > reach;
}

CPG_FUNCTION cpg_f64 cpg_bessel_at_zero(int member, cpg_f64 order) {
  if (cpg_is_regular(member, order)) return order == 0;
  if (member == CPG_MEMBER_K) return cpg_infinity_f64();
  /* The signs of cos (pi v) and sin (pi v). */
  const cpg_f64 turns = floor(member == CPG_MEMBER_Y ? fmax(-order, 0.0) + 1.5 : -order);
  return cpg_iswhole_f64(turns / 2) ? cpg_infinity_f64() : -cpg_infinity_f64();
}

/* For a small whole order. Only J and I take a negative x. */
CPG_FUNCTION cpg_f64 cpg_small_order(int member, cpg_f64 x, cpg_c128 parameter) {
  const int order = (int)parameter.re;
  if (x == 0) return cpg_bessel_at_zero(member, order);
  if (!cpg_isfinite_f64(x)) return x != x && cpg_is_regular(member, order) ? 0 : cpg_nan_f64();
  const cpg_f64 y = cpg_whole_order(member, order, fabs(x), CPG_HAS_OPTION(parameter, SCALED));
  return fabs(y) < cpg_bessel_least(parameter) ? 0 : x < 0 && order % 2 ? -y : y;
}

#define SMALL_ORDER(letter, member)                                                                \
  CPG_FUNCTION cpg_f64 cpg_small_order_##letter##_f64(cpg_f64 x, cpg_c128 parameter) {             \
    return cpg_small_order(CPG_MEMBER_##member, x, parameter);                                     \
  }
SMALL_ORDER(j, J)
SMALL_ORDER(y, Y)
SMALL_ORDER(i, I)
SMALL_ORDER(k, K)
#undef SMALL_ORDER

/* Finds t, and the factors of I and K there, for a z that is not below the real axis: 10.27.2,
 * 10.27.6, 10.27.8, 10.34.1 and 10.34.2. Gives the `lean` of the scaled function. */
CPG_FUNCTION int cpg_bessel_factors(int member, cpg_f64 order, cpg_c128 z, cpg_c128 *t,
                                    cpg_c128 *of_i, cpg_c128 *of_k) {
  const cpg_b8 modified = member == CPG_MEMBER_I || member == CPG_MEMBER_K, left = z.re < 0;
  const cpg_c128 reflection = cpg_half_turns(fmax(-order, 0.0));
  const cpg_c128 turn = cpg_half_turns(modified ? (left ? order : 0) : order / 2);
  const cpg_c128 back = order < 0 ? turn : cpg_conj_c128(turn);
  *t = !modified ? cpg_over_i_c128(z) : left ? cpg_uminus_c128(z) : z;
  if (member == CPG_MEMBER_K) {
    *of_i = PAIR(0, left ? -CPG_PI : 0), *of_k = back;
    return left ? -1 : 1;
  }
  if (member == CPG_MEMBER_I || member == CPG_MEMBER_J) {
    *of_i = turn, *of_k = SCALE(back, 2 / CPG_PI * reflection.im);
    return 0;
  }
  if (member == CPG_MEMBER_Y) {
    *of_i = cpg_times_i_c128(turn), *of_k = SCALE(back, -2 / CPG_PI * reflection.re);
    return 0;
  }
  const int lean = member == CPG_MEMBER_H1 ? 1 : -1;
  *of_i = SCALE(turn, 1 - lean);
  *of_k = MULTIPLY(back, SCALE(PAIR(reflection.im, -lean * reflection.re), 2 / CPG_PI));
  return lean;
}

/* For a z that is neither 0 nor NaN. Sets `*error` to OVERFLOWS, or leaves it. */
CPG_FUNCTION cpg_c128 cpg_bessel_anywhere(cpg_c128 z, cpg_c128 parameter, int *error) {
  const cpg_f64 order = parameter.re, v = fabs(order), size = cpg_abs_c128(z);
  const cpg_f64 least = cpg_bessel_least(parameter), huge = cpg_infinity_f64();
  const cpg_b8 below = z.im < 0, scaled = CPG_HAS_OPTION(parameter, SCALED);
  int member = CPG_MEMBER_OF(parameter);
  if (below && member >= CPG_MEMBER_H1) member = CPG_MEMBER_H1 + CPG_MEMBER_H2 - member;
  cpg_c128 t, of_i, of_k;
  const int lean = cpg_bessel_factors(member, order, PAIR(z.re, fabs(z.im)), &t, &of_i, &of_k);
  /* For large arguments Octave judges by the exponential alone. */
  const cpg_b8 steep = !scaled && cpg_ne_c128_f64(of_i, 0) && t.re > cpg_bessel_reach(parameter) &&
                       2 * size >= v * v;
  const cpg_b8 tiny = size < 0.55 * least;
  if (tiny && cpg_eq_c128_f64(of_k, 0)) return PAIR(order == 0, 0);
  if (steep || tiny)
    of_i = PAIR(steep ? huge : 0, 0), of_k = PAIR(huge, 0);
  else if (size == huge)
    return PAIR(cpg_nan_f64(), cpg_nan_f64());
  else
    cpg_modified_terms(v, t, scaled, lean, &of_i, &of_k);
  const cpg_c128 sum = ADD(of_i, of_k);
  const cpg_f64 result = cpg_abs_c128(sum);
  if (result < least) return PAIR(0, 0);
  if (result * least <= 1 || (result != result && v > 0x1p32))
    return below ? cpg_conj_c128(sum) : sum;
  *error = OVERFLOWS;
  const cpg_b8 first_fails = member == CPG_MEMBER_Y || !(cpg_abs_c128(of_i) * least <= 1);
  const cpg_f64 part = first_fails && cpg_is_reflected(member, order) ? cpg_nan_f64() : huge;
  return PAIR(part, part);
}

CPG_FUNCTION_APART cpg_c128 cpg_bessel_with_error(cpg_c128 z, cpg_c128 parameter, int *error) {
  const int member = CPG_MEMBER_OF(parameter);
  const cpg_f64 order = parameter.re;
  const cpg_c128 nothing = PAIR(cpg_nan_f64(), cpg_nan_f64());
  const cpg_b8 hankel = member >= CPG_MEMBER_H1, on_axis = z.im == 0 && !hankel;
  *error = cpg_bessel_loss(fmax(cpg_abs_c128(z), fabs(order)), parameter);
  if (!cpg_isfinite_f64(order)) return nothing;
  if (cpg_isnan_c128(z)) return cpg_is_regular(member, order) ? PAIR(0, 0) : nothing;
  if (cpg_eq_c128_f64(z, 0)) {
    if (hankel) *error = NO_VALUE;
    return hankel ? nothing : PAIR(cpg_bessel_at_zero(member, order), 0);
  }
  const cpg_b8 whole = cpg_iswhole_f64(order);
  const cpg_b8 turned = on_axis && whole && z.re < 0 && member == CPG_MEMBER_J;
  cpg_c128 y;
  if (on_axis && whole && fabs(order) <= CPG_MOST_SMALL_ORDER &&
      (turned || !cpg_bessel_may_be_complex_f64(z.re, parameter)))
    y = PAIR(cpg_small_order(member, z.re, parameter), 0);
  else
    y = cpg_bessel_anywhere(z, parameter, error);
  if (*error == OVERFLOWS) return y;
  if (*error == ALL_LOST && cpg_is_reflected(member, order)) return nothing;
  if (turned) return order == 0 && z.re >= -2 ? y : cpg_as_if_turned(y.re);
  return on_axis && z.re > 0 ? PAIR(y.re, 0) : y;
}

CPG_FUNCTION cpg_c128 cpg_bessel_c128(cpg_c128 z, cpg_c128 parameter) {
  int error = 0;
  return cpg_bessel_with_error(z, parameter, &error);
}

CPG_FUNCTION cpg_f64 cpg_bessel_f64(cpg_f64 x, cpg_c128 parameter) {
  return cpg_bessel_c128(PAIR(x, 0), parameter).re;
}

CPG_FUNCTION cpg_c128 cpg_hankel_c128(cpg_c128 z, cpg_c128 parameter) {
  return cpg_bessel_c128(z, parameter);
}

CPG_FUNCTION cpg_f64 cpg_bessel_error_c128(cpg_c128 z, cpg_c128 parameter) {
  int error = 0;
  cpg_bessel_with_error(z, parameter, &error);
  return error;
}

/* The Maclaurin series 9.4.1 to 9.4.4. */
CPG_FUNCTION cpg_c128 cpg_airy_series(cpg_c128 z, cpg_b8 second, cpg_b8 derivative) {
  const cpg_f64 value = 0.35502805388781723926, slope = 0.25881940379280679841;
  const cpg_c128 square = MULTIPLY(z, z), cube = MULTIPLY(square, z);
  cpg_c128 f = PAIR(1, 0), g = f;
  ROLLED
  for (cpg_f64 n = 33; n > 0; n -= 3) {
    f = SHIFT(SCALE(MULTIPLY(f, cube), 1 / (n * (derivative ? n + 2 : n - 1))), 1);
    g = SHIFT(SCALE(MULTIPLY(g, cube), 1 / (n * (derivative ? n - 2 : n + 1))), 1);
  }
  f = SCALE(derivative ? MULTIPLY(f, SCALE(square, 0.5)) : f, value);
  g = SCALE(derivative ? g : MULTIPLY(g, z), slope);
  return second ? SCALE(ADD(f, g), sqrt(3.0)) : SUBTRACT(f, g);
}

/* Away from 0 they are modified Bessel functions of the orders 1/3 and 2/3: 9.6.2 to 9.6.5. */
CPG_FUNCTION_APART cpg_c128 cpg_airy_above(cpg_c128 z, int member, cpg_b8 scaled) {
  const cpg_b8 second = member >= CPG_MEMBER_BI, derivative = member & 1;
  const cpg_c128 root = cpg_root_apart(z), zeta = SCALE(MULTIPLY(z, root), 2.0 / 3);
  if (cpg_abs2_c128(z) <= 2) {
    const cpg_c128 y = cpg_airy_series(z, second, derivative);
    return scaled ? cpg_times_exp(y, second ? PAIR(-fabs(zeta.re), 0) : zeta) : y;
  }
  const cpg_b8 left = z.re < 0 || zeta.re < 0;
  const cpg_f64 cosine = derivative ? -0.5 : 0.5, sine = sqrt(0.75);
  const cpg_c128 factor = SCALE(derivative ? z : root, 1 / sqrt(3.0));
  cpg_c128 of_i, of_k = MULTIPLY(factor, left ? PAIR(cosine, -sine) : PAIR(1, 0));
  if (second) {
    of_i = SCALE(factor, left ? 2 * cosine : 2), of_k = SCALE(of_k, 2 / CPG_PI * sine);
  } else {
    of_i = SCALE(cpg_over_i_c128(factor), left ? 2 * cosine : 0);
    of_k = SCALE(of_k, 2 / CPG_PI * cosine);
  }
  const int lean = second ? 0 : left ? -1 : 1;
  cpg_modified_terms(derivative ? 2.0 / 3 : 1.0 / 3, left ? cpg_uminus_c128(zeta) : zeta, scaled,
                     lean, &of_i, &of_k);
  return ADD(of_i, of_k);
}

CPG_FUNCTION cpg_b8 cpg_airy_may_be_complex_f64(cpg_f64 x, cpg_c128 parameter) {
  return CPG_HAS_OPTION(parameter, SCALED) && !(x >= 0);
}

CPG_FUNCTION cpg_c128 cpg_airy_c128(cpg_c128 z, cpg_c128 parameter) {
  const int member = CPG_MEMBER_OF(parameter);
  const cpg_b8 scaled = CPG_HAS_OPTION(parameter, SCALED), second = member >= CPG_MEMBER_BI;
  cpg_c128 y = PAIR(cpg_nan_f64(), cpg_nan_f64());
  if (cpg_abs_c128(z) < 1e200)
    y = cpg_airy_above(PAIR(z.re, fabs(z.im)), member, scaled);
  else if (!cpg_isnan_c128(z) && (scaled || (z.im == 0 && z.re > 0 && !second)))
    y = PAIR(0, 0);
  if (z.im != 0) return z.im < 0 ? cpg_conj_c128(y) : y;
  if (!cpg_airy_may_be_complex_f64(z.re, parameter) || (second && z.re >= -1)) return PAIR(y.re, 0);
  return second ? cpg_as_if_turned(y.re) : y;
}

CPG_FUNCTION cpg_f64 cpg_airy_f64(cpg_f64 x, cpg_c128 parameter) {
  return cpg_airy_c128(PAIR(x, 0), parameter).re;
}

CPG_FUNCTION cpg_f64 cpg_airy_error_c128(cpg_c128 z, cpg_c128 parameter) {
  const cpg_f64 size = cpg_abs_c128(z);
  return cpg_bessel_loss(size * sqrt(size), parameter);
}

#undef NO_VALUE
#undef OVERFLOWS
#undef HALF_LOST
#undef ALL_LOST
