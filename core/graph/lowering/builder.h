/* Builds the one program that is being lowered: its loops, instructions and index arithmetic.
 * A value is the number of the instruction that gives it. After a failure every call does nothing
 * that matters, so callers check once, at the end. */
#ifndef CPG_BUILDER_H
#define CPG_BUILDER_H

#include "core/graph/node.h"
#include "form.h"

/* A place is the number of a form. This one is the linear index of the loops themselves. */
enum { CPG_OWN_PLACE = 0 };

/* Starts with as few loops as the layout allows. Elementwise work has a length of 1. */
void cpg_begin_loops(const cpg_layout *layout, bool reduces);
/* Starts again with the loops of a reduction along the rows of a matrix, but no totals. */
void cpg_sweep_rows(int64_t rows, int64_t columns);
/* Starts a program on the present loops. */
void cpg_begin_program(void);
/* Whether the program must be begun again: a loop was split to spare a division. */
bool cpg_loops_changed(void);
bool cpg_building(void);
void cpg_fail_building(cpg_status status);
/* What it gives holds until the next program is begun. */
cpg_status cpg_end_program(cpg_program *program, cpg_arguments *arguments, cpg_word **words);
/* Makes it hold until the next call of this. */
void cpg_set_program_aside(void);

/* Gives an earlier instruction instead, if it computes the same. */
int cpg_emit(cpg_code code, cpg_dtype dtype, const cpg_variant *variant, int a, int b, int c);
/* Likewise for one that takes a word. */
int cpg_emit_with(cpg_code code, cpg_dtype dtype, int a, cpg_word word);
/* Always a new instruction, with new words. Gives the number of the last word in `*last_word`. */
int cpg_emit_fresh(cpg_instruction instruction, const cpg_word *words, int count, int *last_word);
cpg_dtype cpg_type_of_value(int value);
int cpg_word_of_value(int value);

void cpg_reduced_coordinate(cpg_form *form);
int cpg_place_of(const cpg_form *form);
void cpg_form_at(int number, cpg_form *form);
/* The loop along which the place `number` moves by one element, if the first loop leaps; otherwise
 * 0. */
int cpg_transposed_loop(int number);
/* Adds `factor` times an index that is known to be below `extent`. */
void cpg_add_variable(cpg_form *form, int index, int64_t extent, int64_t factor);
/* The terms of `form` as an index, without its offset; CPG_NO_VALUE if there are none. */
int cpg_emit_terms(const cpg_form *form);
int cpg_emit_form(const cpg_form *form);
/* How often that has been called for this program. */
int cpg_count_emitted_forms(void);
/* A `cpg_divider` that always succeeds. */
bool cpg_emit_division(cpg_form *form, int64_t divisor, cpg_form *remainder);

#endif
