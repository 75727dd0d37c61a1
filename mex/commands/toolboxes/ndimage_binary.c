/* The binary morphology of cupyx.scipy.ndimage. */
#include <math.h>

#include "mex/filter_request.h"

enum { MOST_AXES = 16, STEPS_BETWEEN_WAITS = 32 };

typedef struct {
  cpg_host_array structure;
  cpg_shape origin;
  cpg_array *mask; /* of the elements that may change, or NULL */
  double border;
  double iterations; /* below 1 for as many as change anything */
} steps;

/* True where a place differs from the centre along at most `connectivity` axes. */
static bool make_cross(cpg_filter_request *r, int rank, double connectivity,
                       cpg_host_array *cross) {
  *cross = (cpg_host_array){.shape.rank = rank, .count = 1};
  if (rank > MOST_AXES) return cpg_refuse(r->call, "a structure has at most %d axes", MOST_AXES);
  for (int axis = 0; axis < rank; axis++) cross->count *= cross->shape.dims[axis] = 3;
  cross->real = cpg_request_memory(r, cross->count, sizeof(double));
  for (int64_t k = 0; cross->real && k < cross->count; k++) {
    int moves = 0;
    for (int64_t axis = 0, rest = k; axis < rank; axis++, rest /= 3) moves += rest % 3 != 1;
    cross->real[k] = moves <= connectivity;
  }
  return cross->real != NULL;
}

static bool read_structure(cpg_filter_request *r, const char *name, cpg_host_array *structure) {
  return cpg_request_place(r, name) >= 0 ? cpg_request_array(r, name, structure)
                                         : make_cross(r, r->axes.rank, 1, structure);
}

/* The array becomes bool. */
static bool open_steps(cpg_filter_request *r, cpg_call *call, const char *const *names,
                       steps *how) {
  *how = (steps){0};
  if (!cpg_open_request(r, call, names, false)) return false;
  r->x = cpg_in_astype(&call->scope, r->x, CPG_BOOL);
  const int mask = cpg_request_place(r, "mask");
  if (mask >= 0) {
    const cpg_shape shape = cpg_shape_of(r->x);
    how->mask = cpg_in_astype(&call->scope, cpg_numpy_operand(call, mask), CPG_BOOL);
    if (how->mask && !cpg_has_shape(how->mask, &shape))
      return cpg_refuse(call, "\"mask\" must have the shape of the input");
  }
  return read_structure(r, names[1], &how->structure) &&
         cpg_request_tuple(r, "origin", 0, &how->origin) &&
         cpg_request_each(r, "border_value", CPG_WHOLE_NUMBERS, 0, 1, &how->border) &&
         cpg_request_each(r, "iterations", CPG_WHOLE_NUMBERS, 1, 1, &how->iterations);
}

static cpg_array *negated(cpg_scope *s, cpg_array *x) {
  return cpg_in_ufunc(s, CPG_OP_not, x, NULL);
}

static cpg_status differ(cpg_array *a, cpg_array *b, bool *answer) {
  cpg_scope s = cpg_open_scope();
  cpg_array *any = cpg_in_reduce_all(&s, CPG_MAX, cpg_in_binary(&s, CPG_OP_ne, a, b));
  return cpg_close_and_read(&s, any, CPG_BOOL, answer);
}

/* Holds one step at a time, and stops early if nothing changes. */
static cpg_status iterate(cpg_array *x, const cpg_neighbourhood *near, cpg_array *mask,
                          bool dilates, int64_t count, cpg_array **out) {
  const cpg_extremum how = {.is_greatest = dilates};
  cpg_status status = CPG_OK;
  bool changes = cpg_count(x) > 0;
  cpg_retain(x);
  for (int64_t done = 0; done < count && changes && status == CPG_OK;) {
    cpg_scope s = cpg_open_scope();
    cpg_array *made = CPG_IN(&s, cpg_extremum_filter, x, near, &how), *next = NULL;
    status = cpg_close_scope(&s, mask ? cpg_in_select(&s, mask, made, x) : made, &next);
    if (status == CPG_OK && ++done % STEPS_BETWEEN_WAITS == 0) status = differ(next, x, &changes);
    cpg_release(x);
    x = next;
  }
  if (status == CPG_OK)
    *out = x;
  else
    cpg_release(x);
  return status;
}

static bool has_centre(const cpg_neighbourhood *near) {
  int64_t centre = 0;
  for (int axis = near->size.rank - 1; axis >= 0; axis--)
    centre = centre * near->size.dims[axis] + near->before[axis];
  for (int64_t k = 0; k < near->count; k++)
    if (near->places[k] == centre) return true;
  return false;
}

static cpg_array *stepped(cpg_filter_request *r, cpg_array *x, const steps *how, bool dilates) {
  cpg_scope *s = &r->call->scope;
  cpg_neighbourhood near;
  if (!cpg_request_window(r, &how->structure.shape, &how->origin, &r->axes, dilates, &near) ||
      !cpg_request_taps(r, how->structure.real, CPG_TAPS_OF_TRUTHS, NULL, dilates, &near))
    return NULL;
  const bool border = how->border != 0;
  near.fill = border;
  if (how->iterations >= 1 || !has_centre(&near))
    return CPG_IN(s, iterate, x, &near, how->mask, dilates,
                  how->iterations >= 1 ? (int64_t)how->iterations : INT64_MAX);
  /* With its centre a structure only ever adds, or only takes away. One step brings the border in.
   */
  x = CPG_IN(s, iterate, x, &near, how->mask, dilates, border == dilates);
  if (!dilates) x = negated(s, x);
  cpg_array *limit = cpg_in_ufunc(s, CPG_OP_or, x, how->mask ? how->mask : negated(s, x));
  x = CPG_IN(s, cpg_reconstruct, x, limit, &near);
  return dilates ? x : negated(s, x);
}

/* The datum is whether it dilates. */
static void run_step(cpg_call *call) {
  static const char *const names[] = {"input",        "structure", "iterations",  "mask", "output",
                                      "border_value", "origin",    "brute_force", "axes", NULL};
  cpg_filter_request r;
  steps how;
  const bool is_valid = open_steps(&r, call, names, &how);
  cpg_close_request(&r, is_valid ? stepped(&r, r.x, &how, call->datum) : NULL);
}

/* The datum is whether it dilates first. */
static void run_there_and_back(cpg_call *call) {
  static const char *const names[] = {"input", "structure",    "iterations",  "output", "origin",
                                      "mask",  "border_value", "brute_force", "axes",   NULL};
  cpg_filter_request r;
  steps how;
  cpg_array *y = open_steps(&r, call, names, &how) ? stepped(&r, r.x, &how, call->datum) : NULL;
  cpg_close_request(&r, y ? stepped(&r, y, &how, !call->datum) : NULL);
}

static void run_propagation(cpg_call *call) {
  static const char *const names[] = {"input",        "structure", "mask", "output",
                                      "border_value", "origin",    "axes", NULL};
  cpg_filter_request r;
  steps how;
  const bool is_valid = open_steps(&r, call, names, &how);
  how.iterations = 0;
  cpg_close_request(&r, is_valid ? stepped(&r, r.x, &how, true) : NULL);
}

static void run_fill_holes(cpg_call *call) {
  static const char *const names[] = {"input", "structure", "output", "origin", "axes", NULL};
  cpg_scope *s = &call->scope;
  cpg_filter_request r;
  steps how;
  cpg_array *outside = NULL;
  if (open_steps(&r, call, names, &how)) {
    const cpg_shape shape = cpg_shape_of(r.x);
    how.mask = negated(s, r.x);
    how.border = 1;
    how.iterations = 0;
    outside = stepped(&r, CPG_IN(s, cpg_zeros, CPG_BOOL, &shape), &how, true);
  }
  cpg_close_request(&r, negated(s, outside));
}

static bool read_misses(cpg_filter_request *r, steps *how) {
  how->border = 1;
  if (cpg_request_place(r, "origin2") >= 0 && !cpg_request_tuple(r, "origin2", 0, &how->origin))
    return false;
  if (cpg_request_place(r, "structure2") >= 0)
    return read_structure(r, "structure2", &how->structure);
  for (int64_t k = 0; k < how->structure.count; k++)
    how->structure.real[k] = how->structure.real[k] == 0;
  return true;
}

static void run_hit_or_miss(cpg_call *call) {
  static const char *const names[] = {"input",   "structure1", "structure2", "output",
                                      "origin1", "origin2",    "axes",       NULL};
  cpg_scope *s = &call->scope;
  cpg_filter_request r;
  steps how;
  cpg_array *y = NULL;
  if (open_steps(&r, call, names, &how) && cpg_request_tuple(&r, "origin1", 0, &how.origin))
    y = stepped(&r, r.x, &how, false);
  if (y && read_misses(&r, &how))
    y = cpg_in_ufunc(s, CPG_OP_and, y, stepped(&r, negated(s, r.x), &how, false));
  cpg_close_request(&r, y);
}

static void run_generate(cpg_call *call) {
  static const char *const names[] = {"rank", "connectivity", NULL};
  cpg_filter_request r;
  cpg_host_array cross;
  double rank = 0, connectivity = 0;
  cpg_array *y = NULL;
  if (cpg_find_request(&r, call, names) &&
      cpg_request_each(&r, "rank", CPG_WHOLE_NUMBERS, CPG_REQUIRED, 1, &rank) &&
      cpg_request_each(&r, "connectivity", CPG_FINITE_NUMBERS, CPG_REQUIRED, 1, &connectivity) &&
      make_cross(&r, (int)fmin(fmax(rank, 0), MOST_AXES + 1), fmax(connectivity, 1), &cross))
    y = CPG_IN(&call->scope, cpg_upload, CPG_FLOAT64, &cross.shape, cross.real);
  cpg_close_request(&r, cpg_in_astype(&call->scope, y, CPG_BOOL));
}

const cpg_command cpg_toolboxes_ndimage_binary_commands[] = {
    CPG_NDIMAGE("binary_erosion", run_step, false),
    CPG_NDIMAGE("binary_dilation", run_step, true),
    CPG_NDIMAGE("binary_opening", run_there_and_back, false),
    CPG_NDIMAGE("binary_closing", run_there_and_back, true),
    CPG_NDIMAGE("binary_propagation", run_propagation, 0),
    CPG_NDIMAGE("binary_fill_holes", run_fill_holes, 0),
    CPG_NDIMAGE("binary_hit_or_miss", run_hit_or_miss, 0),
    CPG_NDIMAGE("generate_binary_structure", run_generate, 0),
    {NULL, NULL, 0, CPG_PLAIN}};
