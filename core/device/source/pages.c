/* Chooses and writes the kernel for a method of kernels/pages/. */
#include "core/device/pages.h"
#include "core/base/util.h"
#include "source.h"

#include <limits.h>

enum { WARP = 32 };

static int64_t step_of(cpg_page_method method, int64_t rows, int64_t columns, int64_t width) {
  return (method < CPG_PAGES_svd ? rows : rows + (width > 0 ? columns : 0) + 1) | 1;
}

int64_t cpg_page_room(cpg_page_method method, int64_t rows, int64_t columns, int64_t width) {
  const int64_t step = step_of(method, rows, columns, width);
  switch (method) {
  case CPG_PAGES_multiply: return 1;
  case CPG_PAGES_solve:
  case CPG_PAGES_find_pivots: return step * (columns + 2);
  case CPG_PAGES_cholesky: return step * columns;
  case CPG_PAGES_hermitian_eig: return step * columns + 2 * (columns + 1);
  default: return step * (columns + (width > 0 ? 1 + width : 0));
  }
}

/* A thread alone scatters its stores, which matters where there is little else to do; and a sweep
 * that is unrolled has a copy of the rotation for each pair of columns. */
static bool suits_registers(cpg_page_method method, int columns, int room_bytes) {
  enum { MOST_BYTES = 720 };
  static const int most_columns[] = {
      [CPG_PAGES_multiply] = INT_MAX, [CPG_PAGES_solve] = 10, [CPG_PAGES_find_pivots] = 10,
      [CPG_PAGES_cholesky] = 3,       [CPG_PAGES_qr] = 2,     [CPG_PAGES_svd] = 4,
      [CPG_PAGES_hermitian_eig] = 4};
  return room_bytes <= MOST_BYTES && columns <= most_columns[method];
}

/* Compiling for the lengths pays only if there are many pages. It changes no bit. */
cpg_page_kernel cpg_page_kernel_for(cpg_page_method method, cpg_dtype dtype,
                                    const cpg_page_job *job) {
  enum { MANY_PAGES = 4096, MANY_ELEMENTS = 1 << 18 };
  const bool multiplies = method == CPG_PAGES_multiply, rotates = method >= CPG_PAGES_svd;
  if (job->count < (multiplies ? MANY_ELEMENTS : MANY_PAGES))
    return (cpg_page_kernel){.method = method, .dtype = dtype, .lanes = multiplies ? 1 : WARP};
  const int size = (int)cpg_dtype_size(dtype);
  const int room = (int)cpg_page_room(method, job->rows, job->columns, job->width);
  cpg_page_kernel kernel = {method, dtype, 1, job->rows, job->columns, job->width, room};
  if (suits_registers(method, job->columns, room * size)) return kernel;
  const int step = (int)step_of(method, job->rows, job->columns, job->width);
  /* Fewer lanes repeat less work, until too few warps fit beside their rooms. */
  const int wanted =
      job->columns > 16 ? job->columns / (rotates ? 2 : 1) : job->columns / (rotates ? 4 : 2);
  for (kernel.lanes = 2; kernel.lanes < cpg_least(wanted, WARP);) kernel.lanes *= 2;
  for (; kernel.lanes < WARP; kernel.lanes *= 2) {
    /* So padded, the columns of one team go on through the banks where those of the last ended. */
    const int padded = room + ((kernel.lanes * step - room) & (128 / size - 1));
    if (padded * size * (WARP / kernel.lanes) > CPG_MOST_ROOM_BYTES / 2) continue;
    kernel.room = padded;
    break;
  }
  return kernel;
}

static void define_length(cpg_text *text, const char *macro, const char *field, int length,
                          bool fixed) {
  if (fixed) cpg_append(text, "#define %s %d\n", macro, length);
  if (!fixed) cpg_append(text, "#define %s job->%s\n", macro, field);
}

cpg_status cpg_page_kernel_source(const cpg_page_kernel *kernel, char **source) {
#define ROW(function, file) {#function, "pages/" #file},
  static const struct { const char *function, *file; } methods[] = {CPG_PAGE_METHODS(ROW)};
  static const char *const of_complex[] = {"plus", "minus", "plain_product", "rdivide",
                                           "conj", "abs",   "abs2"};
  const bool fixed = kernel->rows > 0, is_complex = cpg_is_complex(kernel->dtype);
  cpg_text text = {0};
  /* A function is taken from the library if the source has its whole name. */
  for (size_t k = 0; is_complex && k < sizeof of_complex / sizeof *of_complex; k++)
    cpg_append(&text, "// cpg_%s_%s\n", of_complex[k], cpg_dtype_suffix(kernel->dtype));
  cpg_append(&text,
             "#define METHOD NAMED(%s)\n#define SINGLE %d\n#define COMPLEX %d\n#define LANES %d\n"
             "#define ROOM %d\n#define MOST_ROWS %d\n",
             methods[kernel->method].function, cpg_real_dtype(kernel->dtype) == CPG_FLOAT32,
             is_complex, kernel->lanes, fixed ? kernel->room : 1,
             fixed ? kernel->rows : CPG_MOST_SOLVED_ROWS);
  define_length(&text, "ROWS", "rows", kernel->rows, fixed);
  define_length(&text, "COLUMNS", "columns", kernel->columns, fixed);
  define_length(&text, "WIDTH", "width", kernel->width, fixed);
  cpg_append(&text, "%s%s%s%s%s%s", cpg_skeleton("pages/job"), cpg_skeleton("page_team"),
             cpg_skeleton("pages/team"),
             kernel->method >= CPG_PAGES_svd ? cpg_skeleton("pages/reflect") : "",
             cpg_skeleton(methods[kernel->method].file), cpg_skeleton("pages"));
  return cpg_finish_text(&text, source);
}
