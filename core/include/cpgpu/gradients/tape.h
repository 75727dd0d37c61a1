/* Tapes: recording operations, and sending gradients back through them. */
#ifndef CPGPU_GRADIENTS_TAPE_H
#define CPGPU_GRADIENTS_TAPE_H

#include "../operations.h"
#include "rule.h"

typedef struct cpg_tape cpg_tape;

/* Tapes nest. Each records the operations that depend on what it watches. */
cpg_status cpg_open_tape(cpg_tape **out);
/* Stops the recording. What was recorded stays until the tape is freed. */
void cpg_close_tape(cpg_tape *tape);
void cpg_free_tape(cpg_tape *tape);

/* A traced array with the values of the floating `x`. */
cpg_status cpg_watch(cpg_tape *tape, cpg_array *x, cpg_array **out);
/* Traces `x` itself, for whoever holds it, until the tape is freed. */
cpg_status cpg_watch_in_place(cpg_tape *tape, cpg_array *x);

/* Whether `x` has been on a tape, and one that might know it has yet to be freed. */
bool cpg_was_traced(const cpg_array *x);

/* A segment is a tape that records nothing. While it is open, the tapes around it save no values,
 * and it lists the traced arrays from outside that are used. */
cpg_status cpg_open_segment(cpg_tape **out);
/* Counts `x` as used. */
cpg_status cpg_note_use(cpg_array *x);
/* Borrowed. NULL past the last. */
cpg_array *cpg_used_by_segment(const cpg_tape *segment, int k);

typedef enum {
  CPG_KEEP_TAPE,  /* the gradients are constants to this tape */
  CPG_TRACE_PULL, /* it records their computation too, if it is open */
  CPG_SPEND_TAPE  /* saved values are freed on the way, so this is its last use */
} cpg_pull_mode;

typedef struct {
  int result_count, input_count;
  cpg_array *const *results, *const *seeds; /* a seed has its result's count, or one element */
  cpg_array *const *inputs;
  cpg_pull_mode mode;
} cpg_pull_request;

/* The gradient of the sum of `real (conj (seed) .* result)` by each input, in its shape and type.
 * Any array may be NULL, and a NULL input has a NULL gradient. */
cpg_status cpg_pull(cpg_tape *tape, const cpg_pull_request *request, cpg_array **gradients);

/* `describe` says what the user's code is doing now, as "sort: the call at line 3 of f.m". The text
 * need last only until its next call. */
void cpg_set_tape_locator(const char *(*describe)(void));
/* Fails, saying that `what`, which is such a text, cannot be differentiated. */
cpg_status cpg_refuse_gradient(const char *what);

/* What was being done at the first read that `cpg_note_read` has noted, or NULL if there is none.
 */
const char *cpg_first_read(void);
/* Replaces the floating `*x` by an array that no gradient may reach, because of those reads. */
cpg_status cpg_blame_reads(cpg_array **x);
void cpg_forget_reads(void);

/* False if the operation has floating operands and results, but neither a sound rule nor a reason
 * for having none. */
bool cpg_accounts_for_gradient(cpg_operation operation);

#endif
