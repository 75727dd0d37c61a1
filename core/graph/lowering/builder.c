#include "builder.h"

/* With a shorter first loop, neighbouring points already cover both directions. */
enum { LEAST_TILE_WIDTH = 8 };

typedef struct {
  int64_t extent, stride;
} loop;

typedef struct {
  int64_t offset;
  int first_term, count;
} place;

typedef struct {
  CPG_LIST(cpg_instruction) instructions;
  CPG_LIST(cpg_word) words;
} code_lists;

/* Loop k's coordinate is instruction k, and a variable is named by its instruction. */
static struct {
  loop loops[CPG_MAX_RANK];
  int loop_count, forms;
  cpg_layout layout;
  bool reduces, loops_changed;
  cpg_status status;
  code_lists code, aside;
  CPG_LIST(place) places;
  CPG_LIST(cpg_term) terms;
} built;

void cpg_fail_building(cpg_status status) { built.status = status; }
bool cpg_loops_changed(void) { return built.loops_changed; }
bool cpg_building(void) { return built.status == CPG_OK && !built.loops_changed; }

void cpg_begin_loops(const cpg_layout *layout, bool reduces) {
  built.layout = *layout;
  built.reduces = reduces;
  built.loop_count = 0;
  if (layout->inner > 1) built.loops[built.loop_count++] = (loop){layout->inner, 1};
  if (layout->outer > 1)
    built.loops[built.loop_count++] = (loop){layout->outer, layout->inner * layout->length};
}

void cpg_sweep_rows(int64_t rows, int64_t columns) {
  cpg_begin_loops(&(cpg_layout){rows, columns, 1}, true);
  built.loops_changed = true;
}

void cpg_set_program_aside(void) {
  const code_lists spare = built.aside;
  built.aside = built.code;
  built.code = spare;
}

static int append(cpg_instruction instruction) {
  if (CPG_PUSH(built.code.instructions, instruction)) return built.code.instructions.count - 1;
  built.status = CPG_FAIL_HOST_MEMORY();
  return 0;
}

void cpg_begin_program(void) {
  built.status = CPG_OK;
  built.forms = 0;
  built.loops_changed = false;
  built.code.instructions.count = built.code.words.count = built.places.count = built.terms.count =
      0;
  cpg_form own;
  cpg_clear_form(&own, 0);
  for (int k = 0; k < built.loop_count + built.reduces; k++) {
    const loop over =
        k < built.loop_count ? built.loops[k] : (loop){built.layout.length, built.layout.inner};
    append((cpg_instruction){
        NULL, CPG_CODE_COORDINATE, CPG_INT64, {CPG_NO_VALUE, CPG_NO_VALUE, CPG_NO_VALUE}, k});
    cpg_add_variable(&own, k, over.extent, over.stride);
  }
  cpg_place_of(&own);
}

cpg_status cpg_end_program(cpg_program *program, cpg_arguments *arguments, cpg_word **words) {
  *program = (cpg_program){.instructions = built.code.instructions.items,
                           .length = built.code.instructions.count,
                           .word_count = built.code.words.count,
                           .loops = built.loop_count,
                           .reduces = built.reduces};
  arguments->words = *words = built.code.words.items;
  arguments->layout = built.layout;
  arguments->outputs = built.layout.inner * built.layout.outer;
  for (int k = 0; k < built.loop_count; k++) arguments->extents[k] = built.loops[k].extent;
  return built.status;
}

cpg_dtype cpg_type_of_value(int value) {
  return cpg_building() ? built.code.instructions.items[value].dtype : CPG_BOOL;
}

int cpg_word_of_value(int value) {
  return cpg_building() ? built.code.instructions.items[value].word : CPG_NO_VALUE;
}

int cpg_emit_fresh(cpg_instruction instruction, const cpg_word *words, int count, int *last_word) {
  instruction.word = count > 0 ? built.code.words.count : CPG_NO_VALUE;
  for (int k = 0; k < count; k++)
    if (!CPG_PUSH(built.code.words, words[k])) built.status = CPG_FAIL_HOST_MEMORY();
  if (last_word) *last_word = built.code.words.count - 1;
  return append(instruction);
}

static int emit_once(cpg_instruction wanted, const cpg_word *words, int count) {
  if (!cpg_building()) return 0;
  const int latest = (int)cpg_greatest(wanted.in[0], cpg_greatest(wanted.in[1], wanted.in[2]));
  for (int k = latest + 1; k < built.code.instructions.count; k++) {
    const cpg_instruction *old = &built.code.instructions.items[k];
    if (old->code == wanted.code && old->variant == wanted.variant && old->dtype == wanted.dtype &&
        memcmp(old->in, wanted.in, sizeof wanted.in) == 0 &&
        (count == 0 || built.code.words.items[old->word].u64 == words[0].u64))
      return k;
  }
  return cpg_emit_fresh(wanted, words, count, NULL);
}

int cpg_emit(cpg_code code, cpg_dtype dtype, const cpg_variant *variant, int a, int b, int c) {
  return emit_once((cpg_instruction){variant, code, dtype, {a, b, c}, 0}, NULL, 0);
}

int cpg_emit_with(cpg_code code, cpg_dtype dtype, int a, cpg_word word) {
  const bool divides = code == CPG_CODE_DIVIDE;
  const cpg_word words[] = {word, {.u64 = divides ? cpg_reciprocal(word.i64) : 0}};
  return emit_once((cpg_instruction){NULL, code, dtype, {a, CPG_NO_VALUE, CPG_NO_VALUE}, 0}, words,
                   1 + divides);
}

static bool is_at(const cpg_form *form, const place *at) {
  if (at->offset != form->offset || at->count != form->count) return false;
  for (int k = 0; k < form->count; k++) {
    const cpg_term *term = &built.terms.items[at->first_term + k];
    if (term->variable != form->terms[k].variable || term->factor != form->terms[k].factor)
      return false;
  }
  return true;
}

static void check_room(const cpg_form *form) {
  if (form->overflowed)
    built.status = CPG_FAIL(CPG_ERROR_LIMIT, "an index depends on too many dimensions");
}

void cpg_reduced_coordinate(cpg_form *form) {
  cpg_clear_form(form, 0);
  cpg_add_variable(form, built.loop_count, built.layout.length, 1);
}

int cpg_place_of(const cpg_form *form) {
  check_room(form);
  if (!cpg_building()) return CPG_OWN_PLACE;
  for (int k = 0; k < built.places.count; k++)
    if (is_at(form, &built.places.items[k])) return k;
  bool room = CPG_PUSH(built.places, (place){form->offset, built.terms.count, form->count});
  for (int k = 0; k < form->count && room; k++) room = CPG_PUSH(built.terms, form->terms[k]);
  if (!room) built.status = CPG_FAIL_HOST_MEMORY();
  return built.places.count - 1;
}

void cpg_form_at(int number, cpg_form *form) {
  cpg_clear_form(form, 0);
  if (!cpg_building()) return;
  const place *at = &built.places.items[number];
  form->offset = at->offset;
  form->count = at->count;
  for (int k = 0; k < at->count; k++) form->terms[k] = built.terms.items[at->first_term + k];
}

int cpg_transposed_loop(int number) {
  if (!cpg_building()) return 0;
  const place *at = &built.places.items[number];
  const cpg_term *terms = &built.terms.items[at->first_term];
  if (at->count < 2 || terms[0].variable != 0 || terms[0].extent < LEAST_TILE_WIDTH) return 0;
  for (int k = 1; k < at->count && llabs(terms[0].factor) > 1; k++)
    if (terms[k].variable < built.loop_count && llabs(terms[k].factor) == 1)
      return terms[k].variable;
  return 0;
}

void cpg_add_variable(cpg_form *form, int index, int64_t extent, int64_t factor) {
  cpg_add_term(form, (cpg_term){index, extent, factor});
}

static int emit_index(cpg_code code, int a, int64_t word) {
  return cpg_emit_with(code, CPG_INT64, a, (cpg_word){.i64 = word});
}

static int emit_sum(int a, int b) {
  return cpg_emit(CPG_CODE_ADD, CPG_INT64, NULL, a, b, CPG_NO_VALUE);
}

int cpg_emit_terms(const cpg_form *form) {
  int sum = CPG_NO_VALUE;
  check_room(form);
  for (int k = 0; k < form->count; k++) {
    const cpg_term *term = &form->terms[k];
    const int scaled = term->factor == 1 ? term->variable
                                         : emit_index(CPG_CODE_SCALE, term->variable, term->factor);
    sum = k == 0 ? scaled : emit_sum(sum, scaled);
  }
  return sum;
}

int cpg_count_emitted_forms(void) { return built.forms; }

int cpg_emit_form(const cpg_form *form) {
  built.forms++;
  const int terms = cpg_emit_terms(form);
  return emit_index(terms == CPG_NO_VALUE ? CPG_CODE_INDEX : CPG_CODE_SHIFT, terms, form->offset);
}

/* Splits a loop that steps across whole multiples of `divisor`. */
static bool split_loop(const cpg_form *form, int64_t divisor) {
  for (int k = 0; k < form->count && built.loop_count < CPG_MAX_RANK; k++) {
    const cpg_term *term = &form->terms[k];
    const int64_t step = llabs(term->factor);
    if (term->variable >= built.loop_count || step >= divisor || divisor % step != 0) continue;
    const int64_t inner = divisor / step;
    if (term->extent <= inner || term->extent % inner != 0) continue;
    loop *split = &built.loops[term->variable];
    memmove(split + 1, split, (size_t)(built.loop_count++ - term->variable) * sizeof *split);
    split[0].extent = inner;
    split[1] = (loop){term->extent / inner, split[0].stride * inner};
    return true;
  }
  return false;
}

bool cpg_emit_division(cpg_form *form, int64_t divisor, cpg_form *remainder) {
  if (cpg_divide_form(form, divisor, remainder)) return true;
  if (cpg_building() && split_loop(form, divisor)) built.loops_changed = true;

  int64_t highest = form->offset;
  for (int k = 0; k < form->count; k++)
    highest += cpg_greatest(0, form->terms[k].factor * (form->terms[k].extent - 1));
  const int whole = cpg_emit_form(form);
  const int quotient = emit_index(CPG_CODE_DIVIDE, whole, divisor);
  const int rest = emit_sum(whole, emit_index(CPG_CODE_SCALE, quotient, -divisor));
  cpg_clear_form(form, 0);
  cpg_clear_form(remainder, 0);
  cpg_add_variable(form, quotient, highest / divisor + 1, 1);
  cpg_add_variable(remainder, rest, divisor, 1);
  return true;
}
