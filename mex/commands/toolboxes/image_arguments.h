/* Arguments as the image package's functions take them. */
#ifndef CPG_TOOLBOXES_IMAGE_ARGUMENTS_H
#define CPG_TOOLBOXES_IMAGE_ARGUMENTS_H

#include <strings.h>

#include "mex/gateway.h"

#define CPG_HALF_TURN 3.14159265358979323846

/* The place of argument `k` among `names`, whatever its case, or -1. */
static inline int cpg_place_among(const cpg_call *call, int k, const char *const *names) {
  enum { MOST_LETTERS = 16 };
  char text[MOST_LETTERS];
  if (!cpg_is_text(call, k) || !cpg_value_text(call->arguments[k], text, sizeof text)) return -1;
  for (int place = 0; names[place]; place++)
    if (strcasecmp(text, names[place]) == 0) return place;
  return -1;
}

/* Whether it is a numeric or logical array that is not sparse. */
static inline bool cpg_is_full(const cpg_call *call, int k) {
  const cpg_value_kind kind = cpg_kind_at(call, k);
  return kind == CPG_VALUE_DEVICE || kind == CPG_VALUE_FULL || kind == CPG_VALUE_RANGE ||
         kind == CPG_VALUE_DIAGONAL;
}

/* Gives how many real numbers argument `k` has, or 0 if it has others or more than `most`. */
static inline int cpg_find_numbers(const cpg_call *call, int k, int most, double *numbers) {
  const int64_t count = cpg_count_at(call, k);
  return cpg_is_full(call, k) && count > 0 && count <= most &&
                 cpg_value_read(call->arguments[k], numbers) == CPG_OK
             ? (int)count
             : 0;
}

static inline int cpg_find_doubles(const cpg_call *call, int k, int most, double *numbers) {
  return cpg_real_dtype_at(call, k) == CPG_FLOAT64 ? cpg_find_numbers(call, k, most, numbers) : 0;
}

static inline bool cpg_find_image(const cpg_call *call, int k, cpg_shape *shape) {
  return cpg_is_full(call, k) && cpg_count_at(call, k) > 0 &&
         cpg_value_shape(call->arguments[k], shape);
}

#endif
