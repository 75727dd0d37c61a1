/* Records the formulas in which rules are written. Each value is released by the step that uses it,
 * since one that a scope holds would be stored. */
#include "cpgpu/toolboxes/formulas.h"
#include "steps.h"

#include <math.h>

enum { MOST_ARGUMENTS = 3 };

typedef struct {
  cpg_scope *s;
  const char *at, *names;
  cpg_array *const *arrays;
} reader;

static cpg_array *choose(cpg_scope *s, cpg_array *const *x) {
  const cpg_dtype real = cpg_is_single(x[1]) || cpg_is_single(x[2]) ? CPG_FLOAT32 : CPG_FLOAT64;
  cpg_array *first = cpg_in_precision(s, x[1], real);
  return cpg_in_select(s, x[0], first, cpg_in_precision(s, x[2], real));
}

/* A quotient in which 0 / 0 is 0. */
static cpg_array *over(cpg_scope *s, cpg_array *const *x) {
  return cpg_in_expression(s, "a / if(a == 0 & b == 0, inf, b)", "ab", x);
}

static cpg_array *solve(cpg_scope *s, cpg_array *const *x) {
  if (cpg_has_pages(x[0])) return cpg_in_solve_pages(s, x[0], x[1], &(cpg_array *){NULL});
  CPG_DO(s, cpg_settle(x[1]));
  return cpg_in_solve(s, x[0], x[1], &(cpg_conditioning){0});
}

static cpg_array *by_upper(cpg_scope *s, cpg_array *const *x) {
  return cpg_in_triangular_solve(s, x[0], true, false, x[1]);
}

static cpg_array *by_unit_upper(cpg_scope *s, cpg_array *const *x) {
  return cpg_in_substitute(s, x[0], 1, &(cpg_triangle_form){.upper = true, .unit_diagonal = true},
                           x[1]);
}

#define PART(name, comparison)                                                                     \
  static cpg_array *name(cpg_scope *s, cpg_array *const *x) {                                      \
    cpg_array *side = cpg_in_side(s, CPG_OP_##comparison, x[0]);                                   \
    return CPG_IN_EXPRESSION(s, "if(m, x, 0)", "mx", side, x[0]);                                  \
  }
PART(upper_part, le)
PART(part_below, gt)
PART(diagonal_part, eq)
#undef PART

static const struct {
  const char *name;
  cpg_array *(*apply)(cpg_scope *s, cpg_array *const *x);
} functions[] = {{"if", choose},
                 {"over", over},
                 /* `a \ b` for each page: of all of `a`, or of its upper triangle. */
                 {"solve", solve},
                 {"by_upper", by_upper},
                 {"by_unit_upper", by_unit_upper},
                 /* Each page, with zeros elsewhere. */
                 {"triu", upper_part},
                 {"below", part_below},
                 {"diag", diagonal_part}};

static bool is_named(const char *name, const char *word, size_t length) {
  return strncmp(name, word, length) == 0 && name[length] == '\0';
}

static cpg_array *formula(cpg_scope *s, cpg_formula which, int count, cpg_array *const *x) {
  cpg_dtype real = CPG_FLOAT64;
  cpg_array *operands[MOST_ARGUMENTS] = {NULL};
  for (int k = 0; k < count; k++)
    if (cpg_is_single(x[k])) real = CPG_FLOAT32;
  for (int k = 0; k < count; k++) {
    operands[k] = cpg_in_precision(s, x[k], real);
    CPG_DO(s, cpg_settle(operands[k]));
  }
  return cpg_stopped(s) ? NULL : cpg_in_formula(s, which, operands);
}

static cpg_array *apply(cpg_scope *s, const char *word, size_t length, int count,
                        cpg_array *const *x) {
#define NAME(name, ...) "sp_" #name,
  static const char *const formulas[] = {CPG_FORMULAS(NAME)};
#undef NAME
  if (cpg_stopped(s)) return NULL;
  for (size_t k = 0; k < sizeof functions / sizeof *functions; k++)
    if (is_named(functions[k].name, word, length)) return functions[k].apply(s, x);
  for (cpg_operation k = 0; k < CPG_OPERATION_COUNT; k++)
    if (is_named(cpg_operation_name(k), word, length))
      return count == 1 ? cpg_in_unary(s, k, x[0]) : cpg_in_binary(s, k, x[0], x[1]);
  for (cpg_formula k = 0; k < CPG_FORMULA_COUNT; k++)
    if (is_named(formulas[k], word, length)) return formula(s, k, count, x);
  s->status = CPG_FAIL(CPG_ERROR_ARGUMENT, "a rule names no function: %.*s", (int)length, word);
  return NULL;
}

static bool accept(reader *r, const char *sign) {
  r->at += strspn(r->at, " ");
  if (strncmp(r->at, sign, strlen(sign)) != 0) return false;
  r->at += strlen(sign);
  return true;
}

static cpg_array *read_level(reader *r, int level);

static cpg_array *read_call(reader *r, const char *word, size_t length) {
  cpg_array *x[MOST_ARGUMENTS] = {NULL};
  int count = 0;
  do x[count++] = read_level(r, 0);
  while (count < MOST_ARGUMENTS && accept(r, ","));
  accept(r, ")");
  cpg_scope in = cpg_open_inside(r->s);
  cpg_array *result = cpg_in_result_of(r->s, &in, apply(&in, word, length, count, x));
  while (count > 0) cpg_in_instead(r->s, x[--count], NULL);
  return result;
}

/* Not by `strtod`, which heeds the locale. */
static double read_number(reader *r) {
  double digits = 0, divisor = 1;
  for (bool is_past = false; *r->at == '.' || (*r->at >= '0' && *r->at <= '9'); r->at++) {
    if (*r->at != '.') digits = 10 * digits + (*r->at - '0');
    if (is_past) divisor *= 10;
    is_past |= *r->at == '.';
  }
  return digits / divisor;
}

static cpg_array *read_atom(reader *r) {
  cpg_scope *s = r->s;
  if (accept(r, "(")) {
    cpg_array *x = read_level(r, 0);
    accept(r, ")");
    return x;
  }
  if (*r->at >= '0' && *r->at <= '9') return cpg_in_double(s, read_number(r));
  const char *word = r->at;
  const size_t length = strspn(word, "abcdefghijklmnopqrstuvwxyz_0123456789");
  r->at += length;
  if (accept(r, "(")) return read_call(r, word, length);
  if (is_named("pi", word, length)) return cpg_in_double(s, M_PI);
  if (is_named("inf", word, length)) return cpg_in_double(s, INFINITY);
  if (is_named("im", word, length))
    return CPG_IN(s, cpg_fill, CPG_COMPLEX128, &(cpg_shape){0}, &(cpg_c128){0, 1});
  const char *name = length == 1 ? strchr(r->names, *word) : NULL;
  if (!name) CPG_DO(s, CPG_FAIL(CPG_ERROR_ARGUMENT, "a rule names no array: %s", word));
  return name && !cpg_stopped(s) ? cpg_in_also(s, r->arrays[name - r->names]) : NULL;
}

static cpg_array *combine(cpg_scope *s, cpg_operation operation, cpg_array *a, cpg_array *b) {
  cpg_array *result = operation == CPG_OPERATION_COUNT ? cpg_in_product(s, a, b)
                                                       : cpg_in_binary(s, operation, a, b);
  return cpg_in_instead(s, a, cpg_in_instead(s, b, result));
}

static cpg_array *read_factor(reader *r) {
  if (accept(r, "-")) {
    cpg_array *x = read_factor(r);
    return cpg_in_instead(r->s, x, cpg_in_unary(r->s, CPG_OP_uminus, x));
  }
  cpg_array *x = read_atom(r);
  if (accept(r, "'")) x = cpg_in_instead(r->s, x, cpg_in_transpose(r->s, x, true));
  return accept(r, "^") ? combine(r->s, CPG_OP_power, x, read_factor(r)) : x;
}

static cpg_array *read_level(reader *r, int level) {
  enum { LEVELS = 5, WIDTH = 3 };
  static const struct {
    const char *sign;
    cpg_operation operation;
  } levels[LEVELS][WIDTH] = {
      {{"|", CPG_OP_or}},
      {{"&", CPG_OP_and}},
      {{"==", CPG_OP_eq}, {"<", CPG_OP_lt}, {">", CPG_OP_gt}},
      {{"+", CPG_OP_plus}, {"-", CPG_OP_minus}},
      {{"*", CPG_OP_times}, {"/", CPG_OP_rdivide}, {"@", CPG_OPERATION_COUNT}}};
  if (level == LEVELS) return read_factor(r);
  cpg_array *x = read_level(r, level + 1);
  for (int k = 0; k < WIDTH && levels[level][k].sign;) {
    if (!accept(r, levels[level][k++].sign)) continue;
    x = combine(r->s, levels[level][k - 1].operation, x, read_level(r, level + 1));
    k = 0;
  }
  return x;
}

cpg_array *cpg_in_expression(cpg_scope *s, const char *text, const char *names,
                             cpg_array *const *arrays) {
  if (cpg_stopped(s)) return NULL;
  cpg_scope in = cpg_open_scope();
  reader r = {&in, text, names, arrays};
  cpg_array *result = read_level(&r, 0);
  if (*r.at) CPG_DO(&in, CPG_FAIL(CPG_ERROR_ARGUMENT, "a rule goes wrong at: %s", r.at));
  return cpg_in_result_of(s, &in, result);
}
