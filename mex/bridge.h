/* What the gateway (C) and the handle (C++, mex/handle/) know of each other. Only `cpg_serve`
 * throws. Commands include gateway.h, which builds on this. */
#ifndef CPG_BRIDGE_H
#define CPG_BRIDGE_H

#include "cpgpu.h"

#ifdef __cplusplus
extern "C" {
#endif

#include "cpgpu/gradients/tape.h"

/* Any Octave value, borrowed for the length of a call. NULL is an absent one. */
typedef struct cpg_value cpg_value;

typedef enum {
  CPG_VALUE_ABSENT,   /* past the last argument */
  CPG_VALUE_DEVICE,   /* a gpuarray */
  CPG_VALUE_FULL,     /* a host numeric or logical scalar or array */
  CPG_VALUE_RANGE,    /* a host range of doubles, not yet expanded */
  CPG_VALUE_DIAGONAL, /* a diagonal or permutation matrix: see compact_values.h */
  CPG_VALUE_TEXT,     /* a char array. In a subscript, ":" means the colon */
  CPG_VALUE_COLON,    /* the `:` of a subscript */
  CPG_VALUE_SPARSE,   /* a host sparse matrix */
  CPG_VALUE_OTHER     /* cells, structs, function handles, objects */
} cpg_value_kind;

typedef struct {
  double first, step, last;
  int64_t count;
} cpg_value_range;

/* What a class name means. */
typedef struct {
  bool on_device;  /* "gpuarray", "gpuArray", or the string from `class (g)` */
  bool has_dtype;  /* false for a plain "gpuarray" or "gpuArray" */
  cpg_dtype dtype; /* never complex; CPG_FLOAT64 unless `has_dtype` */
} cpg_class;

/* The types before this one are those that Octave has. */
#define CPG_HOST_DTYPE_COUNT CPG_FLOAT16

/* Octave's name for the class: "double" for CPG_FLOAT64 and CPG_COMPLEX128. */
const char *cpg_class_name(cpg_dtype dtype);

cpg_value_kind cpg_value_kind_of(const cpg_value *value);
/* The array of a device value, borrowed; otherwise NULL. */
cpg_array *cpg_value_array(const cpg_value *value);
/* Whether it is such a value, and was declared to have no element twice. */
bool cpg_value_is_distinct(const cpg_value *value);
/* Also true of a sparse, diagonal or permutation matrix there. */
bool cpg_value_is_on_device(const cpg_value *value);
/* As `size` gives it: the rank is at least 2. False past CPG_MAX_RANK. */
bool cpg_value_shape(const cpg_value *value, cpg_shape *shape);
int64_t cpg_value_count(const cpg_value *value);
/* Text counts as CPG_FLOAT64. False for a colon and for CPG_VALUE_OTHER. */
bool cpg_value_dtype(const cpg_value *value, cpg_dtype *dtype);
/* A new reference to a device value's array, or to a device copy of a full, range, diagonal or
 * text value. Scalars and ranges are not uploaded. CPG_ERROR_TYPE for the other kinds. */
cpg_status cpg_value_to_array(const cpg_value *value, cpg_array **out);
/* Likewise for an operand, which is only read: a host array is sent once while it is unchanged, and
 * not at all if its elements are all the same. */
cpg_status cpg_value_to_operand(const cpg_value *value, cpg_array **out);
/* What was learnt of a CPG_VALUE_FULL as a subscript. */
typedef struct {
  cpg_subscript chosen;
  int64_t extent;
  int writes; /* how often it has been read for writing, up to 2 */
} cpg_learnt_subscript;
/* These two give and take references of their own to its arrays. */
bool cpg_recall_subscript(const cpg_value *value, cpg_learnt_subscript *learnt);
void cpg_remember_subscript(const cpg_value *value, const cpg_learnt_subscript *learnt);
/* Of a CPG_VALUE_RANGE. */
cpg_value_range cpg_value_range_of(const cpg_value *value);
/* The elements of a CPG_VALUE_FULL in column-major order, of type `cpg_value_dtype`. NULL for
 * other kinds, and perhaps for an empty array. */
const void *cpg_value_data(const cpg_value *value);
/* Every element of a real host or device value as a double. CPG_ERROR_TYPE for text, complex
 * values and what is no array. */
cpg_status cpg_value_read(const cpg_value *value, double *elements);
/* Copies a string of one row (or ""), with its terminator. False if it is none, or too long. */
bool cpg_value_text(const cpg_value *value, char *text, size_t capacity);
/* False unless the value is the name of a numeric or logical class, or of the device's. */
bool cpg_value_class(const cpg_value *value, cpg_class *meaning);

/* The values that a call returns, in order. Each function gives false if host memory ran out. */
typedef struct cpg_results cpg_results;
/* Takes a reference of its own. */
bool cpg_results_add_array(cpg_results *results, cpg_array *x);
bool cpg_results_add_host(cpg_results *results, cpg_dtype dtype, const cpg_shape *shape,
                          const void *data);
/* The host's copy of `x`, real if `x` narrows. */
cpg_status cpg_results_add_gathered(cpg_results *results, cpg_array *x);
bool cpg_results_add_text(cpg_results *results, const char *text);
bool cpg_results_add_value(cpg_results *results, const cpg_value *value);
/* Moves the latest value into field `name` of the struct before it, which this starts if need be.
 */
bool cpg_results_make_field(cpg_results *results, const char *name);
/* Of the latest value, which is an array. It holds until that is written. */
void cpg_results_declare_distinct(cpg_results *results);
/* The warning is raised when the command has returned. */
bool cpg_results_add_warning(cpg_results *results, const char *identifier, const char *message);

/* These prepare Octave's own errors for a subscript, which it completes with the variable's name.
 */
void cpg_results_refuse_index(cpg_results *results, double index, int position, int count);
void cpg_results_refuse_range(cpg_results *results, int64_t index, int64_t length, int position,
                              int count, const cpg_shape *shape);

/* A capsule is an opaque value that owns a pointer, and frees it when its last copy is cleared. */
typedef struct {
  const char *name;
  void (*free)(void *pointer);
} cpg_capsule_kind;

/* Takes over `pointer`, also if it fails. */
bool cpg_results_add_capsule(cpg_results *results, const cpg_capsule_kind *kind, void *pointer);
/* The place that holds a capsule's pointer: to consume it, store NULL. NULL for other values. */
void **cpg_value_capsule(const cpg_value *value, const cpg_capsule_kind *kind);

/* Places in the user's code, and a record of the activities at each. */
extern const cpg_profiler cpg_script_profiler;
/* Frames in these two folders are not the user's. False if host memory ran out. */
bool cpg_clear_profile(const char *package, const char *library);
bool cpg_results_add_profile(cpg_results *results);

/* Host fallbacks: what is done about them, and how often each function has needed one. */
typedef enum { CPG_FALLBACK_WARN, CPG_FALLBACK_ALLOW, CPG_FALLBACK_ERROR } cpg_fallback_mode;
cpg_fallback_mode cpg_get_fallback_mode(void);
void cpg_set_fallback_mode(cpg_fallback_mode mode);
/* The k-th function to fall back. False past the last. */
bool cpg_fallback_at(int k, const char **name, int64_t *count);

typedef enum {
  CPG_OUTCOME_DONE,     /* so far, or for good; `scope.status` may yet say otherwise */
  CPG_OUTCOME_DECLINED, /* the host function decides; a counted fallback if it succeeds */
  CPG_OUTCOME_ON_HOST,  /* the host function runs on the arguments' values; not counted */
  CPG_OUTCOME_EXPANDED, /* the usual command runs, as if compact matrices were full */
  CPG_OUTCOME_RAISED    /* `identifier` and `message` are the error */
} cpg_outcome;

/* The identifier of a failure that the host would not have had; otherwise "". */
static inline const char *cpg_failure_identifier(cpg_status status) {
  if (status == CPG_ERROR_MEMORY) return "Octave:bad-alloc";
  return status == CPG_ERROR_DEVICE || status == CPG_ERROR_INTERRUPTED ? "cpgpu:device" : "";
}

/* What a failure's message begins with. Work is lazy, so the command that finds memory short is
 * seldom the cause, and it may have no name that the user knows. */
static inline const char *cpg_failure_name(cpg_status status, const char *name) {
  return status == CPG_ERROR_MEMORY ? "gpuarray" : name;
}

enum { CPG_MESSAGE_CAPACITY = 512 };

typedef struct {
  const char *name; /* of the command */
  int datum;        /* from its row of the table */
  int count;        /* of the arguments */
  const cpg_value *const *arguments;
  int wanted;      /* nargout. The first output is returned even if this is 0 */
  cpg_scope scope; /* owns what is made for the call, and holds its status */

  /* The rest is the gateway's own. */
  cpg_results *results;
  cpg_array **target;
  cpg_outcome outcome;
  const char *identifier;
  char message[CPG_MESSAGE_CAPACITY];
} cpg_call;

/* Which arguments a command is for. It is reached by `__cpgpu__ ("name", ...)`, and by the
 * operator, mapper or built-in function of its name; handle/intercept/policy.cc has the exceptions.
 */
typedef enum {
  /* Full arrays, under Octave's rules. */
  CPG_PLAIN,
  /* Takes the place of any other command of its name if an argument is sparse: see sparse_values.h.
   */
  CPG_SPARSE,
  /* Goes before the other command of its name if an argument is a diagonal or permutation matrix:
   * see compact_values.h. */
  CPG_COMPACT,
  /* Follows NumPy's rules: see numpy.h. */
  CPG_NUMPY
} cpg_role;

typedef struct {
  const char *name;
  void (*run)(cpg_call *call);
  int datum; /* lets one function serve a family: an operation, a type, a direction */
  cpg_role role;
} cpg_command;

/* The gateway, as the handle calls it once the MEX file has introduced itself. */
typedef struct {
  const cpg_command *const *families; /* ends with NULL */
  /* Runs a call whose arguments, `wanted`, `results` and `target` are set, and sets its outcome. */
  void (*run)(const cpg_command *command, cpg_call *call);
} cpg_gateway;

/* Serves a call of the MEX function. Its arrays are mxArrays, and it jumps as `mexErrMsgTxt` does.
 * The first call introduces the gateway, and the handle itself serves "load", "unload" and
 * `cpgpu.auto`. */
void cpg_serve(const cpg_gateway *gateway, int wanted, void **outputs, int count,
               const void *const *arguments);

#ifdef __cplusplus
}
#endif

#endif
