/* Joins the elementwise work after a reduction to its kernel. */
#include "builder.h"
#include "lower.h"

void cpg_begin_sequel(const cpg_kernel *kernel) {
  cpg_set_program_aside();
  for (int k = 0; k < kernel->outputs.count; k++) {
    const cpg_kernel_output *output = &kernel->outputs.items[k];
    if (output->node->kind != CPG_NODE_REDUCE) continue;
    output->node->kind = CPG_NODE_STORED;
    output->node->buffer = output->buffer;
  }
}

void cpg_end_sequel(const cpg_kernel *kernel) {
  for (int k = 0; k < kernel->outputs.count; k++) {
    cpg_array *node = kernel->outputs.items[k].node;
    if (node->kind != CPG_NODE_STORED) continue;
    node->kind = CPG_NODE_REDUCE;
    node->buffer = NULL;
  }
}

bool cpg_join_sequel(cpg_kernel *kernel, cpg_kernel *sequel) {
  const int nodes = kernel->nodes.count, outputs = kernel->outputs.count;
  const uint64_t listed = cpg_new_stamp();
  bool room = true;
  for (int k = 0; k < nodes; k++) kernel->nodes.items[k]->visited = listed;
  for (int k = 0; k < sequel->nodes.count && room; k++)
    if (sequel->nodes.items[k]->visited != listed)
      room = CPG_PUSH(kernel->nodes, sequel->nodes.items[k]);
  for (int k = 0; k < sequel->outputs.count && room; k++)
    room = CPG_PUSH(kernel->outputs, sequel->outputs.items[k]);
  if (!room) {
    kernel->nodes.count = nodes;
    kernel->outputs.count = outputs;
    return false;
  }
  kernel->checks |= sequel->checks;
  kernel->program.wide = sequel->program.wide |= kernel->program.wide;
  kernel->program.sequel = &sequel->program;
  kernel->arguments.sequel = &sequel->arguments;
  return true;
}
