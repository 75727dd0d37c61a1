/* A fused kernel, as both back ends see it: straight-line code that runs once for each point of a
 * loop nest. A program is structure only; sizes, strides, scalars and pointers are its words. */
#ifndef CPG_PROGRAM_H
#define CPG_PROGRAM_H

#include "backend.h"
#include "operation.h"

/* `a`, `b` and `c` are the results of the instructions `in[0]` to `in[2]`, and `w` is the
 * instruction's word. A scalar takes two words, so that any type fits. */
typedef enum {
  /* These give an index. */
  CPG_CODE_COORDINATE, /* of the loop whose number is in `word`; the reduced loop is the last */
  CPG_CODE_INDEX,      /* w */
  CPG_CODE_ADD,        /* a + b */
  CPG_CODE_SHIFT,      /* a + w */
  CPG_CODE_SCALE,      /* a * w */
  CPG_CODE_DIVIDE,     /* a / w, for a >= 0; the next word is `cpg_reciprocal(w)` */
  CPG_CODE_CLAMP,      /* the index or int64 a, held to 0 .. w - 1 */
  /* These give a value of type `dtype`. */
  CPG_CODE_INSIDE,   /* whether the index a is in 0 .. w - 1 */
  CPG_CODE_NUMBER,   /* the index a, as int64 */
  CPG_CODE_CONSTANT, /* the scalar w */
  CPG_CODE_LOAD,     /* w[a], or w[0] */
  CPG_CODE_APPLY,    /* variant(a, b) */
  CPG_CODE_SELECT,   /* a ? b : c */
  /* c + w[a] * w'[b] in real numbers, where w' is the next word. No c is 0. As in cuBLAS, a GPU
   * rounds once. */
  CPG_CODE_TERM,
  /* Line a of a sparse matrix, times a vector that starts at element b. There is one for each
   * form of kernels/routines/sparse_line.h, which has the words. */
  CPG_CODE_LINE,
  CPG_CODE_SCALED_LINE,
  CPG_CODE_DIVIDED_LINE,
  CPG_CODE_NEAR_LINE,
  CPG_CODE_NEAR_SCALED_LINE,
  CPG_CODE_NEAR_DIVIDED_LINE,
  /* These give nothing, and no load comes after a store. */
  CPG_CODE_CHECK, /* raises the flag if b */
  /* Tells the host b, unless it is 0, at a sample of the points a: see kernels/routines/report.h.
   */
  CPG_CODE_REPORT,
  CPG_CODE_STORE, /* w[a] = b, or w[0] = b */
  /* These reduce b, starting from the scalar w, into the array that the word after it points to. */
  CPG_CODE_WEIGH,      /* total += b * w'[a] as in a term, where w' is the word after that */
  CPG_CODE_FOLD,       /* total = variant(total, b) */
  CPG_CODE_BEST_VALUE, /* the first b that no other beats, by variant(other, b) */
  CPG_CODE_BEST_PLACE  /* that one's int64 coordinate */
} cpg_code;

enum { CPG_NO_VALUE = -1, CPG_SCALAR_WORDS = 2, CPG_MOST_REDUCTIONS = 5 };

/* Compared as bytes, so it has no padding. */
typedef struct {
  const cpg_variant *variant;
  cpg_code code;
  cpg_dtype dtype;
  int in[3];
  int word;
} cpg_instruction;

static inline bool cpg_gives_index(cpg_code code) { return code <= CPG_CODE_CLAMP; }
static inline bool cpg_gives_nothing(cpg_code code) { return code >= CPG_CODE_CHECK; }
static inline bool cpg_reduces(cpg_code code) { return code >= CPG_CODE_WEIGH; }
static inline bool cpg_picks_best(cpg_code code) { return code > CPG_CODE_FOLD; }
static inline bool cpg_gives_line(cpg_code code) {
  return code >= CPG_CODE_LINE && code <= CPG_CODE_NEAR_DIVIDED_LINE;
}

struct cpg_program {
  const cpg_instruction *instructions;
  int length;
  int word_count;
  int loops;    /* over the outputs, fastest first */
  bool reduces; /* there is one more loop, which the totals, if there are any, do not have */
  bool tiled;   /* a large operand is read in the order of a loop other than the first */
  bool wide;    /* indices need 64 bits */
  /* Unless NULL, elementwise work with a point for each total, in the same kernel. It reads the
   * totals where they were stored, and only its own. */
  const cpg_program *sequel;
};

static inline cpg_code cpg_last_code(const cpg_program *program) {
  return program->instructions[program->length - 1].code;
}

/* A reduction sees its operand as an `inner` x `length` x `outer` array. */
typedef struct {
  int64_t inner, length, outer;
} cpg_layout;

struct cpg_arguments {
  const cpg_word *words;
  int64_t extents[CPG_MAX_RANK];
  int64_t outputs;   /* the product of the extents */
  cpg_layout layout; /* the order of a reduction may depend on this and `in_order` alone */
  int tiled_loop;    /* that loop */
  bool in_order;     /* reduce strictly from first to last */
  bool in_place;     /* a store overwrites what a load reads at the same point */
  const cpg_arguments *sequel;
};

/* With m in the low half and s in the high, `n * m >> s` is `n / divisor` below 2^31. */
cpg_u64 cpg_reciprocal(int64_t divisor);
/* The work at one point, where an addition is 1. */
int cpg_program_cost(const cpg_program *program);

/* For an interpreter: gives each result a slot, which is used again once nothing more will read it.
 * What a check, store or reduction reads stays to the end. With `lasting`, a constant has its slot
 * to itself, and a reduction has two. */
cpg_status cpg_assign_slots(const cpg_program *program, bool lasting, int *slots, int *count);

/* False if programs like this one keep coming and seldom repeat. Its steps are then better launched
 * one at a time, until that has cost as much as a compile. Ask once for each launch. */
bool cpg_repays_compiling(const cpg_program *program, int64_t points);

/* Launches a program, compiling it if none of the same structure has been. */
cpg_status cpg_launch(const cpg_program *program, const cpg_arguments *arguments);

#endif
