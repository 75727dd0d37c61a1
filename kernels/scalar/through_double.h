/* Single-precision functions that are computed in double. */

#define REAL(name)                                                                                 \
  CPG_FUNCTION cpg_f32 cpg_##name##_f32(cpg_f32 x) { return (cpg_f32)cpg_##name##_f64(x); }
#define COMPLEX(name)                                                                              \
  CPG_FUNCTION cpg_c64 cpg_##name##_c64(cpg_c64 z) {                                               \
    return cpg_cast_c128_c64(cpg_##name##_c128(cpg_cast_c64_c128(z)));                             \
  }

REAL(erfcx)
REAL(erfi)
REAL(dawson)
REAL(erfinv)
REAL(erfcinv)
REAL(gamma)
REAL(psi)

COMPLEX(sin)
COMPLEX(cos)
COMPLEX(tan)
COMPLEX(asin)
COMPLEX(acos)
COMPLEX(atan)
COMPLEX(sinh)
COMPLEX(cosh)
COMPLEX(tanh)
COMPLEX(asinh)
COMPLEX(acosh)
COMPLEX(atanh)
COMPLEX(erf)
COMPLEX(erfc)
COMPLEX(erfcx)
COMPLEX(erfi)
COMPLEX(dawson)
COMPLEX(psi)

#undef REAL
#undef COMPLEX

CPG_FUNCTION cpg_f32 cpg_polygamma_f32(cpg_f32 k, cpg_f32 x) {
  return (cpg_f32)cpg_polygamma_f64(k, x);
}
