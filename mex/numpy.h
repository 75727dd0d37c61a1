/* How to write a command of NumPy's API, on top of gateway.h. Its role is CPG_NUMPY, and its name
 * that of the function which it is: "cp.sum". It has no host version to fall back on, so any status
 * becomes the error "NAME: cause". To other commands, an array under NumPy's rules is an error. */
#ifndef CPG_NUMPY_H
#define CPG_NUMPY_H

#include "bridge.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The array of a value under NumPy's rules, borrowed; otherwise NULL. */
cpg_array *cpg_value_numpy(const cpg_value *value);
/* Takes a reference of its own. */
bool cpg_results_add_numpy(cpg_results *results, cpg_array *x);

#ifdef __cplusplus
}
#else

#include "gateway.h"

/* Raises "NAME: ..." and gives false. */
bool cpg_refuse(cpg_call *call, const char *format, ...) CPG_PRINTF(2);

/* Finds the arguments after the `required` first ones. They come in the order of `names`, which
 * ends with NULL, and then as name-value pairs. `places` gets where each is: -1 if it is absent, or
 * is [], which stands for None. Keywords that mean nothing for values may come too, as None. */
bool cpg_find_keywords(cpg_call *call, int required, const char *const *names, int *places);
/* For a function with no keywords. */
bool cpg_require(cpg_call *call, int count);

/* Argument `k` as `cp.asarray` takes it. */
cpg_array *cpg_numpy_argument(cpg_call *call, int k);
/* Likewise, but an unchanged host array is sent once. The result must not share its memory, since
 * that may be lent to other tools. */
cpg_array *cpg_numpy_operand(cpg_call *call, int k);
/* Whether it is a host scalar, which adapts to the type of an array. Then `*dtype` gets the type of
 * the Python number that it stands for: bool, int64, float64 or complex128. */
bool cpg_is_weak(const cpg_call *call, int k, cpg_dtype *dtype);
/* The type of an array of `dtype` that meets a Python number of type `weak`. */
cpg_dtype cpg_promote_weak(cpg_dtype dtype, cpg_dtype weak);
/* A host scalar as a 0-d array. It is an error if an integer type cannot hold it. */
cpg_array *cpg_weak_argument(cpg_call *call, int k, cpg_dtype dtype);

/* How far a type may change, as NumPy's "casting" says. */
typedef enum { CPG_CAST_NONE, CPG_CAST_SAFE, CPG_CAST_SAME_KIND, CPG_CAST_UNSAFE } cpg_casting;
/* Refuses a cast that goes further. */
bool cpg_check_cast(cpg_call *call, cpg_dtype from, cpg_dtype to, cpg_casting casting);

/* These five leave their output alone if `k` is -1. */
bool cpg_read_casting(cpg_call *call, int k, cpg_casting *casting);
/* "order", where it says only how the result is stored, which makes no difference here. */
bool cpg_read_layout(cpg_call *call, int k);
bool cpg_read_dtype(cpg_call *call, int k, cpg_dtype *dtype);
bool cpg_read_flag(cpg_call *call, int k, const char *what, bool *flag);
/* At most CPG_MAX_RANK whole numbers. */
bool cpg_read_tuple(cpg_call *call, int k, const char *what, cpg_shape *tuple);
/* Checks that the axes are distinct and within `rank`, and makes them count from the first. */
bool cpg_normalize_axes(cpg_call *call, cpg_shape *axes, int rank);

void cpg_return_numpy(cpg_call *call, cpg_array *x);
void cpg_return_tuple(cpg_call *call, const cpg_shape *tuple);

#endif
#endif
