/* The kernels that this process has prepared, by structure. */
#include "core/base/error.h"
#include "core/base/util.h"
#include "core/device/source/source.h"
#include "profile.h"
#include "program.h"

enum { MOST_PREPARED = 4096 };

typedef struct cpg_prepared_program {
  struct cpg_prepared_program *next;
  cpg_program program, sequel;
  void *kernel;
  bool came_again; /* since it was prepared, or last spared */
  cpg_instruction instructions[];
} entry;

static size_t code_bytes(const cpg_program *program) {
  return program ? (size_t)program->length * sizeof(cpg_instruction) : 0;
}

static uint64_t hash_of(const cpg_program *program) {
  uint64_t hash = (uint64_t)program->loops;
  for (int k = 0; k < program->length; k++) {
    const cpg_instruction *instruction = &program->instructions[k];
    hash = cpg_mix(hash, (uintptr_t)instruction->variant + instruction->code +
                             ((uint64_t)instruction->dtype << 8) +
                             ((uint64_t)instruction->in[0] << 32) +
                             ((uint64_t)instruction->in[1] << 48));
  }
  return hash;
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

static entry *find(const cpg_program *program, uint64_t hash) {
  entry *known = cpg_device.programs[hash % CPG_PROGRAM_BUCKETS];
  while (known && !same_program(&known->program, program)) known = known->next;
  return known;
}

/* Keeps half, and for choice those that have been launched again. */
static void forget_some(const cpg_backend *backend) {
  for (int k = 0; cpg_device.program_count > MOST_PREPARED / 2; k = (k + 1) % CPG_PROGRAM_BUCKETS)
    for (entry **link = &cpg_device.programs[k]; *link;) {
      entry *each = *link;
      if (each->came_again) {
        each->came_again = false;
        link = &each->next;
        continue;
      }
      *link = each->next;
      backend->forget(each->kernel);
      free(each);
      cpg_device.program_count--;
    }
}

static cpg_status prepare(const cpg_backend *backend, const cpg_program *program, entry **out) {
  const uint64_t hash = hash_of(program);
  entry **bucket = &cpg_device.programs[hash % CPG_PROGRAM_BUCKETS];
  if ((*out = find(program, hash))) return (*out)->came_again = true, CPG_OK;
  if (cpg_device.program_count == MOST_PREPARED) forget_some(backend);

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
  cpg_device.program_count++;
  fresh->came_again = false;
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

/* A loop with branches may record a new program every time round. They are all made of the same
 * operations and arrays, and so are counted as a family. */
enum {
  LEAST_POINTS = 1 << 14, /* smaller work is interpreted for less than its steps would cost apart */
  LEAST_STEPS = 3,
  MOST_UNREPEATED = 3,
  MOST_IN_FAMILY = 16,
  /* What a compile costs, in steps at one point; a launch costs as much as LAUNCH_POINTS of those.
   */
  COMPILE_STEPS = 2000000000,
  LAUNCH_POINTS = 1 << 18
};

/* 0 if the program has too few steps to matter. */
static uint64_t family_of(const cpg_program *program, int64_t points, int *steps) {
  uint64_t operations = 0, arrays = 0;
  for (int k = 0; k < program->length; k++) {
    const cpg_instruction *instruction = &program->instructions[k];
    if (instruction->variant)
      operations |= (uint64_t)1 << cpg_mix(0, (uint64_t)instruction->variant->number) % 64;
    *steps += instruction->code == CPG_CODE_APPLY;
    arrays += instruction->code == CPG_CODE_LOAD
                  ? 1
                  : (instruction->code == CPG_CODE_STORE ? 1 << 16 : 0);
  }
  return *steps < LEAST_STEPS ? 0 : cpg_mix(cpg_mix(operations, arrays), (uint64_t)points) | 1;
}

bool cpg_repays_compiling(const cpg_program *program, int64_t points) {
  int steps = 0;
  const uint64_t key = points > LEAST_POINTS ? family_of(program, points, &steps) : 0;
  if (key == 0) return true;
  const uint64_t hash = hash_of(program);
  cpg_program_family *family = &cpg_device.families[key / 2 % CPG_PROGRAM_FAMILIES];
  cpg_sighting *seen = &cpg_device.sightings[hash % CPG_PROGRAM_BUCKETS];
  if (family->key != key) *family = (cpg_program_family){key, 0, 0};
  if (seen->hash != hash) {
    if (find(program, hash)) return true;
    *seen = (cpg_sighting){hash, 0, false};
    family->members += family->members <= MOST_IN_FAMILY;
    family->unrepeated += family->unrepeated <= 2 * MOST_UNREPEATED;
  } else if (!seen->came_again) {
    seen->came_again = true;
    family->unrepeated = (int)cpg_greatest(family->unrepeated - 2, 0);
  }
  if (family->unrepeated <= MOST_UNREPEATED && family->members <= MOST_IN_FAMILY) return true;
  seen->steps = cpg_least(seen->steps + steps * (points + LAUNCH_POINTS), COMPILE_STEPS);
  return seen->steps == COMPILE_STEPS || find(program, hash);
}
