/* The kernels that this process has prepared, by structure. */
#include "program.h"
#include "core/base/error.h"
#include "core/base/util.h"
#include "core/device/source/source.h"
#include "profile.h"

_Static_assert(sizeof(cpg_instruction) == sizeof(void *) + 6 * sizeof(int), "no padding");

enum { LINE_COST = 16 };

typedef struct cpg_prepared_program {
  struct cpg_prepared_program *next;
  cpg_program program, sequel;
  void *kernel;
  cpg_instruction instructions[];
} entry;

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

static size_t code_bytes(const cpg_program *program) {
  return program ? (size_t)program->length * sizeof(cpg_instruction) : 0;
}

static entry **bucket_of(const cpg_program *program) {
  uint64_t hash = (uint64_t)program->loops;
  for (int k = 0; k < program->length; k++) {
    const cpg_instruction *instruction = &program->instructions[k];
    hash = cpg_mix(hash, (uintptr_t)instruction->variant + instruction->code +
                             ((uint64_t)instruction->dtype << 8) +
                             ((uint64_t)instruction->in[0] << 32));
  }
  return &cpg_device.programs[hash % CPG_PROGRAM_BUCKETS];
}

static bool same_program(const cpg_program *a, const cpg_program *b) {
  if (!a || !b) return a == b;
  return a->length == b->length && a->word_count == b->word_count && a->loops == b->loops &&
         a->reduces == b->reduces && a->wide == b->wide && a->tiled == b->tiled &&
         memcmp(a->instructions, b->instructions, code_bytes(a)) == 0 &&
         same_program(a->sequel, b->sequel);
}

static cpg_program *copy_program(cpg_program *to, cpg_instruction *room, const cpg_program *from) {
  *to = *from;
  to->instructions = memcpy(room, from->instructions, code_bytes(from));
  return to;
}

static cpg_status prepare(const cpg_backend *backend, const cpg_program *program, entry **out) {
  entry **bucket = bucket_of(program);
  for (*out = *bucket; *out; *out = (*out)->next)
    if (same_program(&(*out)->program, program)) return CPG_OK;

  entry *fresh = malloc(sizeof *fresh + code_bytes(program) + code_bytes(program->sequel));
  if (!fresh) return CPG_FAIL_HOST_MEMORY();
  copy_program(&fresh->program, fresh->instructions, program);
  if (program->sequel)
    fresh->program.sequel =
        copy_program(&fresh->sequel, fresh->instructions + program->length, program->sequel);
  CPG_DUMP(cpg_program_source, program);
  const cpg_status status = backend->compile(&fresh->program, &fresh->kernel);
  if (status != CPG_OK) {
    free(fresh);
    return status;
  }
  cpg_counters.compiles++;
  fresh->next = *bucket;
  *out = *bucket = fresh;
  return CPG_OK;
}

cpg_status cpg_launch(const cpg_program *program, const cpg_arguments *arguments) {
  const cpg_backend *backend = NULL;
  entry *prepared = NULL;
  CPG_TRY(cpg_get_backend(&backend));
  CPG_TRY(prepare(backend, program, &prepared));
  cpg_counters.launches++;
  return CPG_ACTIVITY(CPG_LAUNCHING,
                      cpg_reduces(cpg_last_code(program)) ? "reduction" : "elementwise", 0,
                      backend->launch(prepared->kernel, &prepared->program, arguments));
}
