/* The types of every kernel. Generated source begins with this text, and includes no header. */
#ifndef CPG_PRELUDE_H
#define CPG_PRELUDE_H

/* A function that is APART is long, and is compiled once however often a kernel calls it. */
#ifdef __CUDACC__
#define CPG_FUNCTION static __device__ inline
#define CPG_FUNCTION_APART static __device__ __attribute__((noinline))
#define CPG_PAIR_ALIGNED(bytes) __align__(bytes)
#else
#define CPG_FUNCTION static inline
#define CPG_FUNCTION_APART static __attribute__((noinline, unused))
#define CPG_PAIR_ALIGNED(bytes)
#endif

/* Marks a kernel's parameter, so that taking its address makes no copy. That needs sm_70. */
#if defined __CUDA_ARCH__ && __CUDA_ARCH__ >= 700
#define CPG_IN_PLACE __grid_constant__
#else
#define CPG_IN_PLACE
#endif

typedef unsigned char cpg_b8;
typedef signed char cpg_i8;
typedef short cpg_i16;
typedef int cpg_i32;
typedef long long cpg_i64;
typedef unsigned char cpg_u8;
typedef unsigned short cpg_u16;
typedef unsigned int cpg_u32;
typedef unsigned long long cpg_u64;
typedef unsigned short cpg_f16; /* its bits */
typedef float cpg_f32;
typedef double cpg_f64;

typedef struct CPG_PAIR_ALIGNED(8) {
  cpg_f32 re, im;
} cpg_c64;

typedef struct CPG_PAIR_ALIGNED(16) {
  cpg_f64 re, im;
} cpg_c128;

/* One argument of a kernel. A scalar of any type but cpg_c128 fits in one. */
typedef union {
  cpg_u64 u64;
  cpg_i64 i64;
  cpg_f64 f64;
  cpg_f32 f32;
  const void *in;
  void *out;
} cpg_word;

#endif
