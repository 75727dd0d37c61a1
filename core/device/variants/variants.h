/* Makes the host loops and the variants of a part of the operation table. The parts are in files of
 * their own so that they compile in parallel. */
#ifndef CPG_VARIANTS_H
#define CPG_VARIANTS_H

#include "core/device/operation.h"

/* An operation's variants, by the type of the first operand and then of the second. */
#define CPG_SLOT(a, b) ((a) + (b)*CPG_DTYPE_COUNT)
#define CPG_SLOTS_1 CPG_DTYPE_COUNT
#define CPG_SLOTS_2 (CPG_DTYPE_COUNT * CPG_DTYPE_COUNT)

#define CPG_DECLARE_VARIANTS(name, arity, ...)                                                     \
  extern const cpg_variant *const cpg_variants_of_##name[CPG_SLOTS_##arity];
CPG_OPERATIONS(CPG_DECLARE_VARIANTS)

#define CPG_DTYPE_OF_SUFFIX(id, name, suffix, ...) CPG_DTYPE_##suffix = CPG_##id,
enum { CPG_DTYPES(CPG_DTYPE_OF_SUFFIX) };

/* The sets of signatures. Each calls V(function's suffix, first operand, second, result, ...). */
/* clang-format off */
#define CPG_CLOSED(V, s, ...) V(s, s, s, s, __VA_ARGS__)
#define CPG_TESTS(V, s, ...) V(s, s, s, b8, __VA_ARGS__)
#define CPG_SHIFTS(V, s, ...) V(s, s, i32, s, __VA_ARGS__)
#define CPG_NARROWS(V, s, ...) V(s, i64, s, s, __VA_ARGS__)
#define CPG_MIXES(V, a, b, result, ...)                                                            \
  V(a##_##b, a, b, result, __VA_ARGS__) V(b##_##a, b, a, result, __VA_ARGS__)
#define CPG_EACH_INTEGER(K, V, ...)                                                                \
  K(V, i8, __VA_ARGS__) K(V, i16, __VA_ARGS__) K(V, i32, __VA_ARGS__) K(V, i64, __VA_ARGS__)       \
  K(V, u8, __VA_ARGS__) K(V, u16, __VA_ARGS__) K(V, u32, __VA_ARGS__) K(V, u64, __VA_ARGS__)

#define CPG_TYPES_BOOL(V, ...) CPG_CLOSED(V, b8, __VA_ARGS__)
#define CPG_TYPES_INDEX(V, ...) CPG_CLOSED(V, i64, __VA_ARGS__)
#define CPG_TYPES_INTEGERS(...) CPG_EACH_INTEGER(CPG_CLOSED, __VA_ARGS__)
#define CPG_TYPES_REAL(V, ...) CPG_CLOSED(V, f32, __VA_ARGS__) CPG_CLOSED(V, f64, __VA_ARGS__)
#define CPG_TYPES_COMPLEX(V, ...) CPG_CLOSED(V, c64, __VA_ARGS__) CPG_CLOSED(V, c128, __VA_ARGS__)
#define CPG_TYPES_BITS(...) CPG_TYPES_BOOL(__VA_ARGS__) CPG_TYPES_INTEGERS(__VA_ARGS__)
#define CPG_TYPES_FLOATING(...) CPG_TYPES_REAL(__VA_ARGS__) CPG_TYPES_COMPLEX(__VA_ARGS__)
#define CPG_TYPES_REAL_NUMBERS(...) CPG_TYPES_INTEGERS(__VA_ARGS__) CPG_TYPES_REAL(__VA_ARGS__)
#define CPG_TYPES_NUMBERS(...) CPG_TYPES_INTEGERS(__VA_ARGS__) CPG_TYPES_FLOATING(__VA_ARGS__)
#define CPG_TYPES_ALL(...) CPG_TYPES_BOOL(__VA_ARGS__) CPG_TYPES_NUMBERS(__VA_ARGS__)
#define CPG_TYPES_STORED(V, ...) CPG_TYPES_ALL(V, __VA_ARGS__) CPG_CLOSED(V, f16, __VA_ARGS__)
#define CPG_TYPES_ANY_REAL(V, ...) CPG_TYPES_REAL(V, __VA_ARGS__) CPG_CLOSED(V, f16, __VA_ARGS__)
#define CPG_TYPES_NARROWING(...) CPG_EACH_INTEGER(CPG_NARROWS, __VA_ARGS__)
#define CPG_TYPES_SIGNING(V, ...) V(u64, u64, u64, i64, __VA_ARGS__)
#define CPG_TYPES_ARITHMETIC(V, ...)                                                               \
  CPG_TYPES_NUMBERS(V, __VA_ARGS__)                                                                \
  CPG_MIXES(V, c64, f32, c64, __VA_ARGS__) CPG_MIXES(V, c128, f64, c128, __VA_ARGS__)              \
  CPG_MIXES(V, i64, f64, i64, __VA_ARGS__) CPG_MIXES(V, u64, f64, u64, __VA_ARGS__)
#define CPG_TYPES_DIVISIBLE(V, ...)                                                                \
  CPG_TYPES_INTEGERS(V, __VA_ARGS__) CPG_CLOSED(V, f64, __VA_ARGS__)                               \
  CPG_TYPES_COMPLEX(V, __VA_ARGS__)
#define CPG_TYPES_SHIFT(V, ...)                                                                    \
  CPG_EACH_INTEGER(CPG_SHIFTS, V, __VA_ARGS__)                                                     \
  CPG_SHIFTS(V, f32, __VA_ARGS__) CPG_SHIFTS(V, f64, __VA_ARGS__)

/* From real to complex, and from complex to real. */
#define CPG_TYPES_WIDENING(V, ...)                                                                 \
  V(f32, f32, f32, c64, __VA_ARGS__) V(f64, f64, f64, c128, __VA_ARGS__)
#define CPG_TYPES_COMPLEX_PARTS(V, ...)                                                            \
  V(c64, c64, c64, f32, __VA_ARGS__) V(c128, c128, c128, f64, __VA_ARGS__)
#define CPG_TYPES_PARTS(...) CPG_TYPES_REAL(__VA_ARGS__) CPG_TYPES_COMPLEX_PARTS(__VA_ARGS__)
#define CPG_TYPES_NUMBER_PARTS(...) CPG_TYPES_INTEGERS(__VA_ARGS__) CPG_TYPES_PARTS(__VA_ARGS__)
#define CPG_TYPES_MAGNITUDES(V, ...)                                                               \
  CPG_TYPES_PARTS(V, __VA_ARGS__)                                                                  \
  CPG_MIXES(V, c64, f32, f32, __VA_ARGS__) CPG_MIXES(V, c128, f64, f64, __VA_ARGS__)

#define CPG_TYPES_TALLY(V, ...) V(c64, c64, u32, u32, __VA_ARGS__) V(c128, c128, u32, u32, __VA_ARGS__)
#define CPG_TYPES_PREPARED(V, ...) V(i32, i32, i64, i32, __VA_ARGS__)
#define CPG_TYPES_SINGLE(V, ...) CPG_CLOSED(V, f32, __VA_ARGS__)

/* Random numbers. */
#define CPG_TYPES_DOUBLE_DRAW(V, ...) V(i64, i64, i64, f64, __VA_ARGS__)
#define CPG_TYPES_SINGLE_DRAW(V, ...) V(i64, i64, i64, f32, __VA_ARGS__)
#define CPG_TYPES_FAMILY_DRAW(V, ...) V(f64_i64, f64, i64, f64, __VA_ARGS__)

/* Special functions, in double. The second operand holds two parameters. */
#define CPG_TYPES_DOUBLE(V, ...) CPG_CLOSED(V, f64, __VA_ARGS__)
#define CPG_TYPES_DOUBLES(V, ...) CPG_CLOSED(V, f64, __VA_ARGS__) CPG_CLOSED(V, c128, __VA_ARGS__)
#define CPG_TYPES_DOUBLE_TEST(V, ...) CPG_TESTS(V, f64, __VA_ARGS__)
#define CPG_TYPES_OF_REAL(V, ...) V(f64, f64, c128, f64, __VA_ARGS__)
#define CPG_TYPES_OF_COMPLEX(V, ...) CPG_CLOSED(V, c128, __VA_ARGS__)
#define CPG_TYPES_OF_ANY(...) CPG_TYPES_OF_REAL(__VA_ARGS__) CPG_TYPES_OF_COMPLEX(__VA_ARGS__)
#define CPG_TYPES_OF_REAL_TEST(V, ...) V(f64, f64, c128, b8, __VA_ARGS__)
#define CPG_TYPES_COMPLEX_CODE(V, ...) V(c128, c128, c128, f64, __VA_ARGS__)

/* To truth values. */
#define CPG_TYPES_REAL_TEST(V, ...) CPG_TESTS(V, f32, __VA_ARGS__) CPG_TESTS(V, f64, __VA_ARGS__)
#define CPG_TYPES_COMPLEX_TEST(V, ...)                                                             \
  CPG_TESTS(V, c64, __VA_ARGS__) CPG_TESTS(V, c128, __VA_ARGS__)
#define CPG_TYPES_FLOATING_TEST(...)                                                               \
  CPG_TYPES_REAL_TEST(__VA_ARGS__) CPG_TYPES_COMPLEX_TEST(__VA_ARGS__)
#define CPG_TYPES_TEST(...)                                                                        \
  CPG_TYPES_BOOL(__VA_ARGS__) CPG_EACH_INTEGER(CPG_TESTS, __VA_ARGS__)                             \
  CPG_TYPES_FLOATING_TEST(__VA_ARGS__)
#define CPG_TYPES_COMPARISON(V, ...)                                                               \
  CPG_TYPES_TEST(V, __VA_ARGS__) CPG_MIXES(V, i64, u64, b8, __VA_ARGS__)                           \
  CPG_MIXES(V, c64, f32, b8, __VA_ARGS__) CPG_MIXES(V, c128, f64, b8, __VA_ARGS__)                 \
  CPG_MIXES(V, i64, f64, b8, __VA_ARGS__) CPG_MIXES(V, u64, f64, b8, __VA_ARGS__)
/* clang-format on */

/* A loop's output is either apart from its inputs or exactly one of them. */
#ifdef __clang__
#define CPG_INDEPENDENT
#else
#define CPG_INDEPENDENT _Pragma("GCC ivdep")
#endif

#define CPG_ARGUMENTS_1(a, b) ((const cpg_##a *)first)[i]
#define CPG_ARGUMENTS_2(a, b) ((const cpg_##a *)first)[i], ((const cpg_##b *)second)[i]

#define CPG_LOOP(suffix, a, b, result, name, arity, cost)                                          \
  static void loop_##name##_##suffix(int count, void *out, const void *first,                      \
                                     const void *second) {                                         \
    (void)second;                                                                                  \
    CPG_INDEPENDENT for (int i = 0; i < count; i++) {                                              \
      ((cpg_##result *)out)[i] = cpg_##name##_##suffix(CPG_ARGUMENTS_##arity(a, b));               \
    }                                                                                              \
  }

/* Complex arithmetic takes several real operations. */
#define CPG_COST(a, cost)                                                                          \
  ((cost) * (CPG_DTYPE_##a == CPG_DTYPE_c64 || CPG_DTYPE_##a == CPG_DTYPE_c128 ? 3 : 1))
/* Casts count as one more operation, on the two types. */
#define CPG_NUMBER(operation, a, b)                                                                \
  ((operation)*CPG_SLOTS_2 + CPG_SLOT(CPG_DTYPE_##a, CPG_DTYPE_##b))

#define CPG_VARIANT(suffix, a, b, result, name, arity, cost, number)                               \
  &(const cpg_variant) {                                                                           \
    "cpg_" #name "_" #suffix, loop_##name##_##suffix,                                              \
        {(cpg_dtype)CPG_DTYPE_##a, (cpg_dtype)CPG_DTYPE_##b}, (cpg_dtype)CPG_DTYPE_##result,       \
        arity, CPG_COST(a, cost), number                                                           \
  }

#define CPG_ENTRY(suffix, a, b, result, name, arity, cost)                                         \
  [CPG_SLOT(CPG_DTYPE_##a, (arity) == 2 ? CPG_DTYPE_##b : 0)] =                                    \
      CPG_VARIANT(suffix, a, b, result, name, arity, cost, CPG_NUMBER(CPG_OP_##name, a, b)),

#define CPG_DEFINE_VARIANTS(name, arity, types, rule, cost, facts)                                 \
  CPG_TYPES_##types(CPG_LOOP, name, arity, cost)                                                   \
      const cpg_variant *const cpg_variants_of_##name[CPG_SLOTS_##arity] = {                       \
          CPG_TYPES_##types(CPG_ENTRY, name, arity, cost)};

#endif
