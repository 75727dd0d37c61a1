/* 64-bit integers with operands of another type. A double cannot hold them, so these do not go
 * through one, as narrower integers do. They round in the same steps as Octave. */

CPG_FUNCTION cpg_i64 cpg_floor_modulus_i64(cpg_i64 a, cpg_i64 b) {
  /* A GPU divides 32-bit numbers several times faster. */
  if (b != 0 && (cpg_u64)(a | b) >> 32 == 0) return (cpg_u32)a % (cpg_u32)b;
  return cpg_mod_i64(a, b);
}

CPG_FUNCTION cpg_i64 cpg_floor_divide_i64(cpg_i64 a, cpg_i64 b) {
  if (b == 0 || b == -1) return cpg_wrap_times_i64(a, b);
  if ((cpg_u64)(a | b) >> 32 == 0) return (cpg_u32)a / (cpg_u32)b;
  return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

CPG_FUNCTION cpg_u64 cpg_plus_u64_f64(cpg_u64 a, cpg_f64 b) {
  const cpg_u64 size = cpg_cast_f64_u64(fabs(b));
  return b < 0 ? cpg_minus_u64(a, size) : cpg_plus_u64(a, size);
}

CPG_FUNCTION cpg_i64 cpg_plus_i64_f64(cpg_i64 a, cpg_f64 b) {
  if (fabs(b) < 0x1p63) return cpg_plus_i64(a, cpg_cast_f64_i64(b));
  const cpg_i64 half = cpg_cast_f64_i64(b / 2);
  return cpg_plus_i64(cpg_plus_i64(a, half), half);
}

CPG_FUNCTION cpg_u64 cpg_minus_f64_u64(cpg_f64 a, cpg_u64 b) {
  if (a < 0x1p64) return cpg_minus_u64(cpg_cast_f64_u64(a), b);
  return b ? cpg_plus_u64(cpg_cast_f64_u64(a - 0x1p64), 0 - b) : ~0ULL;
}

CPG_FUNCTION cpg_i64 cpg_minus_f64_i64(cpg_f64 a, cpg_i64 b) {
  /* Not a test of the magnitude: CUDA 13 takes the top bit of any absolute value to be clear. */
  if ((cpg_u64)b == 1ULL << 63) return cpg_cast_f64_i64(a + 0x1p63);
  return cpg_plus_i64_f64(-b, a);
}

/* The magnitude of a product with a finite factor: 52 bits of the factor are multiplied exactly,
 * and each 32-bit digit of that is scaled and rounded by itself. */
CPG_FUNCTION cpg_u64 cpg_scaled_magnitude(cpg_u64 a, cpg_f64 factor) {
  int exponent = 0;
  const cpg_u64 b = (cpg_u64)(frexp(fabs(factor), &exponent) * 0x1p52), low = 0xFFFFFFFFU;
  const cpg_u64 first = (a >> 32) * (b & low) + ((a & low) * (b & low) >> 32);
  const cpg_u64 second = (a & low) * (b >> 32) + (first & low);
  const cpg_u64 upper = (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
  cpg_u64 total = 0;
  for (int place = 0; place < 128; place += 32) {
    const cpg_u64 digit = (place < 64 ? a * b : upper) >> place % 64 & low;
    total = cpg_plus_u64(total, cpg_cast_f64_u64(ldexp((cpg_f64)digit, exponent - 52 + place)));
  }
  return total;
}

/* `order` functions give a number with the sign of `a - b`, or NaN. Like Octave 7, they put an
 * integer that rounds to the limit of its range beyond that limit. */
#define WITH_DOUBLE(s, limit, digits)                                                              \
  CPG_FUNCTION cpg_##s cpg_plus_f64_##s(cpg_f64 a, cpg_##s b) { return cpg_plus_##s##_f64(b, a); } \
  CPG_FUNCTION cpg_##s cpg_minus_##s##_f64(cpg_##s a, cpg_f64 b) {                                 \
    return cpg_plus_##s##_f64(a, -b);                                                              \
  }                                                                                                \
  CPG_FUNCTION cpg_b8 cpg_fits_##s(cpg_f64 x) {                                                    \
    return fabs(x) < (limit) && (cpg_f64)cpg_cast_f64_##s(x) == x;                                 \
  }                                                                                                \
  CPG_FUNCTION cpg_##s cpg_times_##s##_f64(cpg_##s a, cpg_f64 b) {                                 \
    if (cpg_fits_##s(b)) return cpg_times_##s(a, (cpg_##s)b);                                      \
    if (!cpg_isfinite_f64(b)) return cpg_cast_f64_##s((cpg_f64)a * b);                             \
    const cpg_u64 size = cpg_magnitude_##s(a);                                                     \
    return cpg_with_sign_##s(fabs(b) == 0.5 ? size / 2 + size % 2 : cpg_scaled_magnitude(size, b), \
                             cpg_below_zero_##s(a) != (b < 0));                                    \
  }                                                                                                \
  CPG_FUNCTION cpg_##s cpg_times_f64_##s(cpg_f64 a, cpg_##s b) {                                   \
    return cpg_times_##s##_f64(b, a);                                                              \
  }                                                                                                \
  CPG_FUNCTION cpg_##s cpg_rdivide_##s##_f64(cpg_##s a, cpg_f64 b) {                               \
    return cpg_fits_##s(b) ? cpg_rdivide_##s(a, (cpg_##s)b) : cpg_times_##s##_f64(a, 1 / b);       \
  }                                                                                                \
  CPG_FUNCTION cpg_##s cpg_rdivide_f64_##s(cpg_f64 a, cpg_##s b) {                                 \
    return cpg_cast_f64_##s(a / (cpg_f64)b);                                                       \
  }                                                                                                \
  CPG_FUNCTION cpg_##s cpg_power_##s##_f64(cpg_##s a, cpg_f64 b) {                                 \
    if (b >= 0 && b < (digits) && cpg_iswhole_f64(b)) return cpg_power_##s(a, (cpg_##s)b);         \
    return cpg_cast_f64_##s(cpg_power_f64((cpg_f64)a, b));                                         \
  }                                                                                                \
  CPG_FUNCTION cpg_##s cpg_power_f64_##s(cpg_f64 a, cpg_##s b) {                                   \
    return cpg_cast_f64_##s(cpg_power_f64(a, (cpg_f64)b));                                         \
  }                                                                                                \
  CPG_FUNCTION cpg_f64 cpg_order_##s(cpg_##s a, cpg_f64 b) {                                       \
    if ((cpg_f64)a != b) return (cpg_f64)a - b;                                                    \
    if (fabs(b) == (limit)) return b;                                                              \
    return (a > (cpg_##s)b) - (a < (cpg_##s)b);                                                    \
  }
WITH_DOUBLE(u64, 0x1p64, 64)
WITH_DOUBLE(i64, 0x1p63, 63)
#undef WITH_DOUBLE

#define COMPARE(name, op)                                                                          \
  CPG_FUNCTION cpg_b8 cpg_##name##_i64_f64(cpg_i64 a, cpg_f64 b) {                                 \
    return cpg_order_i64(a, b) op 0;                                                               \
  }                                                                                                \
  CPG_FUNCTION cpg_b8 cpg_##name##_f64_i64(cpg_f64 a, cpg_i64 b) {                                 \
    return 0 op cpg_order_i64(b, a);                                                               \
  }                                                                                                \
  CPG_FUNCTION cpg_b8 cpg_##name##_u64_f64(cpg_u64 a, cpg_f64 b) {                                 \
    return cpg_order_u64(a, b) op 0;                                                               \
  }                                                                                                \
  CPG_FUNCTION cpg_b8 cpg_##name##_f64_u64(cpg_f64 a, cpg_u64 b) {                                 \
    return 0 op cpg_order_u64(b, a);                                                               \
  }                                                                                                \
  CPG_FUNCTION cpg_b8 cpg_##name##_i64_u64(cpg_i64 a, cpg_u64 b) {                                 \
    return a < 0 ? 0 op 1 : cpg_##name##_u64((cpg_u64)a, b);                                       \
  }                                                                                                \
  CPG_FUNCTION cpg_b8 cpg_##name##_u64_i64(cpg_u64 a, cpg_i64 b) {                                 \
    return b < 0 ? 1 op 0 : cpg_##name##_u64(a, (cpg_u64)b);                                       \
  }
COMPARE(lt, <)
COMPARE(le, <=)
COMPARE(gt, >)
COMPARE(ge, >=)
COMPARE(eq, ==)
COMPARE(ne, !=)
#undef COMPARE

CPG_FUNCTION cpg_i64 cpg_as_signed_u64(cpg_u64 x) { return (cpg_i64)x; }
