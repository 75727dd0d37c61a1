/* The tape. The graph cannot serve as one, since running a node drops its inputs and writes
 * overwrite. So each traced array has a number, and an entry gives those of an operation's inputs
 * and results.
 *
 * Each operation of the graph begins with `if (cpg_taping)`, and then goes by way of its function
 * here, which calls it again with the tapes paused. Nothing is traced inside an evaluation. */
#ifndef CPG_TAPE_H
#define CPG_TAPE_H

#include "core/graph/node.h"
#include "core/graph/steps.h"
#include "cpgpu/gradients/tape.h"

/* An input or a result. */
typedef struct {
  uint64_t number;   /* 0 if it is not traced */
  cpg_array *keeper; /* of its value, if that is saved */
  const int64_t *dims;
  int rank;
  cpg_dtype dtype;
  bool may_be_complex, is_spread;
  bool is_held; /* its value, as a variable would hold it */
} cpg_tape_slot;

typedef struct cpg_tape_entry {
  int references;
  int input_count, result_count;
  uint64_t statement;
  const cpg_derivative *rule; /* NULL if there is none */
  char *culprit;              /* the call, if it may be refused; NULL inside a segment */
  const void *parameters;
  cpg_tape_slot slots[]; /* followed by their lengths, and the parameters */
} cpg_tape_entry;

typedef struct {
  cpg_array *array;
  uint64_t number, tapes; /* that it had before */
} cpg_borrowed_trace;

struct cpg_tape {
  uint64_t bit;        /* in `cpg_taping`; 0 once it is closed, and for a segment */
  uint64_t first, end; /* of the numbers that were given while it was open */
  bool is_spent, is_pulling;
  CPG_LIST(cpg_tape_entry *) entries;
  CPG_LIST(cpg_borrowed_trace) borrowed;
  /* Of a segment. */
  cpg_tape *outer;
  uint64_t around; /* the tapes that save nothing */
  cpg_nodes used;
};

static inline cpg_array *cpg_saved_in(const cpg_tape_slot *slot) {
  return slot->keeper ? cpg_input(slot->keeper, 0) : NULL;
}

/* Octave narrows a complex array that has no imaginary part, but a change of the inputs might give
 * it one. So its gradient keeps that part. */
static inline bool cpg_may_be_complex(const cpg_array *x) {
  return cpg_is_complex(x->dtype) || !cpg_is_settled(x) || x->trace.was_complex;
}

/* Gradients by half precision are summed in single. */
static inline cpg_dtype cpg_gradient_precision(cpg_dtype dtype) {
  return dtype == CPG_FLOAT16 ? CPG_FLOAT32 : cpg_real_dtype(dtype);
}

/* record.c */

uint64_t cpg_next_trace_number(void);
bool cpg_any_tape_lives(void);
void cpg_release_entry(cpg_tape_entry *entry);
cpg_tape_slot cpg_describe_slot(const cpg_array *x);
/* The bracket of a write. The rule's inputs are the old array, the value and the indices. */
typedef struct {
  cpg_bracket bracket;
  cpg_array *old; /* stands in for the target, which may be overwritten; NULL if memory ran out */
} cpg_write_bracket;
cpg_write_bracket cpg_begin_write_rule(cpg_array *target);
cpg_status cpg_end_write_rule(cpg_write_bracket write, cpg_status status,
                              const cpg_derivative *rule, const void *parameters,
                              cpg_array **target, cpg_array *value, cpg_array *indices);

/* pull.c: for rules that work in place. */

/* The sum so far for input `k`, which is NULL or may be replaced. */
cpg_array **cpg_sum_so_far(const cpg_backward *b, int k);
/* Whether the caller of the pass wants the gradient by input `k` itself. */
bool cpg_is_asked_for(const cpg_backward *b, int k);
/* Has the scope take over the gradient by the first result, and gives the reference to it. */
cpg_array **cpg_in_own_given(cpg_scope *s, const cpg_backward *b);
/* Leaves an array that is sure to be real as it is. */
cpg_array *cpg_in_conjugate(cpg_scope *s, cpg_array *x);

/* formulas.c */

cpg_status cpg_taped_map(const cpg_rules *rules, cpg_operation operation, int count,
                         cpg_array *const *inputs, cpg_array **out);

/* moves.c */

extern const cpg_derivative cpg_same_derivative; /* the first input's values, perhaps spread */
cpg_status cpg_taped_select(cpg_array *mask, cpg_array *a, cpg_array *b, cpg_array **out);
cpg_status cpg_taped_reshape(cpg_array *x, const cpg_shape *shape, cpg_array **out);
cpg_status cpg_taped_permute(cpg_array *x, int rank, const int *order, cpg_array **out);
cpg_status cpg_taped_broadcast(cpg_array *x, const cpg_shape *shape, cpg_array **out);
cpg_status cpg_taped_slice(cpg_array *x, const cpg_span *spans, cpg_array **out);
cpg_status cpg_taped_strided(cpg_array *x, const cpg_shape *shape, int64_t offset,
                             const int64_t *strides, cpg_array **out);
cpg_status cpg_taped_take(cpg_array *x, int axis, cpg_array *indices, cpg_array **out);
/* Its parameter is the axis, as an int. */
extern const cpg_derivative cpg_take_derivative;
cpg_status cpg_taped_assign(cpg_array **target, const cpg_span *spans, cpg_array *value);
cpg_status cpg_taped_scatter(cpg_array **target, cpg_layout layout, cpg_array *indices,
                             bool distinct, cpg_array *value);
cpg_status cpg_taped_concatenate(int axis, int count, cpg_array *const *parts, cpg_array **out);

/* sums.c */

/* Along all axes if `axis` is negative. */
cpg_status cpg_taped_reduce(cpg_reduction reduction, cpg_array *x, int axis, cpg_array **out);
extern const cpg_derivative cpg_product_derivative;
typedef struct {
  bool transpose_first, conjugate;
} cpg_gram_form;
extern const cpg_derivative cpg_gram_derivative;

#endif
