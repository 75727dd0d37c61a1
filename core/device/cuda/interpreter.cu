/* Runs any short program without compiling it, so that small one-off work does not wait for NVRTC.
 * It has the skeletons and the scalar functions of generated kernels, and so gives their bits. */
#include "core/device/source/parameter.h"
#include "core/device/variants/variants.h"
#include "interpreter.h"
#include "kernels/routines/report.h"
#include "kernels/routines/sparse_line.h"
#include "kernels/scalar.h"

typedef int offset;

#define NAME_WORD(name) name = CPG_WORD_##name,
enum {
  CPG_LAUNCH_WORDS(NAME_WORD) THREAD_BITS = CPG_THREAD_BITS,
  THREADS = CPG_THREADS,
  POINTS = 1,
  ROWS = 1,
  HAS_TOTALS = 1
};

struct parameter {
  cpg_word words[CPG_INTERPRETER_WORDS];
};

#define MEMBER(id, name, suffix, ...) cpg_##suffix suffix;
union cell {
  CPG_DTYPES(MEMBER)
};

struct point {
  cell slots[CPG_INTERPRETER_SLOTS];
};

struct alignas(16) totals {
  cell values[CPG_MOST_REDUCTIONS];
  offset places[CPG_MOST_REDUCTIONS];
};

static_assert(sizeof(totals) <= size_t{CPG_MOST_REDUCTIONS} * CPG_TOTAL_BYTES, "partials must fit");

#include "kernels/cuda/point.cuh"
#include "kernels/cuda/terms.cuh"

#define OPERANDS_1(a, b) x.a
#define OPERANDS_2(a, b) x.a, y.b
#define CALL(suffix, a, b, result, name, arity, cost)                                              \
  case CPG_NUMBER(CPG_OP_##name, a, b):                                                            \
    if constexpr (CPG_COST(a, cost) <= CPG_INTERPRETER_MOST_COST)                                  \
      out.result = cpg_##name##_##suffix(OPERANDS_##arity(a, b));                                  \
    break;
#define CALLS(name, arity, types, rule, cost, ...) CPG_TYPES_##types(CALL, name, arity, cost)
#define CAST(to, a, b, result, from)                                                               \
  case CPG_NUMBER(CPG_OPERATION_COUNT, from, to):                                                  \
    out.to = cpg_cast_##from##_##to(x.from);                                                       \
    break;
#define CASTS(id, name, from, ...) CPG_TYPES_STORED(CAST, from)

static __device__ __attribute__((noinline)) cell apply(int variant, cell x, cell y) {
  cell out;
  out.c128 = {0, 0};
  switch (variant) {
    CPG_ORDINARY_OPERATIONS(CALLS)
    CPG_DTYPES(CASTS)
  default: break;
  }
  return out;
}

HELPER int step_count(const cpg_word *w) { return (int)w[CPG_INTERPRETER_WORDS - 1].i64; }

HELPER cpg_step step_at(const cpg_word *w, int k) {
  return scalar<cpg_step>(w + CPG_INTERPRETER_WORDS - 2 - k);
}

HELPER cell slot(const point &p, int number) { return p.slots[number == CPG_NO_SLOT ? 0 : number]; }

HELPER offset index_in(const point &p, int number) {
  return number == CPG_NO_SLOT ? 0 : (offset)p.slots[number].i64;
}

HELPER cell load(const void *from, int size) {
  cell value;
  switch (size) {
  case 1: value.u8 = *(const cpg_u8 *)from; break;
  case 2: value.u16 = *(const cpg_u16 *)from; break;
  case 4: value.u32 = *(const cpg_u32 *)from; break;
  case 8: value.u64 = *(const cpg_u64 *)from; break;
  default: value.c128 = *(const cpg_c128 *)from;
  }
  return value;
}

STEP store(void *to, cell value, int size) {
  switch (size) {
  case 1: *(cpg_u8 *)to = value.u8; break;
  case 2: *(cpg_u16 *)to = value.u16; break;
  case 4: *(cpg_u32 *)to = value.u32; break;
  case 8: *(cpg_u64 *)to = value.u64; break;
  default: *(cpg_c128 *)to = value.c128;
  }
}

HELPER void *element(const cpg_word &array, offset index, int size) {
  return (char *)array.out + (cpg_i64)index * size;
}

template <typename T> HELPER T term(const cpg_word *w, offset a, offset b, T so_far) {
  return fma(factor<T>(w[0], a), factor<T>(w[1], b), so_far);
}

HELPER cell any_term(const point &p, cpg_step step, const cpg_word *word) {
  cell sum = slot(p, step.c);
  if (step.c == CPG_NO_SLOT) sum.u64 = 0;
  if (step.size == sizeof(float))
    sum.f32 = term(word, index_in(p, step.a), index_in(p, step.b), sum.f32);
  else
    sum.f64 = term(word, index_in(p, step.a), index_in(p, step.b), sum.f64);
  return sum;
}

STEP fetch(const cpg_word *w, point &p, offset output, offset place) {
#pragma unroll 1
  for (int k = 0; k < step_count(w); k++) {
    const cpg_step step = step_at(w, k);
    if (step.code >= CPG_CODE_CHECK) continue;
    const cpg_word *word = w + step.word;
    const cell x = slot(p, step.a), y = slot(p, step.b);
    cell &out = p.slots[step.out];
    switch (step.code) {
    case CPG_CODE_COORDINATE:
      out.i64 = step.reduced ? place : (step.last ? output : peel(output, word));
      break;
    case CPG_CODE_INDEX: out.i64 = word->i64; break;
    case CPG_CODE_ADD: out.i64 = x.i64 + y.i64; break;
    case CPG_CODE_SHIFT: out.i64 = x.i64 + word->i64; break;
    case CPG_CODE_SCALE: out.i64 = x.i64 * word->i64; break;
    case CPG_CODE_DIVIDE: out.i64 = divide((offset)x.i64, word); break;
    case CPG_CODE_CLAMP: out.i64 = clamp(x.i64, word->i64); break;
    case CPG_CODE_INSIDE: out.b8 = inside((offset)x.i64, word->i64); break;
    case CPG_CODE_CONSTANT: out = scalar<cell>(word); break;
    case CPG_CODE_LOAD:
      out = load(element(*word, index_in(p, step.a), step.size), step.size);
      break;
    case CPG_CODE_APPLY: out = apply(step.variant, x, y); break;
    case CPG_CODE_SELECT: out = x.b8 ? y : slot(p, step.c); break;
    case CPG_CODE_TERM: out = any_term(p, step, word); break;
    case CPG_CODE_NEAR_LINE:
    case CPG_CODE_NEAR_SCALED_LINE:
    case CPG_CODE_NEAR_DIVIDED_LINE:
    case CPG_CODE_LINE:
    case CPG_CODE_SCALED_LINE:
    case CPG_CODE_DIVIDED_LINE:
      out.f64 =
          cpg_line_sum(word, step.code - CPG_CODE_LINE, index_in(p, step.a), index_in(p, step.b));
      break;
    default: out = x;
    }
  }
}

STEP hold(const cpg_word *, point &, offset) {}
STEP compute(const cpg_word *, point &) {}

STEP commit(const cpg_word *w, const point &p) {
#pragma unroll 1
  for (int k = 0; k < step_count(w); k++) {
    const cpg_step step = step_at(w, k);
    if (step.code == CPG_CODE_CHECK && p.slots[step.b].b8) *(int *)w[FLAG].out = 1;
    if (step.code == CPG_CODE_REPORT)
      cpg_report(index_in(p, step.a), p.slots[step.b].u32, w + step.word);
    if (step.code == CPG_CODE_STORE)
      store(element(w[step.word], index_in(p, step.a), step.size), p.slots[step.b], step.size);
  }
}

/* The reductions are the last steps. */
template <typename Action> STEP each_reduction(const cpg_word *w, Action act) {
#pragma unroll 1
  for (int k = 0; k < CPG_MOST_REDUCTIONS; k++) {
    const cpg_step step = step_at(w, step_count(w) - 1 - k);
    if (step.code < CPG_CODE_FOLD) break;
    act(step, k);
  }
}

STEP start(const cpg_word *w, totals &t) {
  each_reduction(w, [&](cpg_step step, int k) {
    t.values[k] = scalar<cell>(w + step.word);
    t.places[k] = 0;
  });
}

static __device__ __attribute__((noinline)) void include(cpg_step step, cell &total, offset &at,
                                                         cell value, offset place) {
  if (step.code == CPG_CODE_FOLD) {
    total = apply(step.variant, total, value);
  } else if (apply(step.variant, value, total).b8 ||
             (place < at && !apply(step.variant, total, value).b8)) {
    total = value;
    at = place;
  }
}

STEP add(const cpg_word *w, totals &t, const point &p, offset place) {
  each_reduction(w, [&](cpg_step step, int k) {
    include(step, t.values[k], t.places[k], p.slots[step.b], place);
  });
}

STEP merge(const cpg_word *w, totals &t, const totals &u) {
  each_reduction(w, [&](cpg_step step, int k) {
    include(step, t.values[k], t.places[k], u.values[k], u.places[k]);
  });
}

STEP finish(const cpg_word *w, const totals &t, offset output) {
  each_reduction(w, [&](cpg_step step, int k) {
    const cpg_word &array = w[step.word + CPG_SCALAR_WORDS];
    if (step.code == CPG_CODE_BEST_PLACE)
      ((cpg_i64 *)array.out)[output] = t.places[k];
    else
      store(element(array, output, step.size), t.values[k], step.size);
  });
}

/* A sequel is interpreted by a launch of its own. */
STEP follow(const cpg_word *, offset) {}

/* Elementwise work runs as no reductions over a loop of length 1: a second kernel would double the
 * time to build this. */
#include "kernels/cuda/reduce.cuh"
