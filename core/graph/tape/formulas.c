/* The rules of elementwise operations: reads the formulas of derivatives.h, and applies them. */
#include "derivatives.h"
#include "tape.h"

enum { MOST_WORDS = 48, MOST_DEPTH = 8 };

typedef enum { MISSING, ANALYTIC, LITERAL, REAL, FLAT, NONE } rule_kind;

#define ROW_NUMBER(name, ...) name,
enum { LAST_OPERATION = CPG_OPERATION_COUNT - 1, CPG_SHORTER_DERIVATIVES(ROW_NUMBER) ROW_COUNT };

#define OPERATION_ROW(name, kind, ...) [CPG_OP_##name] = {kind, {__VA_ARGS__}},
#define SHORTER_ROW(name, kind, ...) [name] = {kind, {__VA_ARGS__}},
#define SPECIAL_ROW(name, ...) [CPG_OP_##name] = {NONE, {"`cpg_special` has the rule"}},
static const struct {
  rule_kind kind;
  const char *texts[2];
} rows[ROW_COUNT] = {CPG_DERIVATIVES(OPERATION_ROW) CPG_SHORTER_DERIVATIVES(SHORTER_ROW)
                         CPG_SPECIAL_OPERATIONS(SPECIAL_ROW)};

/* The first four are in the order of NAMES. */
typedef enum { A, B, Y, G, NUMBER, APPLY, SELECT, NONZERO } word_kind;
static const char NAMES[] = "abyg";

typedef struct {
  word_kind kind;
  cpg_operation operation;
  double number;
} word;

typedef struct {
  int count;
  word words[MOST_WORDS];
} formula;

typedef struct {
  formula forms[2]; /* for real values, and for complex ones */
  uint64_t saves;
} gradient;

static bool spells(const char *text, size_t length, const char *name) {
  return strlen(name) == length && memcmp(text, name, length) == 0;
}

/* Not `strtod`, which heeds the locale. */
static double read_number(const char *text, size_t length) {
  long double digits = 0, scale = 0;
  for (size_t k = *text == '-'; k < length; k++) {
    scale = text[k] == '.' ? 1 : scale * 10;
    if (text[k] != '.') digits = digits * 10 + (text[k] - '0');
  }
  return (double)((*text == '-' ? -digits : digits) / (scale > 0 ? scale : 1));
}

static bool read_word(const char *text, size_t length, word *w) {
  static const char signs[] = "+-*/";
  static const cpg_operation meanings[] = {CPG_OP_plus, CPG_OP_minus, CPG_OP_times, CPG_OP_rdivide};
  const char *name = length == 1 ? strchr(NAMES, *text) : NULL;
  const char *sign = length == 1 ? strchr(signs, *text) : NULL;
  if (name || sign)
    *w =
        name ? (word){.kind = (word_kind)(name - NAMES)} : (word){APPLY, meanings[sign - signs], 0};
  else if (strchr("-0123456789", *text))
    *w = (word){NUMBER, .number = read_number(text, length)};
  else if (*text == '?' || spells(text, length, "nonzero"))
    *w = (word){.kind = *text == '?' ? SELECT : NONZERO};
  else
    for (*w = (word){.kind = APPLY}; !spells(text, length, cpg_operation_name(w->operation));)
      if (++w->operation == CPG_OPERATION_COUNT) return false;
  return true;
}

static int operands_of(const word *w) {
  if (w->kind == APPLY) return cpg_operation_arity(w->operation);
  return w->kind == SELECT ? 3 : w->kind == NONZERO;
}

/* Reads up to a bar or the end. Gives where that is, or NULL if the formula is not sound. */
static const char *read_formula(const char *text, formula *f, uint64_t *saves) {
  int depth = 0;
  for (f->count = 0; *(text += strspn(text, " ")) && *text != '|'; text += strcspn(text, " ")) {
    word *w = &f->words[f->count];
    if (f->count++ == MOST_WORDS || !read_word(text, strcspn(text, " "), w) ||
        depth < operands_of(w) || (depth += 1 - operands_of(w)) > MOST_DEPTH)
      return NULL;
    if (w->kind <= Y) *saves |= w->kind == Y ? CPG_SAVES_RESULT(0) : CPG_SAVES_INPUT(w->kind);
  }
  return depth == (f->count > 0) ? text : NULL;
}

/* NULL if the formula is not sound. */
static const gradient *gradient_of(int row, int k) {
  static gradient known[ROW_COUNT][2];
  static bool is_read[ROW_COUNT][2];
  gradient *by = &known[row][k];
  if (is_read[row][k] || !rows[row].texts[k]) return by;
  const char *rest = read_formula(rows[row].texts[k], &by->forms[0], &by->saves);
  by->forms[1] = by->forms[0];
  if (rest && *rest) rest = read_formula(rest + 1, &by->forms[1], &by->saves);
  is_read[row][k] = rest != NULL;
  return rest ? by : NULL;
}

static cpg_array *apply_word(cpg_scope *s, const word *w, cpg_array *const *x, cpg_dtype real) {
  if (w->kind == NUMBER) return cpg_in_cast(s, cpg_in_double(s, w->number), real);
  if (w->kind == SELECT) return cpg_in_select(s, x[0], x[1], x[2]);
  if (w->kind == NONZERO)
    return cpg_in_select(s, cpg_in_with(s, CPG_OP_eq, x[0], 0),
                         cpg_in_cast(s, cpg_in_double(s, 1), real), x[0]);
  if (operands_of(w) == 1) return cpg_in_unary(s, w->operation, x[0]);
  /* `complex` refuses a complex operand, such as one that has yet to narrow. */
  if (w->operation == CPG_OP_complex)
    return cpg_in_binary(s, w->operation, x[0], cpg_in_unary(s, CPG_OP_real, x[1]));
  return cpg_in_binary(s, w->operation, x[0], x[1]);
}

static cpg_array *apply_formula(cpg_scope *outer, const formula *f, cpg_array *const *named) {
  cpg_scope scope = cpg_open_inside(outer), *s = &scope;
  const cpg_dtype real = cpg_part_type(named[G]);
  cpg_array *stack[MOST_DEPTH] = {NULL};
  int depth = 0;
  for (const word *w = f->words; w < f->words + f->count; w++, depth++) {
    depth -= operands_of(w);
    stack[depth] =
        w->kind <= G ? cpg_in_cast(s, named[w->kind], real) : apply_word(s, w, stack + depth, real);
  }
  return cpg_in_result_of(outer, s, stack[0]);
}

static void pull_map(cpg_scope *s, const cpg_backward *b) {
  int row = *(const int *)b->parameters;
  /* Those forms go past the root, so its own gradient would lack this part. */
  if ((row == TIMES_ROOT || row == ROOT_TIMES) && cpg_is_asked_for(b, row == TIMES_ROOT))
    row = CPG_OP_times;
  cpg_array *named[] = {b->in[0], b->input_count > 1 ? b->in[1] : NULL, b->out[0], b->given[0]};
  bool is_complex = false, may_be_complex = false;
  for (int k = A; k <= Y; k++) {
    if (!named[k]) continue;
    /* The choice of a formula must not rest on a bet. */
    if (strchr(rows[row].texts[0] ? rows[row].texts[0] : "", '|')) CPG_DO(s, cpg_settle(named[k]));
    is_complex |= cpg_has_parts(named[k]) || named[k]->trace.was_complex;
    may_be_complex |= cpg_may_be_complex(named[k]);
  }
  /* A power of reals can be complex, and so then is its slope. */
  if (row == GIVEN_POWER || row == CPG_OP_power)
    may_be_complex |= b->entry->slots[b->input_count].may_be_complex;
  const bool conjugates = rows[row].kind == ANALYTIC && may_be_complex;
  if (conjugates) named[G] = cpg_in_conjugate(s, named[G]);
  if (rows[row].kind == REAL && cpg_may_be_complex(named[G]))
    named[G] = cpg_in_unary(s, CPG_OP_real, named[G]);
  for (int k = 0; k < b->input_count && !cpg_stopped(s); k++) {
    if (!b->wanted[k]) continue;
    const formula *f = &gradient_of(row, k)->forms[is_complex];
    cpg_array *by = f->count > 0 ? apply_formula(s, f, named) : NULL;
    b->gradients[k] = conjugates ? cpg_in_conjugate(s, by) : by;
  }
}

static uint64_t choose_saves(const void *parameters, uint32_t traced) {
  uint64_t saves = 0;
  if (*(const int *)parameters >= TIMES_ROOT) return CPG_SAVES_INPUTS;
  for (int k = 0; k < 2; k++)
    if (traced >> k & 1) saves |= gradient_of(*(const int *)parameters, k)->saves;
  return saves;
}

static bool is_given(const cpg_array *x, double *value) {
  if (x->kind != CPG_NODE_CONSTANT || x->count != 1 || cpg_has_parts(x) || cpg_is_traced(x))
    return false;
  *value = cpg_cast_scalar(&x->value, x->dtype, CPG_FLOAT64).words[0].f64;
  return true;
}

/* The numbers of the latest real square root, and of its operand. */
static struct { uint64_t operand, result; } last_root;

static bool is_own_root(const cpg_array *x, const cpg_array *root) {
  return cpg_is_traced(root) && root->trace.number == last_root.result &&
         x->trace.number == last_root.operand && !cpg_may_be_complex(root);
}

static int choose_row(cpg_operation operation, cpg_array *const *inputs) {
  double value = 0;
  if (operation == CPG_OP_times && is_own_root(inputs[0], inputs[1])) return TIMES_ROOT;
  if (operation == CPG_OP_times && is_own_root(inputs[1], inputs[0])) return ROOT_TIMES;
  if (operation == CPG_OP_sign && !cpg_may_be_complex(inputs[0])) return CPG_OP_floor;
  if (operation == CPG_OP_rdivide && is_given(inputs[0], &value) && value == 1) return ONE_OVER;
  if (operation != CPG_OP_power || !is_given(inputs[1], &value)) return (int)operation;
  if (value == 0) return CPG_OP_floor;
  return value == 1 ? CPG_OP_narrowed : value == 2 ? CPG_OP_square : GIVEN_POWER;
}

static bool is_sound(int row) { return gradient_of(row, 0) && gradient_of(row, 1); }

cpg_status cpg_taped_map(const cpg_rules *rules, cpg_operation operation, int count,
                         cpg_array *const *inputs, cpg_array **out) {
  CPG_DERIVATIVE(rule, "elementwise", sizeof(int), pull_map, 0, .choose_saves = choose_saves);
  const int row = choose_row(operation, inputs);
  const cpg_bracket bracket = cpg_pause_tapes();
  const cpg_status status = count == 1 ? cpg_unary(rules, operation, inputs[0], out)
                                       : cpg_binary(rules, operation, inputs[0], inputs[1], out);
  const rule_kind kind = rows[row].kind;
  /* As `conj` of an array that is sure to be real. */
  if (status == CPG_OK && *out == inputs[0] && kind != FLAT && !cpg_may_be_complex(*out)) {
    cpg_end_looking(bracket);
    return CPG_OK;
  }
  const bool has_rule = kind != MISSING && kind != NONE && is_sound(row);
  const cpg_derivative *derivative = has_rule ? &rule : NULL;
  CPG_TRY(cpg_end_rule(bracket, status, kind == FLAT ? &cpg_zero_derivative : derivative, &row, 1,
                       out, count, inputs));
  if (operation == CPG_OP_sqrt) {
    last_root.operand = inputs[0]->trace.number;
    last_root.result = (*out)->trace.number;
  }
  return CPG_OK;
}

static bool is_floating_operation(cpg_operation operation) {
  for (int a = 0; a < CPG_DTYPE_COUNT; a++)
    for (int b = 0; b < CPG_DTYPE_COUNT; b++) {
      const cpg_variant *variant = cpg_find_variant(operation, (cpg_dtype)a, (cpg_dtype)b);
      if (variant && cpg_is_floating(variant->result) &&
          (cpg_is_floating((cpg_dtype)a) || cpg_is_floating((cpg_dtype)b)))
        return true;
    }
  return false;
}

bool cpg_accounts_for_gradient(cpg_operation operation) {
  if (rows[operation].kind == MISSING) return !is_floating_operation(operation);
  return rows[operation].kind == NONE ? rows[operation].texts[0] != NULL : is_sound((int)operation);
}
