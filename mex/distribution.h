/* How to write a distribution of cp.random: a row, by which a call is read and checked, and a
 * function that draws. The rows are in commands/toolboxes/distributions.c. */
#ifndef CPG_DISTRIBUTION_H
#define CPG_DISTRIBUTION_H

#include "commands/toolboxes/random_streams.h"

enum { CPG_MOST_PARAMETERS = 3 };

/* NaN passes, as in NumPy, unless it is said not to. */
typedef enum {
  CPG_ANY_NUMBER,
  CPG_NOT_NEGATIVE,
  CPG_POSITIVE,
  CPG_POSITIVE_NUMBER, /* this and the rest refuse NaN */
  CPG_NOT_NEGATIVE_NUMBER,
  CPG_ABOVE_ONE,
  CPG_CHANCE,
  CPG_CHANCE_ABOVE_ZERO,
  CPG_CHANCE_BELOW_ONE,
  CPG_POISSON_MEAN,
  CPG_TRIALS,
  CPG_POPULATION
} cpg_domain;

typedef struct {
  const char *name;
  cpg_domain domain;
  bool is_optional;
  double usual;
} cpg_parameter;

/* A call that has been read. The parameters are float64, and have the rank of the result or none.
 */
typedef struct {
  cpg_scope *scope;
  cpg_random_stream *stream;
  cpg_shape shape;
  cpg_dtype precision; /* float32 or float64 */
  cpg_array *parameters[CPG_MOST_PARAMETERS];
  bool is_host_scalar[CPG_MOST_PARAMETERS];
  bool has_single_vector;
} cpg_drawing;

typedef enum {
  CPG_DRAWS_COUNTS = 1,  /* the dtype is int64, or any that is asked for */
  CPG_TAKES_LENGTHS = 2, /* each leading argument is the length of an axis */
  CPG_TAKES_METHOD = 4,  /* NumPy's choice of an algorithm, which changes nothing */
  CPG_DRAWS_VECTORS = 8  /* the last axis of the last parameter is also the last of the result */
} cpg_distribution_trait;

typedef struct {
  cpg_array *(*draw)(const cpg_drawing *d);
  unsigned traits;
  cpg_parameter parameters[CPG_MOST_PARAMETERS];
  /* Unless NULL: where the parameters do not suit each other, and what the error then says. */
  cpg_array *(*clash)(const cpg_drawing *d);
  const char *rule;
} cpg_distribution_row;

void cpg_draw_distribution(cpg_call *call, const cpg_distribution_row *row);

#endif
