/* Reads a planned node as a stage of a stencil: a formula on the points of a lattice. */
#ifndef CPG_STENCIL_STAGE_H
#define CPG_STENCIL_STAGE_H

#include "core/device/stencil.h"
#include "core/graph/node.h"

typedef struct {
  const cpg_array *model;     /* stages have its type, and about its size */
  int rank;                   /* how many of its axes are longer than 1 */
  int axes[CPG_STENCIL_AXES]; /* those */
} cpg_lattice;

/* False if stencils do not suit an array of this shape. */
bool cpg_lattice_of(const cpg_array *model, cpg_lattice *lattice);
bool cpg_fits_lattice(const cpg_lattice *lattice, const cpg_array *x);

/* An order, with no `back` or `word` yet. A neighbour is an array that may be an earlier stage. */
typedef struct {
  cpg_stencil_order order;
  cpg_array *node;              /* the constant, the update, or what is read; else NULL */
  int64_t at[CPG_STENCIL_AXES]; /* its coordinates, less those of the point */
} cpg_stage_term;

typedef CPG_LIST(cpg_stage_term) cpg_stage_terms;

/* Appends the terms of `node`, which end with its result. False, and nothing is added, if it is no
 * such formula, or is too costly to repeat in the margins. */
bool cpg_read_stage(const cpg_lattice *lattice, cpg_array *node, cpg_stage_terms *terms);

/* How many words a term takes as an order with this code. */
int cpg_count_stage_words(const cpg_lattice *lattice, cpg_stencil_code code);
/* Fills them. False if they need an array that is not yet stored. */
bool cpg_fill_stage_words(const cpg_lattice *lattice, const cpg_stage_term *term,
                          cpg_stencil_code code, cpg_word *words);

#endif
