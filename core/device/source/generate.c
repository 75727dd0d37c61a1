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
} writer;

static const char *suffix_of(const cpg_instruction *instruction) {
  return cpg_dtype_suffix(instruction->dtype);
}

static int word_of(const writer *w, const cpg_instruction *instruction) {
  return cpg_first_program_word(w->program) + instruction->word;
}

/* Index arithmetic and loads that need no computed value come first, so that they overlap. */
static void assign_phases(writer *w) {
  int loads = 0;
  for (int k = 0; k < w->program->length; k++) {
    const cpg_instruction *instruction = &w->program->instructions[k];
    const cpg_code code = instruction->code;
    bool early = code < CPG_CODE_CONSTANT || (code == CPG_CODE_LOAD && ++loads <= MOST_EARLY_LOADS);
    for (int j = 0; j < 3; j++)
      early &= instruction->in[j] == CPG_NO_VALUE || w->phases[instruction->in[j]] == FETCH;
    w->phases[k] = early ? FETCH : COMPUTE;
    if (cpg_gives_nothing(code)) w->phases[k] = cpg_reduces(code) ? REDUCE : COMMIT;
  }
}

static void write_declarations(writer *w) {
  const cpg_program *program = w->program;
  cpg_append(&w->text, "typedef %s offset;\nenum {", program->wide ? "cpg_i64" : "int");
#define NAME_WORD(name) cpg_append(&w->text, " %s = %d,", #name, CPG_WORD_##name);
  CPG_LAUNCH_WORDS(NAME_WORD)
#undef NAME_WORD
  cpg_append(&w->text, " THREAD_BITS = %d, THREADS = %d, POINTS = %d };\n", CPG_THREAD_BITS,
             CPG_THREADS, cpg_points_per_thread(program));
  if (cpg_parameter_words(program) > CPG_MOST_PARAMETER_WORDS)
    cpg_append(&w->text, "struct parameter { const cpg_word *words; };\n");
  else
    cpg_append(&w->text, "struct parameter { cpg_word words[%d]; };\n",
               cpg_parameter_words(program));
  cpg_append(&w->text, "struct point {");
  for (int k = 0; k < program->length; k++) {
    const cpg_instruction *instruction = &program->instructions[k];
    if (cpg_gives_index(instruction->code))
      cpg_append(&w->text, " offset v%d;", k);
    else if (!cpg_gives_nothing(instruction->code))
      cpg_append(&w->text, " cpg_%s v%d;", suffix_of(instruction), k);
  }
  cpg_append(&w->text, " };\n%s\n", cpg_skeleton("point"));
}

static void write_coordinate(writer *w, int loop) {
  const int extent = CPG_WORD_EXTENTS + 2 * loop;
  if (loop == w->program->loops)
    cpg_append(&w->text, "place");
  else if (loop == w->program->loops - 1)
    cpg_append(&w->text, "output");
  else
    cpg_append(&w->text, "peel(output, w + %d)", extent);
}

static void write_element(writer *w, const cpg_instruction *instruction) {
  cpg_append(&w->text, "((cpg_%s *)w[%d].out)[", suffix_of(instruction), word_of(w, instruction));
  if (instruction->in[0] == CPG_NO_VALUE)
    cpg_append(&w->text, "0]");
  else
    cpg_append(&w->text, "p.v%d]", instruction->in[0]);
}

static void write_expression(writer *w, const cpg_instruction *instruction) {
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
  case CPG_CODE_CHECK: cpg_append(text, "if (p.v%d) *(int *)w[FLAG].out = 1", b); break;
  case CPG_CODE_REPORT:
    cpg_append(text, "cpg_report(");
    if (a == CPG_NO_VALUE)
      cpg_append(text, "0");
    else
      cpg_append(text, "p.v%d", a);
    cpg_append(text, ", p.v%d, w + %d)", b, word);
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
    if (w->phases[k] != wanted) continue;
    cpg_append(&w->text, "  ");
    if (wanted != COMMIT) cpg_append(&w->text, "p.v%d = ", k);
    write_expression(w, &w->program->instructions[k]);
    cpg_append(&w->text, ";\n");
  }
  cpg_append(&w->text, "}\n");
}

/* Each part of a reducing kernel has a line for each reduction, in which `#` is its number, `T` its
 * type, `F` its function, `V` its operand, `S` its start and `O` its output. */
static const struct {
  const char *head, *lines[3], *tail; /* for CPG_CODE_FOLD and the two codes after it */
} reducing_parts[] = {
    {"struct alignas(16) totals {", {"T t#;", "T t#; offset at#;", "T t#; offset at#;"}, "};"},
    {"STEP start(const cpg_word *w, totals &t) {",
     {"t.t# = S;", "t.t# = S; t.at# = 0;", "t.t# = S; t.at# = 0;"},
     "}"},
    {"STEP add(const cpg_word *w, totals &t, const point &p, offset place) {",
     {"t.t# = F(t.t#, V);", "if (F(V, t.t#)) t.t# = V, t.at# = place;",
      "if (F(V, t.t#)) t.t# = V, t.at# = place;"},
     "}"},
    {"STEP merge(const cpg_word *w, totals &t, const totals &u) {",
     {"t.t# = F(t.t#, u.t#);",
      "if (F(u.t#, t.t#) || (u.at# < t.at# && !F(t.t#, u.t#))) t.t# = u.t#, t.at# = u.at#;",
      "if (F(u.t#, t.t#) || (u.at# < t.at# && !F(t.t#, u.t#))) t.t# = u.t#, t.at# = u.at#;"},
     "}"},
    {"STEP finish(const cpg_word *w, const totals &t, offset output) {",
     {"((T *)O)[output] = t.t#;", "((T *)O)[output] = t.t#;", "((cpg_i64 *)O)[output] = t.at#;"},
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
    default: cpg_append(text, "%c", *line);
    }
  }
}

static void write_reductions(writer *w) {
  for (size_t part = 0; part < sizeof reducing_parts / sizeof *reducing_parts; part++) {
    cpg_append(&w->text, "%s", reducing_parts[part].head);
    for (int k = 0; k < w->program->length; k++)
      if (w->phases[k] == REDUCE)
        write_line(w, reducing_parts[part].lines[w->program->instructions[k].code - CPG_CODE_FOLD],
                   k);
    cpg_append(&w->text, "\n%s\n", reducing_parts[part].tail);
  }
}

cpg_status cpg_program_source(const cpg_program *program, char **source) {
  writer w = {.program = program, .phases = calloc((size_t)program->length, sizeof(phase))};
  if (!w.phases) return CPG_FAIL_HOST_MEMORY();
  assign_phases(&w);
  write_declarations(&w);
  write_phase(&w, FETCH, "fetch(const cpg_word *w, point &p, offset output, offset place)");
  write_phase(&w, COMPUTE, "compute(const cpg_word *w, point &p)");
  write_phase(&w, COMMIT, "commit(const cpg_word *w, const point &p)");
  if (program->reduces)
    write_reductions(&w);
  else
    cpg_append(&w.text, "%s", cpg_skeleton("visit"));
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
      "%s",
      CPG_ROUTINE_WORDS, routine->function, cpg_skeleton("routine"));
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
