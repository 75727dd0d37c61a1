/* A node is lowered at a place: the linear index of the element that is wanted. Operations that
 * move elements only change the place at which their input is lowered. The recursion is as deep as
 * the graph, which record.c bounds; forms are large, so they stay out of the recursive frames. */
#include "lower.h"
#include "builder.h"
#include "shortcut.h"
#include "sums.h"

#define OWN_FRAME __attribute__((noinline))

/* Leaves room for a block's threads to count past the end. */
static const int64_t MOST_NARROW_COUNT = INT32_MAX - (1 << 20);

/* A smaller operand stays in the cache, in whatever order it is read. */
static const int64_t LEAST_TILED_COUNT = 1 << 16;

enum { NO_PLACE = -1 };

static struct {
  cpg_kernel *kernel;
  cpg_array *view; /* through which the stored node that is lowered next is read */
  uint64_t stamp;
  int64_t points;
  int tiled_loop, spans;
  bool wide, may_sweep;
  int tallies[CPG_MOST_REPORTS];
} current;

static int lower(cpg_array *node, int place);

static int emit_apply(const cpg_variant *variant, int a, int b) {
  return cpg_emit(CPG_CODE_APPLY, variant->result, variant, a, b, CPG_NO_VALUE);
}

static int emit_cast(int value, cpg_dtype dtype) {
  const cpg_dtype from = cpg_type_of_value(value);
  return from == dtype ? value : emit_apply(cpg_find_cast(from, dtype), value, CPG_NO_VALUE);
}

static int emit_scalar(const cpg_scalar *value, cpg_dtype dtype) {
  const cpg_instruction constant = {
      NULL, CPG_CODE_CONSTANT, dtype, {CPG_NO_VALUE, CPG_NO_VALUE, CPG_NO_VALUE}, 0};
  return cpg_emit_fresh(constant, value->words, CPG_SCALAR_WORDS, NULL);
}

static void trace(cpg_word_source source) {
  cpg_kernel *kernel = current.kernel;
  if (kernel->traces) kernel->traces = CPG_PUSH(kernel->sources, source);
}

static int emit_constant(cpg_array *node, cpg_dtype dtype) {
  const cpg_scalar scalar = cpg_cast_scalar(&node->value, node->dtype, dtype);
  const int value = emit_scalar(&scalar, dtype);
  if (current.kernel->traces)
    trace((cpg_word_source){cpg_word_of_value(value), 0, dtype, node, NULL});
  return value;
}

/* An input may be real although its user was typed before it was narrowed, so every use casts. */
static int lower_as(cpg_array *node, int place, cpg_dtype dtype) {
  if (node->kind == CPG_NODE_CONSTANT) return emit_constant(node, dtype);
  return emit_cast(lower(node, place), dtype);
}

OWN_FRAME static int strided_place(cpg_array *node, int place, int64_t offset,
                                   const int64_t *strides) {
  cpg_form form, sum;
  cpg_form_at(place, &form);
  cpg_clear_form(&sum, offset);
  cpg_restride(&form, node->rank, node->dims, strides, cpg_emit_division, &sum);
  return cpg_place_of(&sum);
}

OWN_FRAME static int broadcast_place(cpg_array *node, const cpg_array *input, int place) {
  if (input->count == node->count || input->kind == CPG_NODE_CONSTANT) return place;
  int64_t strides[CPG_MAX_RANK], stride = 1;
  for (int axis = 0; axis < node->rank; axis++) {
    strides[axis] = cpg_dim(input, axis) == 1 ? 0 : stride;
    stride *= cpg_dim(input, axis);
  }
  return strided_place(node, place, 0, strides);
}

static int lower_operand(cpg_array *node, int k, int place, cpg_dtype dtype) {
  cpg_array *input = cpg_input(node, k);
  return lower_as(input, broadcast_place(node, input, place), dtype);
}

/* `value` is any element of `node`. Witnesses past the last report are never seen. */
static void witness(cpg_array *node, int value, bool needed) {
  if (!cpg_building() || !cpg_may_narrow(node) || !cpg_is_complex(cpg_type_of_value(value))) return;
  if (node->kind != CPG_NODE_CONSTANT && node->kernel.witnessed) return;
  cpg_kernel *kernel = current.kernel;
  const int report = kernel->witnesses.count / CPG_WITNESSES_PER_REPORT;
  node->kernel.witnessed = true;
  kernel->presumes |= needed;
  const cpg_variant *tally =
      cpg_find_variant(CPG_OP_tally_imaginary, cpg_type_of_value(value), CPG_UINT32);
  if (!CPG_PUSH(kernel->witnesses, (cpg_witness){node, needed}))
    cpg_fail_building(CPG_FAIL_HOST_MEMORY());
  if (report >= CPG_MOST_REPORTS) return;
  if (report == kernel->report_count)
    current.tallies[kernel->report_count++] = emit_scalar(&(cpg_scalar){0}, CPG_UINT32);
  current.tallies[report] = emit_apply(tally, value, current.tallies[report]);
}

static int lower_call(cpg_array *node, const cpg_variant *variant, int place) {
  int values[2] = {CPG_NO_VALUE, CPG_NO_VALUE};
  for (int k = 0; k < variant->arity; k++) {
    values[k] = lower_operand(node, k, place, variant->operands[k]);
    if (cpg_presumes(node)) witness(cpg_input(node, k), values[k], true);
  }
  return emit_apply(variant, values[0], values[1]);
}

static int lower_variant(cpg_array *node, int place) {
  const cpg_shortcut shortcut = cpg_find_shortcut(node);
  const cpg_variant *variant = shortcut.variant;
  if (!variant) return lower_call(node, node->map.typing.variant, place);
  current.kernel->traces = false; /* it holds only for these values */
  if (!shortcut.has_scalar) return lower_call(node, variant, place);
  const int value = lower_operand(node, shortcut.array, place, variant->operands[0]);
  return emit_apply(variant, value, emit_scalar(&shortcut.scalar, variant->operands[1]));
}

static int lower_map(cpg_array *node, int place) {
  const cpg_typing *typing = &node->map.typing;
  if (typing->outside_domain) {
    const int outside = lower_call(node, typing->outside_domain, place);
    cpg_emit(CPG_CODE_CHECK, CPG_BOOL, NULL, CPG_NO_VALUE, outside, CPG_NO_VALUE);
    current.kernel->checks = true;
  }
  if (!typing->variant) return lower_operand(node, 0, place, node->dtype);
  return emit_cast(lower_variant(node, place), node->dtype);
}

static int lower_select(cpg_array *node, int place) {
  const int mask = lower_operand(node, 0, place, CPG_BOOL);
  const int a = lower_operand(node, 1, place, node->dtype);
  const int b = lower_operand(node, 2, place, node->dtype);
  return cpg_emit(CPG_CODE_SELECT, node->dtype, NULL, mask, a, b);
}

/* Gives the place in the source that leaves out the picked axis, and the place in the indices. */
OWN_FRAME static int split_take(const cpg_array *node, int place, int *indices_place) {
  const cpg_layout *layout = &node->layout;
  cpg_form form, inner, picked, rest;
  cpg_form_at(place, &form);
  cpg_emit_division(&form, layout->inner, &inner);
  cpg_clear_form(&rest, 0);
  cpg_add_form(&rest, &inner, 1);
  if (layout->outer == 1) {
    *indices_place = cpg_place_of(&form);
  } else {
    cpg_emit_division(&form, cpg_input(node, 1)->count, &picked);
    cpg_add_form(&rest, &form, layout->inner * layout->length);
    *indices_place = cpg_place_of(&picked);
  }
  return cpg_place_of(&rest);
}

OWN_FRAME static int join_take(const cpg_array *node, int rest, int number) {
  const cpg_word length = {.i64 = node->layout.length};
  cpg_form form;
  cpg_form_at(rest, &form);
  cpg_add_variable(&form, cpg_emit_with(CPG_CODE_CLAMP, CPG_INT64, number, length), length.i64,
                   node->layout.inner);
  return cpg_place_of(&form);
}

/* The place that a view or a take reads. */
static int source_place(cpg_array *node, int place) {
  if (node->flags & CPG_RESHAPE) return place;
  if (node->kind == CPG_NODE_VIEW)
    return strided_place(node, place, node->offset, cpg_strides(node));
  int indices_place = 0;
  const int rest = split_take(node, place, &indices_place);
  return join_take(node, rest, lower_as(cpg_input(node, 1), indices_place, CPG_INT64));
}

static int emit_inside(int so_far, int index, int64_t extent) {
  const int inside = cpg_emit_with(CPG_CODE_INSIDE, CPG_BOOL, index, (cpg_word){.i64 = extent});
  if (so_far == CPG_NO_VALUE) return inside;
  return emit_apply(cpg_find_variant(CPG_OP_and, CPG_BOOL, CPG_BOOL), so_far, inside);
}

/* Turns a coordinate into the number of the nearest place of `span`, and tests whether it is one.
 */
static int enter_span(cpg_form *coordinate, cpg_array *update, int axis, int inside) {
  const cpg_span *span = &cpg_spans(update)[axis];
  const int64_t reach = (span->count - 1) * span->step + 1;
  coordinate->offset -= span->start;
  const int index = cpg_emit_form(coordinate);
  trace((cpg_word_source){cpg_word_of_value(index), axis, CPG_INT64, update, NULL});
  current.spans++;
  inside = emit_inside(inside, index, reach);
  cpg_clear_form(coordinate, 0);
  cpg_add_variable(coordinate,
                   cpg_emit_with(CPG_CODE_CLAMP, CPG_INT64, index, (cpg_word){.i64 = reach}), reach,
                   1);
  if (span->step == 1) return inside;
  cpg_form between;
  cpg_emit_division(coordinate, span->step, &between);
  return emit_inside(inside, cpg_emit_form(&between), 1);
}

OWN_FRAME static int update_place(cpg_array *node, int place, int *inside) {
  const cpg_span *spans = cpg_spans(node);
  cpg_form form, remainder, sum;
  cpg_form_at(place, &form);
  cpg_clear_form(&sum, 0);
  *inside = CPG_NO_VALUE;
  int64_t left = node->count, stride = cpg_input(node, 1)->count > 1;
  for (int axis = 0; left > 1;) {
    const cpg_span *span = &spans[axis];
    int64_t length = node->dims[axis++];
    const bool whole = span->count == length;
    for (; whole && axis < node->rank && spans[axis].count == node->dims[axis]; axis++)
      length *= node->dims[axis];
    left /= length;
    if (left > 1) cpg_emit_division(&form, length, &remainder);
    cpg_form *coordinate = left > 1 ? &remainder : &form;
    if (!whole) *inside = enter_span(coordinate, node, axis - 1, *inside);
    cpg_add_form(&sum, coordinate, stride);
    stride *= whole ? length : span->count;
  }
  return cpg_place_of(&sum);
}

static int lower_update(cpg_array *node, int place) {
  int inside = 0;
  const int value_place = update_place(node, place, &inside);
  const int value = lower_as(cpg_input(node, 1), value_place, node->dtype);
  const int old = lower_as(cpg_input(node, 0), place, node->dtype);
  return cpg_emit(CPG_CODE_SELECT, node->dtype, NULL, inside, value, old);
}

/* The offset goes into the address, so that neighbours share their index arithmetic. */
OWN_FRAME static int emit_address(const cpg_array *stored, int place, cpg_word *address) {
  cpg_form form;
  cpg_form_at(place, &form);
  address->out =
      (char *)stored->buffer->data + form.offset * (int64_t)cpg_dtype_size(stored->dtype);
  return cpg_emit_terms(&form);
}

OWN_FRAME static int emit_place(int place, bool with_offset) {
  cpg_form form;
  cpg_form_at(place, &form);
  return with_offset ? cpg_emit_form(&form) : cpg_emit_terms(&form);
}

static int lower_load(cpg_array *node, int place) {
  cpg_word address;
  if (place != CPG_OWN_PLACE && node->count >= LEAST_TILED_COUNT && current.tiled_loop == 0)
    current.tiled_loop = cpg_transposed_loop(place);
  const int index = emit_address(node, place, &address);
  node->kernel.scattered |= place != CPG_OWN_PLACE;
  return cpg_emit_with(CPG_CODE_LOAD, node->dtype, index, address);
}

static int lower_product(cpg_array *node, int place) {
  if (current.may_sweep && place == CPG_OWN_PLACE && node->count == current.points &&
      cpg_wants_sweep(node) && cpg_building()) {
    current.may_sweep = false;
    cpg_sweep_rows(node->layout.inner, node->layout.outer);
  }
  return cpg_emit_product(node, place);
}

static int lower_kind(cpg_array *node, int place) {
  switch (node->kind) {
  case CPG_NODE_STORED: return lower_load(node, place);
  case CPG_NODE_CONSTANT: return emit_constant(node, node->dtype);
  case CPG_NODE_IOTA:
    return cpg_emit(CPG_CODE_NUMBER, CPG_INT64, NULL, emit_place(place, true), CPG_NO_VALUE,
                    CPG_NO_VALUE);
  case CPG_NODE_MAP: return lower_map(node, place);
  case CPG_NODE_CAST: return lower_as(cpg_input(node, 0), place, node->dtype);
  case CPG_NODE_SELECT: return lower_select(node, place);
  case CPG_NODE_VIEW:
  case CPG_NODE_TAKE:
    place = source_place(node, place);
    current.view = cpg_views_memory(node) ? node : NULL;
    return lower_as(cpg_input(node, 0), place, node->dtype);
  case CPG_NODE_UPDATE: return lower_update(node, place);
  case CPG_NODE_PRODUCT:
  case CPG_NODE_SPARSE_PRODUCT: return lower_product(node, place);
  default: cpg_fail_building(CPG_FAIL(CPG_ERROR_DEVICE, "a reduction was planned too late"));
  }
  return 0;
}

/* Gives whether this is the kernel's first sight of the node. */
static bool meet(cpg_array *node) {
  if (node->kernel.stamp == current.stamp) return false;
  node->kernel = (cpg_kernel_notes){.stamp = current.stamp};
  current.wide |= node->count > MOST_NARROW_COUNT;
  return true;
}

static void list_node(cpg_array *node) {
  if (!CPG_PUSH(current.kernel->nodes, node)) cpg_fail_building(CPG_FAIL_HOST_MEMORY());
}

int cpg_emit_factor(cpg_array *x, int place, cpg_word *address) {
  if (!cpg_building()) return 0;
  const bool first = meet(x);
  if (first) x->kernel.place = NO_PLACE;
  x->kernel.scattered = true;
  const int index = x->kind == CPG_NODE_STORED
                        ? emit_address(x, place, address)
                        : cpg_emit_factor(cpg_input(x, 0), source_place(x, place), address);
  if (first) list_node(x);
  return index;
}

void cpg_trace_factor(cpg_array *x, int word) {
  cpg_array *view = NULL;
  for (; x->kind == CPG_NODE_VIEW; x = cpg_input(x, 0)) view = x;
  trace((cpg_word_source){word, 0, x->dtype, x, view});
}

static void add_output(cpg_array *node, int value) {
  node->kernel.output = true;
  /* `word` holds the value until the stores are emitted. */
  if (!CPG_PUSH(current.kernel->outputs, (cpg_kernel_output){node, value, NULL}))
    cpg_fail_building(CPG_FAIL_HOST_MEMORY());
}

static int lower_once(cpg_array *node, int place) {
  const bool first = meet(node);
  if (!first && node->kernel.place == place) return node->kernel.value;
  const int value = lower_kind(node, place);
  node->kernel.place = place;
  node->kernel.value = value;
  if (first) list_node(node);
  if (node->kind != CPG_NODE_STORED && node->plan.store && !node->kernel.output &&
      place == CPG_OWN_PLACE && node->count == current.points)
    add_output(node, value);
  return value;
}

static int lower(cpg_array *node, int place) {
  cpg_array *view = current.view;
  current.view = NULL;
  if (!cpg_building()) return 0;
  const int value = lower_once(node, place);
  if (current.kernel->traces && node->kind == CPG_NODE_STORED)
    trace((cpg_word_source){cpg_word_of_value(value), 0, node->dtype, node, view});
  return value;
}

static void emit_store(cpg_kernel_output *output) {
  cpg_array *node = output->node;
  cpg_word address = {0};
  const int index = node->kind == CPG_NODE_WRITE ? emit_address(cpg_input(cpg_input(node, 0), 0),
                                                                node->kernel.place, &address)
                                                 : emit_place(CPG_OWN_PLACE, false);
  const cpg_instruction store = {
      NULL, CPG_CODE_STORE, node->dtype, {index, output->word, CPG_NO_VALUE}, 0};
  cpg_emit_fresh(store, &address, 1, &output->word);
  if (node->kind != CPG_NODE_WRITE) return;
  cpg_array *destination = cpg_input(node, 0);
  trace((cpg_word_source){output->word, 0, node->dtype, cpg_input(destination, 0),
                          cpg_views_memory(destination) ? destination : NULL});
}

/* If the host waits for reports anyway, it may as well learn that the outputs are complex. */
static void emit_reports(cpg_kernel *kernel) {
  for (int k = 0; k < kernel->outputs.count; k++) {
    const cpg_kernel_output *output = &kernel->outputs.items[k];
    if (output->node->kind < CPG_NODE_REDUCE &&
        (kernel->presumes || output->node == kernel->inspected))
      witness(output->node, output->word, false);
  }
  for (int k = 0; k < kernel->report_count; k++) {
    const int point = emit_place(CPG_OWN_PLACE, false);
    const cpg_instruction report = {
        NULL, CPG_CODE_REPORT, CPG_UINT32, {point, current.tallies[k], CPG_NO_VALUE}, 0};
    cpg_emit_fresh(report, (cpg_word[]){{0}, {0}}, 2, &kernel->report_words[k]);
    kernel->report_words[k]--;
  }
}

static void lower_root(cpg_array *root) {
  if (root->kind < CPG_NODE_REDUCE) {
    lower(root, CPG_OWN_PLACE);
    return;
  }
  meet(root);
  if (root->kind == CPG_NODE_REDUCE) {
    add_output(root, lower_as(cpg_input(root, 0), CPG_OWN_PLACE, cpg_operand_type(root)));
    if (cpg_weighs(root)) cpg_find_weights(root);
  } else {
    cpg_array *destination = cpg_input(root, 0);
    current.wide |= cpg_input(destination, 0)->count > MOST_NARROW_COUNT;
    root->kernel.place = source_place(destination, CPG_OWN_PLACE);
    add_output(root, lower_operand(root, 1, CPG_OWN_PLACE, root->dtype));
  }
  list_node(root);
}

cpg_status cpg_lower(cpg_array *const *roots, int count, cpg_kernel *kernel) {
  const bool reduces = roots[0]->kind == CPG_NODE_REDUCE;
  const cpg_layout layout = reduces ? roots[0]->layout : (cpg_layout){roots[0]->count, 1, 1};
  current.kernel = kernel;
  current.points = layout.inner * layout.length * layout.outer;
  current.may_sweep = !reduces;
  cpg_begin_loops(&layout, reduces);
  do {
    current.stamp = cpg_new_stamp();
    current.wide = current.points > MOST_NARROW_COUNT;
    kernel->nodes.count = kernel->outputs.count = kernel->sources.count = 0;
    kernel->witnesses.count = kernel->report_count = 0;
    kernel->checks = kernel->presumes = false;
    current.tiled_loop = current.spans = 0;
    cpg_begin_program();
    /* A later root tends to use the steps of an earlier one. Starting from it puts each use next to
     * its step, which saves registers. */
    for (int k = 0; k < count; k++) lower_root(roots[reduces ? k : count - 1 - k]);
  } while (cpg_loops_changed());

  /* Another index may have taken the shift of a span for its own. */
  if (current.spans > 0 && current.spans != cpg_count_emitted_forms()) kernel->traces = false;
  emit_reports(kernel);
  /* The back ends take a program's reductions to be its last instructions. */
  for (int reductions = 0; reductions < 2; reductions++)
    for (int k = 0; k < kernel->outputs.count; k++) {
      cpg_kernel_output *output = &kernel->outputs.items[k];
      if ((output->node->kind == CPG_NODE_REDUCE) == reductions)
        (reductions ? cpg_emit_totals : emit_store)(output);
    }
  CPG_TRY(cpg_end_program(&kernel->program, &kernel->arguments, &kernel->words));
  kernel->program.wide = current.wide;
  kernel->program.tiled = !kernel->program.reduces && current.tiled_loop > 0;
  kernel->arguments.tiled_loop = current.tiled_loop;
  kernel->arguments.in_order = reduces && cpg_in_order(roots[0]);
  kernel->arguments.in_place = false;
  return CPG_OK;
}
