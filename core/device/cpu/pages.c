/* The methods for small pages, with one thread for a team. */
#include "core/device/pages.h"
#include "core/device/product.h"
#include "core/device/source/source.h"
#include "kernels/scalar.h"

#include <stdlib.h>

#define NAMED(name) CPG_PASTE(name##_, SUFFIX)
#define ROWS job->rows
#define COLUMNS job->columns
#define WIDTH job->width
#define MOST_ROWS CPG_MOST_SOLVED_ROWS
#define LANES 1
#define LANE 0
#define MEET()
#define ANY(flag) (flag)
#define LARGEST(size) (size)
#define UNROLLED
#define ROLLED

#define SUFFIX f32
#define SINGLE 1
#define COMPLEX 0
#include "pages_typed.h"
#define SUFFIX f64
#define SINGLE 0
#define COMPLEX 0
#include "pages_typed.h"
#define SUFFIX c64
#define SINGLE 1
#define COMPLEX 1
#include "pages_typed.h"
#define SUFFIX c128
#define SINGLE 0
#define COMPLEX 1
#include "pages_typed.h"

typedef void team_function(const cpg_page_job *job, cpg_i64 team, void *room);

cpg_status cpg_cpu_small_pages(cpg_page_method method, cpg_dtype dtype, const cpg_page_job *job) {
  enum { LEAST_SHARED_WORK = 1 << 15 };
#define ROW(function, file) {function##_f32, function##_f64, function##_c64, function##_c128},
  static team_function *const functions[][CPG_BLAS_TYPES] = {CPG_PAGE_METHODS(ROW)};
  const cpg_page_kernel kernel = cpg_page_kernel_for(method, dtype, job);
  CPG_DUMP(cpg_page_kernel_source, &kernel);
  const int64_t work = job->count * cpg_page_room(method, job->rows, job->columns, job->width);
#pragma omp parallel if (work >= LEAST_SHARED_WORK)
  {
    cpg_c128 room[CPG_MOST_ROOM_BYTES / sizeof(cpg_c128)];
#pragma omp for schedule(guided)
    for (int64_t team = 0; team < job->count; team++)
      functions[method][cpg_blas_type(dtype)](job, team, room);
  }
  return CPG_OK;
}
