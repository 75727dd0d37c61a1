/* Turns planned nodes into one kernel. */
#ifndef CPG_LOWER_H
#define CPG_LOWER_H

#include "core/graph/node.h"

typedef struct {
  cpg_array *node;
  int word;           /* where its address goes */
  cpg_buffer *buffer; /* for the caller to fill in */
} cpg_kernel_output;

/* A complex node in which a kernel looks for an imaginary part. */
typedef struct {
  cpg_array *node;
  bool needed; /* the kernel's results rest on there being one */
} cpg_witness;

/* A word that comes from a node: the value of a constant, an address in stored data, or a shift
 * that moves against the start of an update. */
typedef struct {
  int word;
  int axis; /* of the update */
  cpg_dtype dtype;
  cpg_array *node;
  cpg_array *view; /* of that node, unless NULL: the address moves with its offset */
} cpg_word_source;

enum { CPG_WITNESSES_PER_REPORT = 8 };

typedef struct {
  cpg_program program;
  cpg_arguments arguments;
  cpg_word *words; /* those of `arguments` */
  bool checks;     /* it may raise the flag */
  /* In both, inputs come before their users. */
  cpg_nodes nodes;
  CPG_LIST(cpg_kernel_output) outputs;
  /* Each report has four bits for each of its witnesses, the last one's lowest. */
  CPG_LIST(cpg_witness) witnesses;
  int report_count, report_words[CPG_MOST_REPORTS]; /* for the caller to fill in */
  bool presumes;                                    /* some witness is needed */
  const cpg_array *inspected;                       /* if not NULL, an output to witness anyway */
  /* If the caller sets `traces`, every word that may differ between graphs of one form is listed.
   * Lowering clears it if it cannot say that of some word. */
  bool traces;
  CPG_LIST(cpg_word_source) sources;
} cpg_kernel;

/* The roots are one write, reductions of one layout, or other nodes of one size. They become
 * outputs, with whatever else on the way is planned to be stored. Reuses the memory of `kernel`,
 * which starts as `{0}`. */
cpg_status cpg_lower(cpg_array *const *roots, int count, cpg_kernel *kernel);

/* Tells the kernel where the output's buffer is. */
void cpg_address_output(cpg_kernel *kernel, const cpg_kernel_output *output);

/* Between these calls the kernel's totals look stored in their buffers, so that its sequel can be
 * lowered. */
void cpg_begin_sequel(const cpg_kernel *kernel);
void cpg_end_sequel(const cpg_kernel *kernel);
/* The kernel takes over the nodes and outputs of a sequel that has no reports. False, and nothing
 * has changed, if memory ran out. */
bool cpg_join_sequel(cpg_kernel *kernel, cpg_kernel *sequel);

/* Whether a product is best computed a row at a time, which reads its first factor once. */
bool cpg_wants_sweep(const cpg_array *product);

/* Saturation makes a signed sum or product depend on its order. */
static inline bool cpg_in_order(const cpg_array *reduction) {
  return reduction->reduction <= CPG_PRODUCT && cpg_dtype_kind(reduction->dtype) == CPG_KIND_SIGNED;
}

/* What a reduction gives for no elements. */
cpg_scalar cpg_reduction_start(cpg_reduction reduction, cpg_dtype dtype);

#endif
