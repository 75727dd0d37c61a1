/* Arguments and results of NumPy's API. */
#include "numpy.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { NAME_CAPACITY = 64 };

static const cpg_shape no_axes;

bool cpg_refuse(cpg_call *call, const char *format, ...) {
  char cause[CPG_MESSAGE_CAPACITY];
  va_list values;
  va_start(values, format);
  vsnprintf(cause, sizeof cause, format, values);
  va_end(values);
  return cpg_raise(call, "", "%s: %s", call->name, cause);
}

bool cpg_require(cpg_call *call, int count) {
  if (call->count == count) return true;
  return cpg_refuse(call, "takes %d argument%s and no keywords, but got %d", count,
                    count == 1 ? "" : "s", call->count);
}

static bool is_none(const cpg_call *call, int k) {
  cpg_shape shape;
  return cpg_kind_at(call, k) == CPG_VALUE_FULL && cpg_count_at(call, k) == 0 &&
         cpg_value_shape(call->arguments[k], &shape) && shape.dims[0] == 0 && shape.dims[1] == 0;
}

static bool refuse_keyword(cpg_call *call, int k, const char *const *names) {
  char allowed[CPG_MESSAGE_CAPACITY / 2] = "", given[NAME_CAPACITY];
  for (size_t length = 0; *names && length < sizeof allowed; names++)
    length += (size_t)snprintf(allowed + length, sizeof allowed - length, "%s\"%s\"",
                               length ? ", " : "", *names);
  if (!cpg_value_text(call->arguments[k], given, sizeof given))
    return cpg_refuse(call, "argument %d must be a keyword: %s", k + 1, allowed);
  return cpg_refuse(call, "unknown keyword \"%s\"; the keywords are %s", given, allowed);
}

static int keyword_at(const cpg_call *call, int k, const char *const *names) {
  for (int i = 0; cpg_is_text(call, k) && names[i]; i++)
    if (cpg_is_option(call, k, names[i])) return i;
  return -1;
}

/* Whether the pair at `k` has a keyword about the result's memory, and leaves that as it is. */
static bool is_idle_pair(cpg_call *call, int k) {
  static const char *const idle[] = {"out", "like", "device", "subok", NULL};
  const int which = keyword_at(call, k, idle);
  if (which < 0 || k + 1 == call->count) return false;
  if (is_none(call, k + 1) || cpg_is_option(call, k, "subok")) return true;
  return which == 0 &&
         cpg_refuse(call, "arrays are values, so there is no \"out\"; use the result");
}

static bool names_dtype(const cpg_call *call, int k, cpg_dtype *dtype) {
  static const struct {
    const char *name;
    cpg_dtype dtype;
  } others[] = {{"int", CPG_INT64},      {"float", CPG_FLOAT64}, {"complex", CPG_COMPLEX128},
                {"intp", CPG_INT64},     {"uintp", CPG_UINT64},  {"uint", CPG_UINT64},
                {"half", CPG_FLOAT16},   {"?", CPG_BOOL},        {"b1", CPG_BOOL},
                {"i1", CPG_INT8},        {"i2", CPG_INT16},      {"i4", CPG_INT32},
                {"i8", CPG_INT64},       {"u1", CPG_UINT8},      {"u2", CPG_UINT16},
                {"u4", CPG_UINT32},      {"u8", CPG_UINT64},     {"f2", CPG_FLOAT16},
                {"f4", CPG_FLOAT32},     {"f8", CPG_FLOAT64},    {"c8", CPG_COMPLEX64},
                {"c16", CPG_COMPLEX128}, {"f", CPG_FLOAT32},     {"d", CPG_FLOAT64},
                {"F", CPG_COMPLEX64},    {"D", CPG_COMPLEX128}};
  char name[NAME_CAPACITY];
  cpg_class meaning;
  if (!cpg_value_text(call->arguments[k], name, sizeof name)) return false;
  for (int i = 0; i < CPG_DTYPE_COUNT; i++)
    if (strcmp(name, cpg_dtype_name(i)) == 0) return *dtype = i, true;
  for (size_t i = 0; i < sizeof others / sizeof *others; i++)
    if (strcmp(name, others[i].name) == 0) return *dtype = others[i].dtype, true;
  if (!cpg_is_class(call, k, &meaning) || !meaning.has_dtype) return false;
  return *dtype = meaning.dtype, true;
}

bool cpg_find_keywords(cpg_call *call, int required, const char *const *names, int *places) {
  int count = 0, k = required;
  for (; names[count]; count++) places[count] = -1;
  if (call->count < required)
    return cpg_refuse(call, "takes at least %d argument%s", required, required == 1 ? "" : "s");
  /* A type's name is the only text that can be a value. */
  for (int i = 0; i < count && k < call->count; i++, k++) {
    cpg_dtype dtype = CPG_BOOL;
    const bool last = k == call->count - 1;
    if (cpg_is_text(call, k) &&
        (strcmp(names[i], "dtype") != 0 || keyword_at(call, k, names) >= 0 ||
         !(last || names_dtype(call, k, &dtype))))
      break;
    places[i] = k;
  }
  for (; k < call->count; k += 2) {
    const int i = keyword_at(call, k, names);
    if (i < 0 && is_idle_pair(call, k)) continue;
    if (i < 0) return refuse_keyword(call, k, names);
    if (k + 1 == call->count) return cpg_refuse(call, "\"%s\" has no value", names[i]);
    if (places[i] >= 0) return cpg_refuse(call, "\"%s\" is given twice", names[i]);
    places[i] = k + 1;
  }
  for (int i = 0; i < count; i++)
    if (places[i] >= 0 && is_none(call, places[i])) places[i] = -1;
  return true;
}

static cpg_array *read_array(cpg_call *call, int k, __typeof__(cpg_value_to_array) *move) {
  if (!cpg_going(call)) return NULL;
  cpg_array *x = cpg_value_numpy(call->arguments[k]);
  if (x) return x;
  const cpg_value_kind kind = cpg_kind_at(call, k);
  if (kind != CPG_VALUE_DEVICE && kind != CPG_VALUE_FULL && kind != CPG_VALUE_RANGE &&
      kind != CPG_VALUE_DIAGONAL)
    cpg_refuse(call, "argument %d must be a full numeric or logical array", k + 1);
  x = CPG_IN(&call->scope, move, call->arguments[k]);
  if (!x || !cpg_check(call, cpg_narrow(x))) return NULL;
  cpg_shape shape = cpg_octave_shape(x);
  if (shape.rank == 2 && shape.dims[0] == 1)
    shape = (cpg_shape){shape.dims[1] != 1, {shape.dims[1]}};
  return cpg_has_shape(x, &shape) ? x : cpg_in_reshape(&call->scope, x, shape);
}

cpg_array *cpg_numpy_argument(cpg_call *call, int k) {
  return read_array(call, k, cpg_value_to_array);
}

cpg_array *cpg_numpy_operand(cpg_call *call, int k) {
  return read_array(call, k, cpg_value_to_operand);
}

/* The real part of a host scalar. */
static double number_at(const cpg_call *call, int k, cpg_dtype dtype) {
  double value = 0;
  if (dtype == CPG_FLOAT64 && cpg_kind_at(call, k) == CPG_VALUE_FULL)
    return *(const double *)cpg_value_data(call->arguments[k]);
  return cpg_value_read(call->arguments[k], &value) == CPG_OK ? value : NAN;
}

bool cpg_is_weak(const cpg_call *call, int k, cpg_dtype *dtype) {
  const cpg_value_kind kind = cpg_kind_at(call, k);
  if ((kind != CPG_VALUE_FULL && kind != CPG_VALUE_RANGE) || cpg_count_at(call, k) != 1 ||
      !cpg_value_dtype(call->arguments[k], dtype))
    return false;
  if (*dtype == CPG_FLOAT64) {
    const double value = number_at(call, k, *dtype);
    if (value >= -0x1p63 && value < 0x1p63 && value == trunc(value) &&
        (value != 0 || !signbit(value)))
      *dtype = CPG_INT64;
  } else if (*dtype != CPG_BOOL) {
    *dtype = cpg_promote(cpg_is_integer(*dtype) ? CPG_BOOL : *dtype,
                         cpg_is_integer(*dtype) ? CPG_INT64 : CPG_FLOAT64);
  }
  return true;
}

cpg_dtype cpg_promote_weak(cpg_dtype dtype, cpg_dtype weak) {
  if (cpg_is_floating(dtype))
    return cpg_is_complex(weak) ? cpg_promote(dtype, CPG_COMPLEX64) : dtype;
  return dtype == CPG_BOOL || cpg_is_floating(weak) ? weak : dtype;
}

static bool holds(cpg_call *call, int k, cpg_dtype own, cpg_dtype dtype) {
  if (own == dtype) return true;
  if (own == CPG_UINT64 && dtype == CPG_INT64)
    return *(const uint64_t *)cpg_value_data(call->arguments[k]) <= INT64_MAX;
  const bool has_sign = cpg_dtype_kind(dtype) == CPG_KIND_SIGNED;
  const double above = ldexp(1, 8 * (int)cpg_dtype_size(dtype) - has_sign);
  const double value = trunc(number_at(call, k, own));
  return value >= (has_sign ? -above : 0) && value < above;
}

cpg_array *cpg_weak_argument(cpg_call *call, int k, cpg_dtype dtype) {
  cpg_scope *s = &call->scope;
  cpg_dtype own = CPG_FLOAT64;
  (void)cpg_value_dtype(call->arguments[k], &own);
  if (cpg_is_complex(own) && !cpg_is_complex(dtype) && dtype != CPG_BOOL)
    cpg_refuse(call, "a complex number cannot be %s", cpg_dtype_name(dtype));
  if (cpg_going(call) && cpg_is_integer(dtype) && !holds(call, k, own, dtype))
    cpg_refuse(call, "%.17g is out of bounds for %s", number_at(call, k, own),
               cpg_dtype_name(dtype));
  cpg_array *x = NULL;
  if (own == CPG_FLOAT64) {
    const double value = number_at(call, k, own);
    x = cpg_in_double(s, cpg_is_integer(dtype) ? trunc(value) : value);
  } else {
    x = CPG_IN(s, cpg_fill, own, &no_axes, cpg_value_data(call->arguments[k]));
  }
  /* Octave's cast keeps a constant one, and agrees with NumPy's but for these. */
  if (dtype == CPG_BOOL || (own == CPG_FLOAT32 && cpg_is_integer(dtype)))
    return CPG_IN(s, cpg_numpy_cast, x, dtype);
  return cpg_in_cast(s, x, dtype);
}

bool cpg_read_dtype(cpg_call *call, int k, cpg_dtype *dtype) {
  if (k < 0 || !cpg_going(call) || names_dtype(call, k, dtype)) return cpg_going(call);
  return cpg_refuse(call, "a dtype is bool, int8 to int64, uint8 to uint64, float16, float32, "
                          "float64, complex64 or complex128");
}

static const char *const casting_names[] = {"no", "safe", "same_kind", "unsafe", NULL};

bool cpg_read_casting(cpg_call *call, int k, cpg_casting *casting) {
  if (k < 0 || !cpg_going(call)) return cpg_going(call);
  const int found = cpg_is_option(call, k, "equiv") ? 0 : keyword_at(call, k, casting_names);
  if (found >= 0) return *casting = (cpg_casting)found, true;
  return cpg_refuse(call, "\"casting\" must be \"no\", \"equiv\", \"safe\", \"same_kind\" or "
                          "\"unsafe\"");
}

bool cpg_check_cast(cpg_call *call, cpg_dtype from, cpg_dtype to, cpg_casting casting) {
  const bool allowed[] = {from == to, cpg_promote(from, to) == to,
                          cpg_dtype_kind(from) == CPG_KIND_UNSIGNED
                              ? to != CPG_BOOL
                              : cpg_promote_weak(to, from) == to &&
                                    (from == CPG_BOOL || cpg_dtype_kind(to) != CPG_KIND_UNSIGNED),
                          true};
  return allowed[casting] ||
         cpg_refuse(call, "cannot cast %s to %s under the rule \"%s\"", cpg_dtype_name(from),
                    cpg_dtype_name(to), casting_names[casting]);
}

bool cpg_read_layout(cpg_call *call, int k) {
  static const char *const layouts[] = {"C", "F", "A", "K", NULL};
  if (k < 0 || keyword_at(call, k, layouts) >= 0) return cpg_going(call);
  return cpg_refuse(call, "\"order\" must be \"C\", \"F\", \"A\" or \"K\"");
}

bool cpg_read_tuple(cpg_call *call, int k, const char *what, cpg_shape *tuple) {
  if (k < 0 || !cpg_going(call)) return cpg_going(call);
  double numbers[CPG_MAX_RANK];
  const int64_t count = cpg_count_at(call, k);
  if (count > CPG_MAX_RANK)
    return cpg_refuse(call, "%s has more than %d entries", what, CPG_MAX_RANK);
  cpg_array *x = cpg_value_numpy(call->arguments[k]);
  if (x) {
    x = CPG_IN(&call->scope, cpg_numpy_cast, x, CPG_FLOAT64);
    if (!x || !cpg_check(call, cpg_download(x, CPG_FLOAT64, numbers))) return false;
  } else if (cpg_value_read(call->arguments[k], numbers) != CPG_OK) {
    return cpg_refuse(call, "%s must be given in whole numbers", what);
  }
  for (tuple->rank = 0; tuple->rank < count; tuple->rank++) {
    const double number = numbers[tuple->rank];
    if (!(fabs(number) < 0x1p63) || number != trunc(number))
      return cpg_refuse(call, "%s must be given in whole numbers", what);
    tuple->dims[tuple->rank] = (int64_t)number;
  }
  return true;
}

bool cpg_read_flag(cpg_call *call, int k, const char *what, bool *flag) {
  if (k < 0 || !cpg_going(call)) return cpg_going(call);
  double value = 0;
  if (cpg_count_at(call, k) != 1 || cpg_value_read(call->arguments[k], &value) != CPG_OK)
    return cpg_refuse(call, "%s must be true or false", what);
  *flag = value != 0;
  return true;
}

bool cpg_normalize_axes(cpg_call *call, cpg_shape *axes, int rank) {
  bool seen[CPG_MAX_RANK] = {false};
  if (rank < 0 || rank > CPG_MAX_RANK)
    return cpg_refuse(call, "an array has at most %d axes", CPG_MAX_RANK);
  for (int k = 0; k < axes->rank; k++) {
    int64_t *axis = &axes->dims[k];
    if (*axis < -rank || *axis >= rank)
      return cpg_refuse(call, "axis %" PRId64 " is out of bounds for an array of dimension %d",
                        *axis, rank);
    if (*axis < 0) *axis += rank;
    if (seen[*axis]) return cpg_refuse(call, "axis %" PRId64 " is repeated", *axis);
    seen[*axis] = true;
  }
  return true;
}

void cpg_return_numpy(cpg_call *call, cpg_array *x) {
  if (cpg_going(call) && !cpg_results_add_numpy(call->results, x))
    cpg_check(call, CPG_ERROR_MEMORY);
}

void cpg_return_tuple(cpg_call *call, const cpg_shape *tuple) {
  double numbers[CPG_MAX_RANK];
  for (int k = 0; k < tuple->rank; k++) numbers[k] = (double)tuple->dims[k];
  cpg_return_host(call, CPG_FLOAT64, &(cpg_shape){2, {1, tuple->rank}}, numbers);
}
