/* Loads the interpreter, and encodes programs for it. */
#include "interpreter.h"
#include "program.h"

#include <limits.h>
#include <string.h>

_Static_assert(sizeof(cpg_step) == sizeof(cpg_word), "a step is a word");
_Static_assert((int)CPG_INTERPRETER_WORDS == CPG_MOST_PARAMETER_WORDS, "one size of parameter");
_Static_assert((CPG_OPERATION_COUNT + 1) * CPG_DTYPE_COUNT * CPG_DTYPE_COUNT <= 1 << 16,
               "a step holds a variant's number");

CUfunction cpg_cuda_load_interpreter(void) {
  if (cpg_gpu->sought_interpreter || !cpg_cuda_usable()) return cpg_gpu->interpreter;
  cpg_gpu->sought_interpreter = true;
  char path[PATH_MAX];
  CUmodule module = NULL;
  if (!cpg_cuda_find_prebuilt("interpreter.cubin", path, sizeof path) ||
      cpg_driver.cuModuleLoad(&module, path) != CUDA_SUCCESS ||
      cpg_driver.cuModuleGetFunction(&cpg_gpu->interpreter, module, "cpg_kernel") != CUDA_SUCCESS)
    cpg_gpu->interpreter = NULL;
  return cpg_gpu->interpreter;
}

static unsigned slot_of(const int *slots, int value) {
  return value == CPG_NO_VALUE ? CPG_NO_SLOT : (unsigned)slots[value];
}

static cpg_step encode(const cpg_program *program, const int *slots, int k) {
  const cpg_instruction *instruction = &program->instructions[k];
  const bool coordinate = instruction->code == CPG_CODE_COORDINATE;
  const int word = coordinate ? CPG_WORD_EXTENTS + 2 * instruction->word
                              : cpg_first_program_word(program) + instruction->word;
  return (cpg_step){.variant = instruction->variant ? (unsigned)instruction->variant->number : 0,
                    .word = (unsigned)word,
                    .code = instruction->code,
                    .size = cpg_dtype_size(instruction->dtype),
                    .out = slot_of(slots, k),
                    .a = slot_of(slots, instruction->in[0]),
                    .b = slot_of(slots, instruction->in[1]),
                    .c = slot_of(slots, instruction->in[2]),
                    .last = coordinate && instruction->word == program->loops - 1,
                    .reduced = coordinate && instruction->word == program->loops};
}

CUfunction cpg_cuda_interpreter_for(const cpg_program *program, cpg_word *words) {
  int slots[CPG_INTERPRETER_WORDS], slot_count = 0;
  if (program->wide || cpg_last_code(program) == CPG_CODE_WEIGH ||
      cpg_parameter_words(program) + program->length >= CPG_INTERPRETER_WORDS ||
      cpg_assign_slots(program, false, slots, &slot_count) != CPG_OK ||
      slot_count > CPG_INTERPRETER_SLOTS)
    return NULL;
  words[CPG_INTERPRETER_WORDS - 1].i64 = program->length;
  for (int k = 0; k < program->length; k++) {
    const cpg_variant *variant = program->instructions[k].variant;
    if (variant && variant->cost > CPG_INTERPRETER_MOST_COST) return NULL;
    const cpg_step step = encode(program, slots, k);
    memcpy(&words[CPG_INTERPRETER_WORDS - 2 - k], &step, sizeof step);
  }
  return cpg_cuda_load_interpreter();
}
