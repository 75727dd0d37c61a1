#include "program.h"
#include "core/base/error.h"
#include "core/base/util.h"

_Static_assert(sizeof(cpg_instruction) == sizeof(void *) + 6 * sizeof(int), "no padding");

enum { LINE_COST = 16 };

cpg_u64 cpg_reciprocal(int64_t divisor) {
  if (divisor > INT32_MAX) return 0;
  unsigned shift = 31;
  while (((int64_t)1 << (shift - 31)) < divisor) shift++;
  return (cpg_u64)cpg_divide_up((int64_t)1 << shift, divisor) | (cpg_u64)shift << 32;
}

int cpg_program_cost(const cpg_program *program) {
  int cost = 0;
  for (int k = 0; k < program->length; k++) {
    const cpg_instruction *instruction = &program->instructions[k];
    if (instruction->variant)
      cost += instruction->variant->cost;
    else if (cpg_gives_line(instruction->code))
      cost += LINE_COST;
    else
      cost += instruction->code >= CPG_CODE_LOAD;
  }
  return cost;
}

cpg_status cpg_assign_slots(const cpg_program *program, bool lasting, int *slots, int *count) {
  int *last_use = calloc(2 * (size_t)program->length, sizeof(int));
  if (!last_use) return CPG_FAIL_HOST_MEMORY();
  for (int k = 0; k < program->length; k++) {
    const cpg_instruction *instruction = &program->instructions[k];
    for (int j = 0; j < 3; j++) {
      const int input = instruction->in[j];
      if (input == CPG_NO_VALUE || last_use[input] == program->length) continue;
      last_use[input] = cpg_gives_nothing(instruction->code) ? program->length : k;
    }
  }
  int *spare = last_use + program->length, spare_count = 0;
  *count = 0;
  for (int k = 0; k < program->length; k++) {
    const cpg_instruction *instruction = &program->instructions[k];
    const bool totals = lasting && cpg_reduces(instruction->code);
    const bool lasts = totals || (lasting && instruction->code == CPG_CODE_CONSTANT);
    slots[k] = 0;
    if (cpg_gives_nothing(instruction->code) && !totals) continue;
    slots[k] = spare_count > 0 && !lasts ? spare[--spare_count] : (*count)++;
    *count += totals;
    if (lasts) last_use[k] = program->length;
    for (int j = 0; j < 3; j++) {
      const int input = instruction->in[j];
      if (input == CPG_NO_VALUE || last_use[input] != k) continue;
      spare[spare_count++] = slots[input];
      last_use[input] = program->length;
    }
  }
  free(last_use);
  return CPG_OK;
}
