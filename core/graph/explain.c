/* A rehearsal of an evaluation. The real planner and lowering run, on nodes that are made to look
 * stored when their kernel's turn has come; afterwards each is put back as it was. */
#include "core/device/source/source.h"
#include "core/graph/lowering/lower.h"
#include "plan.h"

static struct {
  bool with_source;
  void (*visit)(const cpg_kernel_summary *kernel, void *context);
  void *context;
  CPG_LIST(cpg_stored_result) results; /* of the kernel at hand */
  CPG_LIST(cpg_buffer *) buffers;
} rehearsal;

static const char *name_of(const cpg_array *node) {
  static const char *const reductions[CPG_REDUCTION_COUNT] = {
      [CPG_SUM] = "sum",       [CPG_PRODUCT] = "prod",  [CPG_MIN] = "min", [CPG_MAX] = "max",
      [CPG_ARGMIN] = "argmin", [CPG_ARGMAX] = "argmax", [CPG_ANY] = "any", [CPG_ALL] = "all"};
  switch (node->kind) {
  case CPG_NODE_CONSTANT: return "fill";
  case CPG_NODE_IOTA: return "range";
  case CPG_NODE_MAP:
    /* A formula is no operation, and only its scalar function has its name. */
    if (node->map.typing.variant && node->map.typing.variant->number < 0)
      return node->map.typing.variant->function + strlen("cpg_formula_");
    return cpg_operation_name(node->map.operation);
  case CPG_NODE_CAST: return "cast";
  case CPG_NODE_SELECT: return "merge";
  case CPG_NODE_VIEW: return node->flags & CPG_RESHAPE ? "reshape" : "view";
  case CPG_NODE_TAKE: return "index";
  case CPG_NODE_PRODUCT: return "mtimes";
  case CPG_NODE_SPARSE_PRODUCT: return "sparse_product";
  case CPG_NODE_REDUCE:
    if (cpg_weighs(node)) return "mtimes";
    return reductions[node->reduction] ? reductions[node->reduction] : "reduce";
  case CPG_NODE_CALL: return cpg_call_name(node);
  default: return "assign";
  }
}

/* Lowering merges loads from one address, so each buffer needs one that no other's offsets reach.
 * It has a second reference, so that it is not taken for the device's memory and freed. */
static cpg_status imagine_buffer(cpg_buffer **out) {
  cpg_buffer *buffer = calloc(1, sizeof *buffer);
  if (!buffer || !CPG_PUSH(rehearsal.buffers, buffer)) {
    free(buffer);
    return CPG_FAIL_HOST_MEMORY();
  }
  const uintptr_t address = ((uintptr_t)1 << 60) + ((uintptr_t)rehearsal.buffers.count << 44);
  buffer->data = (void *)address; /* NOLINT(performance-no-int-to-ptr) */
  buffer->references = 2;
  *out = buffer;
  return CPG_OK;
}

static cpg_status pretend_stored(cpg_array *node) {
  cpg_buffer *buffer = NULL;
  CPG_TRY(imagine_buffer(&buffer));
  cpg_pretend_stored(node, buffer);
  return CPG_OK;
}

static void pretend_shared(cpg_array *node) {
  cpg_input(node, 0)->buffer->references++;
  cpg_pretend_stored(node, cpg_input(node, 0)->buffer);
}

static cpg_status note_result(const cpg_array *node, const char *reason) {
  const cpg_stored_result result = {name_of(node), reason, node->dtype, cpg_shape_of(node)};
  return CPG_PUSH(rehearsal.results, result) ? CPG_OK : CPG_FAIL_HOST_MEMORY();
}

static void report(cpg_kernel_summary summary) {
  summary.results = rehearsal.results.items;
  summary.result_count = rehearsal.results.count;
  rehearsal.visit(&summary, rehearsal.context);
  rehearsal.results.count = 0;
}

static cpg_status list_operations(const cpg_kernel *kernel, int *inputs, char **operations) {
  cpg_text text = {0};
  cpg_append(&text, "%s", "");
  for (int k = 0; k < kernel->nodes.count; k++) {
    const cpg_array *node = kernel->nodes.items[k];
    if (node->kind == CPG_NODE_STORED)
      ++*inputs;
    else
      cpg_append(&text, "%s%s", text.length > 0 ? " " : "", name_of(node));
  }
  return cpg_finish_text(&text, operations);
}

static cpg_status summarize(const cpg_kernel *kernel) {
  const cpg_arguments *arguments = &kernel->arguments;
  cpg_kernel_summary summary = {
      .kind = cpg_reduces(cpg_last_code(&kernel->program)) ? "reduction" : "elementwise",
      .points = arguments->outputs * arguments->layout.length,
      .checks = kernel->checks || kernel->presumes};
  for (int k = 0; k < kernel->outputs.count; k++)
    CPG_TRY(note_result(kernel->outputs.items[k].node, kernel->outputs.items[k].node->plan.store));
  char *operations = NULL, *source = NULL;
  cpg_status status = list_operations(kernel, &summary.inputs, &operations);
  if (status == CPG_OK && rehearsal.with_source)
    status = cpg_program_source(&kernel->program, &source);
  summary.operations = operations;
  summary.source = source;
  if (status == CPG_OK) report(summary);
  free(operations);
  free(source);
  return status;
}

static cpg_status pretend_launch(const cpg_roots *roots, const cpg_roots *later, bool *lost) {
  static cpg_kernel kernel, sequel;
  *lost = false;
  CPG_TRY(cpg_lower(roots->nodes, roots->count, &kernel));
  if (later->count > 0 && kernel.report_count == 0) {
    for (int k = 0; k < kernel.outputs.count; k++)
      CPG_TRY(imagine_buffer(&kernel.outputs.items[k].buffer));
    cpg_begin_sequel(&kernel);
    const cpg_status status = cpg_lower(later->nodes, later->count, &sequel);
    cpg_end_sequel(&kernel);
    CPG_TRY(status);
    if (sequel.report_count == 0 && !cpg_join_sequel(&kernel, &sequel))
      return CPG_FAIL_HOST_MEMORY();
  }
  CPG_TRY(summarize(&kernel));
  for (int k = 0; k < kernel.outputs.count; k++)
    CPG_TRY(pretend_stored(kernel.outputs.items[k].node));
  return CPG_OK;
}

static cpg_status rehearse(cpg_request *request) {
  static const cpg_performer performer = {pretend_launch, pretend_shared, NULL};
  cpg_plan plan = {0};
  request->rehearsal = true;
  cpg_status status = cpg_make_plan(request, &plan);
  if (status == CPG_OK && plan.stale)
    status = CPG_FAIL(CPG_ERROR_TYPE, "an input has turned out to be complex, or real, so the "
                                      "kernels will be known only when they run");
  if (status == CPG_OK) status = cpg_perform(&plan, &performer, &(bool){false});
  free(plan.nodes.items);
  return status;
}

static void pretend_result(cpg_array *result, int k, void *outcome) {
  cpg_status *status = outcome;
  (void)k;
  if (*status == CPG_OK) *status = note_result(result, "a call makes it");
  if (*status == CPG_OK) *status = pretend_stored(result);
}

static cpg_status pretend_call(cpg_array *node) {
  const cpg_kernel_summary summary = {"call", node->count, name_of(node),
                                      .inputs = node->input_count};
  cpg_status status = cpg_store_inputs(node, rehearse);
  cpg_visit_results(node, pretend_result, &status);
  if (status == CPG_OK) report(summary);
  return status;
}

cpg_status cpg_explain(cpg_array *x, bool with_source,
                       void (*visit)(const cpg_kernel_summary *kernel, void *context),
                       void *context) {
  rehearsal.with_source = with_source;
  rehearsal.visit = visit;
  rehearsal.context = context;
  rehearsal.results.count = 0;
  cpg_status status = cpg_visit_calls(x, pretend_call);
  if (status == CPG_OK && !cpg_is_readable(x))
    status = rehearse(&(cpg_request){&x, 1, CPG_STORE_ALL, .alone = false});
  cpg_undo_trial();
  while (rehearsal.buffers.count > 0) free(rehearsal.buffers.items[--rehearsal.buffers.count]);
  return status;
}
