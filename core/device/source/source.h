/* CUDA source as text. Needs no toolkit, so that any build can show what a GPU would run. */
#ifndef CPG_SOURCE_H
#define CPG_SOURCE_H

#include "core/device/backend.h"

struct cpg_stencil;

/* A growing string. Starts as `{0}`; once memory has run out, `failed` stays set. */
typedef struct {
  char *data;
  size_t length, capacity;
  bool failed;
} cpg_text;

void cpg_append(cpg_text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Gives the string to the caller, or fails and frees it. */
cpg_status cpg_finish_text(cpg_text *text, char **out);

/* The text of kernels/cuda/NAME.cuh, or of kernels/NAME.h if NAME begins with "pages/". It is
 * embedded by the build; NULL if there is no such file. */
const char *cpg_skeleton(const char *name);

/* A kernel that is one skeleton, for one type. Compared as bytes. */
typedef struct {
  enum {
    CPG_KERNEL_OF_SCAN,
    CPG_KERNEL_OF_COUNT,
    CPG_KERNEL_OF_BINS,
    CPG_KERNEL_OF_PACK,
    CPG_KERNEL_OF_GROUP_SUMS,
    CPG_KERNEL_OF_SPARSE_BLOCK
  } skeleton;
  cpg_dtype dtype;
  int reduction; /* of a scan */
} cpg_fixed_kernel;

/* Each gives a string for the caller to free. */

cpg_status cpg_program_source(const cpg_program *program, char **source);
cpg_status cpg_routine_source(const cpg_routine *routine, char **source);
cpg_status cpg_listing_source(const cpg_listing *listing, char **source);
cpg_status cpg_stencil_source(const struct cpg_stencil *stencil, char **source);
cpg_status cpg_fixed_kernel_source(const cpg_fixed_kernel *fixed, char **source);
/* Puts before `source` the prelude, and every CPG_FUNCTION of kernels/ that it needs. */
cpg_status cpg_complete_source(const char *source, char **complete);

/* Whether CPGPU_DUMP_DIR is set. Either back end then writes there the source of each kernel that
 * a GPU would run, named by its hash. */
bool cpg_dumping(void);
/* Completes `source` and writes it. A failure to write is ignored. */
void cpg_dump_source(const char *source);

/* Dumps what `writer`, which is one of the above, gives for `subject`. */
#define CPG_DUMP(writer, subject)                                                                  \
  do {                                                                                             \
    char *source_ = NULL;                                                                          \
    if (!cpg_dumping() || writer(subject, &source_) != CPG_OK) break;                              \
    cpg_dump_source(source_);                                                                      \
    free(source_);                                                                                 \
  } while (0)

#endif
