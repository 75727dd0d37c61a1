/* Writes a program as CUDA functions on one point, for a skeleton of kernels/cuda/ to call. */
#include "core/base/error.h"
#include "core/base/util.h"
#include "kernels/routines/sparse_block.h"
#include "parameter.h"
#include "source.h"

/* With more loads than this, starting them all first would exhaust the registers. */
enum { MOST_EARLY_LOADS = 16 };

typedef enum { FETCH, COMPUTE, COMMIT, REDUCE } phase;

typedef struct {
  cpg_text text;
  const cpg_program *program;
  phase *phases;
  int extents; /* the word at which those of the program start */
} writer;

static const char *suffix_of(const cpg_instruction *instruction) {
  return cpg_dtype_suffix(instruction->dtype);
}

static int word_of(const writer *w, const cpg_instruction *instruction) {
  return w->extents + 2 * w->program->loops + instruction->word;
}

static bool has_early_inputs(const writer *w, const cpg_instruction *instruction) {
  for (int j = 0; j < 3; j++)
    if (instruction->in[j] != CPG_NO_VALUE && w->phases[instruction->in[j]] != FETCH) return false;
  return true;
}

/* Index arithmetic and loads that need no computed value come first, so that they overlap. */
static void assign_phases(writer *w) {
  int loads = 0;
  for (int k = 0; k < w->program->length; k++) {
    const cpg_instruction *instruction = &w->program->instructions[k];
    const cpg_code code = instruction->code;
    const bool early =
        code < CPG_CODE_CONSTANT || (code == CPG_CODE_LOAD && ++loads <= MOST_EARLY_LOADS);
    w->phases[k] = early && has_early_inputs(w, instruction) ? FETCH : COMPUTE;
    if (cpg_gives_nothing(code)) w->phases[k] = cpg_reduces(code) ? REDUCE : COMMIT;
  }
}

static bool has_products(const cpg_program *program) {
  for (int k = 0; k < program->length; k++) {
    const cpg_code code = program->instructions[k].code;
    if (code == CPG_CODE_TERM || code == CPG_CODE_WEIGH || cpg_gives_line(code)) return true;
  }
  return false;
}

static void write_declarations(writer *w) {
  const cpg_program *program = w->program;
  cpg_append(&w->text, "typedef %s offset;\nenum {", program->wide ? "cpg_i64" : "int");
#define NAME_WORD(name) cpg_append(&w->text, " %s = %d,", #name, CPG_WORD_##name);
  CPG_LAUNCH_WORDS(NAME_WORD)
#undef NAME_WORD
  cpg_append(&w->text,
             " THREAD_BITS = %d, THREADS = %d, POINTS = %d, ROWS = %d, HAS_TOTALS = %d };\n",
             CPG_THREAD_BITS, CPG_THREADS, cpg_points_per_thread(program),
             cpg_rows_per_thread(program), cpg_reduces(cpg_last_code(program)));
  if (cpg_parameter_words(program) > CPG_MOST_PARAMETER_WORDS)
    cpg_append(&w->text, "struct parameter { const cpg_word *words; };\n");
  else
    cpg_append(&w->text, "struct parameter { cpg_word words[%d]; };\n",
               cpg_parameter_words(program));
  cpg_append(&w->text, "%s\n", cpg_skeleton("point"));
  if (has_products(program) || (program->sequel && has_products(program->sequel)))
    cpg_append(&w->text, "%s\n", cpg_skeleton("terms"));
}

static bool is_fetched_weight(const writer *w, int k) {
  return w->program->instructions[k].code == CPG_CODE_WEIGH && cpg_fetches_weights(w->program);
}

static void write_point(writer *w) {
  const cpg_program *program = w->program;
  cpg_append(&w->text, "struct point {");
  for (int k = 0; k < program->length; k++) {
    const cpg_instruction *instruction = &program->instructions[k];
    if (cpg_gives_index(instruction->code))
      cpg_append(&w->text, " offset v%d;", k);
    else if (!cpg_gives_nothing(instruction->code))
      cpg_append(&w->text, " cpg_%s v%d;", suffix_of(instruction), k);
    if (cpg_holds_factor(program, k) || is_fetched_weight(w, k))
      cpg_append(&w->text, " cpg_%s h%d;", suffix_of(instruction), k);
  }
  cpg_append(&w->text, " };\n");
}

static void write_coordinate(writer *w, int loop) {
  const int extent = w->extents + 2 * loop;
  if (loop == w->program->loops)
    cpg_append(&w->text, "place");
  else if (loop == w->program->loops - 1)
    cpg_append(&w->text, "output");
  else
    cpg_append(&w->text, "peel(output, w + %d)", extent);
}

/* Writes a value, or 0 for none, and then `after`. */
static void write_value(writer *w, int value, const char *after) {
  if (value == CPG_NO_VALUE)
    cpg_append(&w->text, "0%s", after);
  else
    cpg_append(&w->text, "p.v%d%s", value, after);
}

static void write_element(writer *w, const cpg_instruction *instruction) {
  cpg_append(&w->text, "((cpg_%s *)w[%d].out)[", suffix_of(instruction), word_of(w, instruction));
  write_value(w, instruction->in[0], "]");
}

/* Calls `begin_line`, or gives its result to `end_line`. */
static void write_line_step(writer *w, int k, const char *step) {
  const cpg_instruction *line = &w->program->instructions[k];
  cpg_append(&w->text, "  %s_line<%d>(p.v%d, w + %d, ", step, (int)line->code - CPG_CODE_LINE, k,
             word_of(w, line));
  write_value(w, line->in[0], ", ");
  write_value(w, line->in[1], ");\n");
}

/* An element of the array that is so many words after the instruction's first. */
static void write_factor(writer *w, const cpg_instruction *term, int word, int input) {
  cpg_append(&w->text, "factor<cpg_%s>(w[%d], ", suffix_of(term), word_of(w, term) + word);
  write_value(w, term->in[input], ")");
}

enum { WEIGHTS_WORD = CPG_SCALAR_WORDS + 1 };

static void write_expression(writer *w, int k) {
  const cpg_instruction *instruction = &w->program->instructions[k];
  cpg_text *text = &w->text;
  const int a = instruction->in[0], b = instruction->in[1], word = word_of(w, instruction);
  switch (instruction->code) {
  case CPG_CODE_COORDINATE: write_coordinate(w, instruction->word); break;
  case CPG_CODE_INDEX: cpg_append(text, "(offset)w[%d].i64", word); break;
  case CPG_CODE_ADD: cpg_append(text, "p.v%d + p.v%d", a, b); break;
  case CPG_CODE_SHIFT: cpg_append(text, "p.v%d + (offset)w[%d].i64", a, word); break;
  case CPG_CODE_SCALE: cpg_append(text, "p.v%d * (offset)w[%d].i64", a, word); break;
  case CPG_CODE_DIVIDE: cpg_append(text, "divide(p.v%d, w + %d)", a, word); break;
  case CPG_CODE_CLAMP: cpg_append(text, "clamp(p.v%d, w[%d].i64)", a, word); break;
  case CPG_CODE_INSIDE: cpg_append(text, "inside(p.v%d, w[%d].i64)", a, word); break;
  case CPG_CODE_NUMBER: cpg_append(text, "p.v%d", a); break;
  case CPG_CODE_CONSTANT:
    cpg_append(text, "scalar<cpg_%s>(w + %d)", suffix_of(instruction), word);
    break;
  case CPG_CODE_LOAD: write_element(w, instruction); break;
  case CPG_CODE_APPLY:
    cpg_append(text, "%s(p.v%d", instruction->variant->function, a);
    if (b != CPG_NO_VALUE) cpg_append(text, ", p.v%d", b);
    cpg_append(text, ")");
    break;
  case CPG_CODE_SELECT:
    cpg_append(text, "choose(p.v%d, p.v%d, p.v%d)", a, b, instruction->in[2]);
    break;
  case CPG_CODE_TERM:
    cpg_append(text, "fma(");
    if (cpg_holds_factor(w->program, k))
      cpg_append(text, "p.h%d", k);
    else
      write_factor(w, instruction, 0, 0);
    cpg_append(text, ", ");
    write_factor(w, instruction, 1, 1);
    cpg_append(text, ", ");
    if (instruction->in[2] == CPG_NO_VALUE) cpg_append(text, "(cpg_%s)", suffix_of(instruction));
    write_value(w, instruction->in[2], ")");
    break;
  case CPG_CODE_CHECK: cpg_append(text, "if (p.v%d) *(int *)w[FLAG].out = 1", b); break;
  case CPG_CODE_REPORT:
    cpg_append(text, "cpg_report(");
    write_value(w, a, ", ");
    cpg_append(text, "p.v%d, w + %d)", b, word);
    break;
  case CPG_CODE_STORE:
    write_element(w, instruction);
    cpg_append(text, " = p.v%d", b);
    break;
  default: break;
  }
}

static void write_phase(writer *w, phase wanted, const char *head) {
  cpg_append(&w->text, "STEP %s {\n", head);
  for (int k = 0; k < w->program->length; k++) {
    const cpg_instruction *instruction = &w->program->instructions[k];
    if (cpg_gives_line(instruction->code)) {
      if (wanted == (has_early_inputs(w, instruction) ? FETCH : COMPUTE))
        write_line_step(w, k, "begin");
      if (wanted == COMPUTE) write_line_step(w, k, "end");
      continue;
    }
    if (wanted == FETCH && is_fetched_weight(w, k)) {
      cpg_append(&w->text, "  p.h%d = ", k);
      write_factor(w, instruction, WEIGHTS_WORD, 0);
      cpg_append(&w->text, ";\n");
    }
    if (w->phases[k] != wanted) continue;
    cpg_append(&w->text, "  ");
    if (wanted != COMMIT) cpg_append(&w->text, "p.v%d = ", k);
    write_expression(w, k);
    cpg_append(&w->text, ";\n");
  }
  cpg_append(&w->text, "}\n");
}

/* Each part of a reducing kernel has a line for each reduction, in which `#` is its number, `T` its
 * type, `F` its function, `V` its operand, `S` its start, `O` its output, and `W` its weight. */
static const struct {
  const char *head, *lines[4], *tail; /* for CPG_CODE_WEIGH and the codes after it */
} reducing_parts[] = {
    {"struct alignas(16) totals {",
     {"T t#;", "T t#;", "T t#; offset at#;", "T t#; offset at#;"},
     "};"},
    {"STEP start(const cpg_word *w, totals &t) {",
     {"t.t# = S;", "t.t# = S;", "t.t# = S; t.at# = 0;", "t.t# = S; t.at# = 0;"},
     "}"},
    {"STEP add(const cpg_word *w, totals &t, const point &p, offset place) {",
     {"t.t# = fma(V, W, t.t#);", "t.t# = F(t.t#, V);", "if (F(V, t.t#)) t.t# = V, t.at# = place;",
      "if (F(V, t.t#)) t.t# = V, t.at# = place;"},
     "}"},
    {"STEP merge(const cpg_word *w, totals &t, const totals &u) {",
     {"t.t# = F(t.t#, u.t#);", "t.t# = F(t.t#, u.t#);",
      "if (F(u.t#, t.t#) || (u.at# < t.at# && !F(t.t#, u.t#))) t.t# = u.t#, t.at# = u.at#;",
      "if (F(u.t#, t.t#) || (u.at# < t.at# && !F(t.t#, u.t#))) t.t# = u.t#, t.at# = u.at#;"},
     "}"},
    {"STEP finish(const cpg_word *w, const totals &t, offset output) {",
     {"((T *)O)[output] = t.t#;", "((T *)O)[output] = t.t#;", "((T *)O)[output] = t.t#;",
      "((cpg_i64 *)O)[output] = t.at#;"},
     "}"}};

static void write_line(writer *w, const char *line, int k) {
  const cpg_instruction *reduction = &w->program->instructions[k];
  const int word = word_of(w, reduction);
  cpg_text *text = &w->text;
  cpg_append(text, "\n  ");
  for (; *line; line++) {
    switch (*line) {
    case '#': cpg_append(text, "%d", k); break;
    case 'T': cpg_append(text, "cpg_%s", suffix_of(reduction)); break;
    case 'F': cpg_append(text, "%s", reduction->variant->function); break;
    case 'V': cpg_append(text, "p.v%d", reduction->in[1]); break;
    case 'S': cpg_append(text, "scalar<cpg_%s>(w + %d)", suffix_of(reduction), word); break;
    case 'O': cpg_append(text, "w[%d].out", word + CPG_SCALAR_WORDS); break;
    case 'W':
      if (is_fetched_weight(w, k))
        cpg_append(text, "p.h%d", k);
      else
        write_factor(w, reduction, WEIGHTS_WORD, 0);
      break;
    default: cpg_append(text, "%c", *line);
    }
  }
}

static void write_reductions(writer *w) {
  for (size_t part = 0; part < sizeof reducing_parts / sizeof *reducing_parts; part++) {
    cpg_append(&w->text, "%s", reducing_parts[part].head);
    for (int k = 0; k < w->program->length; k++)
      if (w->phases[k] == REDUCE)
        write_line(w, reducing_parts[part].lines[w->program->instructions[k].code - CPG_CODE_WEIGH],
                   k);
    cpg_append(&w->text, "\n%s\n", reducing_parts[part].tail);
  }
}

static void write_steps(writer *w) {
  assign_phases(w);
  write_point(w);
  write_phase(w, FETCH, "fetch(const cpg_word *w, point &p, offset output, offset place)");
  write_phase(w, COMPUTE, "compute(const cpg_word *w, point &p)");
  write_phase(w, COMMIT, "commit(const cpg_word *w, const point &p)");
}

/* Of what `fetch` computes there, the compiler keeps just the indices. */
static void write_holding(writer *w) {
  cpg_append(&w->text, "STEP hold(const cpg_word *w, point &p, offset output) {\n");
  for (int k = 0, held = 0; k < w->program->length; k++) {
    if (!cpg_holds_factor(w->program, k)) continue;
    cpg_append(&w->text, "%s  p.h%d = ", held++ ? "" : "  fetch(w, p, output, 0);\n", k);
    write_factor(w, &w->program->instructions[k], 0, 0);
    cpg_append(&w->text, ";\n");
  }
  cpg_append(&w->text, "}\n");
}

static void write_sequel(writer *w) {
  const cpg_program *program = w->program;
  if (!program->sequel) {
    cpg_append(&w->text, "STEP follow(const cpg_word *, offset) {}\n");
    return;
  }
  w->program = program->sequel;
  w->extents = cpg_first_sequel_word(program);
  cpg_append(&w->text, "namespace sequel {\n");
  write_steps(w);
  cpg_append(&w->text, "}\nSTEP follow(const cpg_word *w, offset output) {\n  sequel::point p;\n"
                       "  fetch(w, p, output, 0);\n  compute(w, p);\n  commit(w, p);\n}\n");
}

cpg_status cpg_program_source(const cpg_program *program, char **source) {
  const int64_t most = cpg_greatest(program->length, program->sequel ? program->sequel->length : 1);
  writer w = {{0}, program, calloc((size_t)most, sizeof(phase)), CPG_WORD_EXTENTS};
  if (!w.phases) return CPG_FAIL_HOST_MEMORY();
  write_declarations(&w);
  write_steps(&w);
  if (program->reduces) {
    write_holding(&w);
    write_reductions(&w);
    write_sequel(&w);
  } else {
    cpg_append(&w.text, "%s", cpg_skeleton("visit"));
  }
  cpg_append(&w.text, "%s",
             cpg_skeleton(program->reduces ? "reduce" : (program->tiled ? "tile" : "map")));
  free(w.phases);
  return cpg_finish_text(&w.text, source);
}

cpg_status cpg_routine_source(const cpg_routine *routine, char **source) {
  cpg_text text = {0};
  cpg_append(
      &text,
      "struct parameter { cpg_i64 count; cpg_word words[%d]; };\n"
      "CPG_FUNCTION void routine(cpg_i64 index, const cpg_word *words) { %s(index, words); }\n"
      "enum { TEAM = %d, TOGETHER = %d };\n%s",
      CPG_ROUTINE_WORDS, routine->function, routine->team, routine->together,
      cpg_skeleton(routine->team ? "team" : "routine"));
  return cpg_finish_text(&text, source);
}

cpg_status cpg_fixed_kernel_source(const cpg_fixed_kernel *fixed, char **source) {
  static const char *const skeletons[] = {"scan", "count",      "bins",
                                          "pack", "group_sums", "sparse_block"};
  const char *suffix = cpg_dtype_suffix(fixed->dtype == CPG_BOOL ? CPG_UINT8 : fixed->dtype);
  cpg_text text = {0};
  if (fixed->skeleton != CPG_KERNEL_OF_COUNT)
    cpg_append(&text, "typedef cpg_%s element;\n", suffix);
  if (fixed->skeleton == CPG_KERNEL_OF_SCAN)
    cpg_append(&text,
               "static __device__ inline element combine(element a, element b) {\n"
               "  return cpg_combine_%s(%d, a, b);\n"
               "}\n",
               suffix, fixed->reduction);
  if (fixed->skeleton == CPG_KERNEL_OF_SPARSE_BLOCK)
    cpg_append(&text,
               "struct pass { cpg_word words[%d]; };\n"
               "#define SHARE cpg_block_share_%s\n#define STORE cpg_block_store_%s\n"
               "#define PLUS cpg_plus_%s\n",
               CPG_BLOCK_WORDS, suffix, suffix, suffix);
  cpg_append(&text, "%s", cpg_skeleton(skeletons[fixed->skeleton]));
  return cpg_finish_text(&text, source);
}
