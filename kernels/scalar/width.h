/* The unsigned and the signed integer functions of one width, BITS. U is an unsigned type that C
 * does not promote to int, and WIDE a signed one that holds any sum. */

#if BITS == 64
#define U cpg_u64
#else
#define U cpg_u32
#endif
#if BITS < 32
#define WIDE cpg_i32
#else
#define WIDE cpg_i64
#endif

#define S CPG_PASTE(u, BITS)
#define SIGNED 0
#define HIGHEST ((T)(~0ULL >> (64 - BITS)))
#define LOWEST ((T)0)
#include "integer.h"

#define S CPG_PASTE(i, BITS)
#define SIGNED 1
#define HIGHEST ((T)(~0ULL >> (65 - BITS)))
#define LOWEST ((T)(-HIGHEST - 1))
#include "integer.h"

#undef BITS
#undef U
#undef WIDE
