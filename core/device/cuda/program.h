/* The two ways in which the card runs a program: compiled, or through interpreter.cu. */
#ifndef CPG_CUDA_PROGRAM_H
#define CPG_CUDA_PROGRAM_H

#include "core/device/source/parameter.h"
#include "driver.h"

/* `words` has room for the parameter, and holds an interpreter's steps already. */
cpg_status cpg_cuda_launch_with(CUfunction kernel, const cpg_program *program,
                                const cpg_arguments *arguments, bool interpreted, cpg_word *words);

int cpg_cuda_lanes_of_sum(int64_t length);

/* Writes the steps of `program` into a parameter of CPG_MOST_PARAMETER_WORDS, and gives the kernel
 * that runs them. NULL if the interpreter cannot, or was not built for this card. */
CUfunction cpg_cuda_interpreter_for(const cpg_program *program, cpg_word *words);

#endif
