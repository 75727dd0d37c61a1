/* Algebra on many small pages, each by a team of threads. The text of this folder serves both back
 * ends: the cpu's includes it once for each type, and a GPU compiles it for one type and method. */
#ifndef CPG_PAGES_JOB_H
#define CPG_PAGES_JOB_H

enum { CPG_PAGE_AXES = 3, CPG_MOST_SOLVED_ROWS = 32 };

/* Steps are in elements. Only a product reads more than the first of `page_steps`. */
typedef struct {
  const void *data;
  cpg_i64 row_step, column_step, page_steps[CPG_PAGE_AXES];
  int conjugate;
} cpg_page_operand;

/* Each method says what it makes of these. Results are contiguous. */
typedef struct {
  cpg_page_operand a, b;
  void *out[3];
  int *info;     /* for each page: 0 if all went well */
  cpg_i64 count; /* of teams */
  cpg_u32 page_counts[CPG_PAGE_AXES];
  int rows, columns, width; /* which a GPU may compile as constants */
  int sides, upper;
} cpg_page_job;

#endif
