/* How much of a program each thread takes. It changes no order of adding. */
#include "parameter.h"

/* Whether an index is arithmetic on the coordinates of the outputs. */
static bool is_of_row(const cpg_program *program, int value) {
  if (value == CPG_NO_VALUE) return true;
  const cpg_instruction *index = &program->instructions[value];
  if (index->code == CPG_CODE_COORDINATE) return index->word < program->loops;
  return cpg_gives_index(index->code) && is_of_row(program, index->in[0]) &&
         is_of_row(program, index->in[1]);
}

bool cpg_holds_factor(const cpg_program *program, int k) {
  const cpg_instruction *term = &program->instructions[k];
  return program->reduces && term->code == CPG_CODE_TERM && is_of_row(program, term->in[0]);
}

/* The registers that a row needs for a product's factors and totals. */
static size_t bytes_per_row(const cpg_program *program) {
  size_t bytes = 0;
  for (int k = 0; k < program->length; k++)
    if (program->instructions[k].code == CPG_CODE_WEIGH || cpg_holds_factor(program, k))
      bytes += cpg_dtype_size(program->instructions[k].dtype);
  return bytes;
}

/* They leave room for few threads, unless each takes little. */
static bool has_many_totals(const cpg_program *program) {
  enum { MANY = 6 };
  return program->length >= MANY &&
         program->instructions[program->length - MANY].code == CPG_CODE_WEIGH;
}

/* A kernel that also stores has enough to do while it waits for them. */
bool cpg_fetches_weights(const cpg_program *program) {
  for (int k = 0; k < program->length; k++)
    if (program->instructions[k].code == CPG_CODE_STORE) return false;
  return has_many_totals(program);
}

int cpg_rows_per_thread(const cpg_program *program) {
  if (has_many_totals(program)) return 2;
  const size_t bytes = program->reduces ? bytes_per_row(program) : 0;
  return bytes == 0 || bytes > 64 ? 1 : (bytes > 40 ? 2 : 4);
}

int cpg_points_per_thread(const cpg_program *program) {
  if (has_many_totals(program)) return 1;
  int cost = cpg_program_cost(program);
  for (int k = 0; k < program->length; k++) {
    const cpg_code code = program->instructions[k].code;
    /* A line has loads enough of its own, unless its row is kept for several columns. */
    if (cpg_gives_line(code))
      return program->reduces && !cpg_reduces(cpg_last_code(program)) ? 4 : 1;
    /* Their operands are in the cache, and are loaded only as they are used. */
    cost -= code == CPG_CODE_WEIGH || code == CPG_CODE_TERM;
  }
  const int points = cost <= 32 ? 4 : (cost <= 64 ? 2 : 1);
  const bool is_light = points == 4 && !cpg_reduces(cpg_last_code(program));
  return cpg_rows_per_thread(program) == 4 && !is_light ? (points + 1) / 2 : points;
}
