#include "sums.h"
#include "builder.h"
#include "core/device/product.h"

#include <math.h>

cpg_scalar cpg_reduction_start(cpg_reduction reduction, cpg_dtype dtype) {
  const bool strict = reduction >= CPG_STRICT_MIN;
  reduction = cpg_plain_reduction(reduction);
  cpg_scalar start = {.words = {{.f64 = reduction == CPG_PRODUCT || reduction == CPG_ALL}}};
  /* Anything beats NaN. An infinity saturates to an integer's limit. */
  if (reduction == CPG_MIN || reduction == CPG_ARGMIN) start.words[0].f64 = INFINITY;
  if ((reduction == CPG_MAX || reduction == CPG_ARGMAX) && dtype != CPG_BOOL)
    start.words[0].f64 = -INFINITY;
  if (strict) {
    start.widest.im = start.widest.re;
    return cpg_cast_scalar(&start, CPG_COMPLEX128, dtype);
  }
  if (isinf(start.words[0].f64) && cpg_is_floating(dtype)) start.words[0].f64 = NAN;
  return cpg_cast_scalar(&start, CPG_FLOAT64, dtype);
}

cpg_dtype cpg_operand_type(const cpg_array *node) {
  const cpg_reduction reduction = cpg_plain_reduction(node->reduction);
  const bool places = reduction == CPG_ARGMIN || reduction == CPG_ARGMAX;
  return places ? cpg_input(node, 0)->dtype : node->dtype;
}

/* A weighted total takes its start, its output and its weights. */
enum { WEIGHING_WORDS = CPG_SCALAR_WORDS + 2 };

static struct {
  int index;
  cpg_word address;
} weights[CPG_MOST_WEIGHTS];

static int place_at(const cpg_form *form, int64_t factor, int64_t offset) {
  cpg_form sum;
  cpg_clear_form(&sum, offset);
  cpg_add_form(&sum, form, factor);
  return cpg_place_of(&sum);
}

void cpg_find_weights(cpg_array *reduction) {
  cpg_form along;
  cpg_reduced_coordinate(&along);
  for (int64_t k = 0; k < reduction->dims[1]; k++)
    weights[k].index =
        cpg_emit_factor(cpg_input(reduction, 1), place_at(&along, 1, k * reduction->layout.length),
                        &weights[k].address);
}

static void emit_weighted_totals(cpg_kernel_output *output) {
  const cpg_dtype dtype = output->node->dtype;
  const int value = output->word;
  for (int64_t k = 0; k < output->node->dims[1]; k++) {
    const cpg_word words[WEIGHING_WORDS] = {[WEIGHING_WORDS - 1] = weights[k].address};
    const cpg_instruction total = {cpg_find_variant(CPG_OP_plus, dtype, dtype),
                                   CPG_CODE_WEIGH,
                                   dtype,
                                   {weights[k].index, value, CPG_NO_VALUE},
                                   0};
    cpg_emit_fresh(total, words, WEIGHING_WORDS, k == 0 ? &output->word : NULL);
  }
  output->word--;
}

void cpg_address_output(cpg_kernel *kernel, const cpg_kernel_output *output) {
  const size_t columns = cpg_weighs(output->node) ? (size_t)output->node->dims[1] : 1;
  for (size_t k = 0; k < columns; k++)
    kernel->words[(size_t)output->word + k * WEIGHING_WORDS].out =
        (char *)output->buffer->data + k * (cpg_bytes(output->node) / columns);
}

static void emit_total(cpg_kernel_output *output) {
  static const struct {
    cpg_code code;
    cpg_operation operation;
  } methods[CPG_REDUCTION_COUNT] = {
      [CPG_SUM] = {CPG_CODE_FOLD, CPG_OP_plus},
      [CPG_PRODUCT] = {CPG_CODE_FOLD, CPG_OP_times},
      [CPG_MIN] = {CPG_CODE_BEST_VALUE, CPG_OP_beats_min},
      [CPG_MAX] = {CPG_CODE_BEST_VALUE, CPG_OP_beats_max},
      [CPG_ARGMIN] = {CPG_CODE_BEST_PLACE, CPG_OP_beats_min},
      [CPG_ARGMAX] = {CPG_CODE_BEST_PLACE, CPG_OP_beats_max},
      [CPG_ANY] = {CPG_CODE_FOLD, CPG_OP_or},
      [CPG_ALL] = {CPG_CODE_FOLD, CPG_OP_and},
      [CPG_WRAPPING_SUM] = {CPG_CODE_FOLD, CPG_OP_wrap_plus},
      [CPG_WRAPPING_PRODUCT] = {CPG_CODE_FOLD, CPG_OP_wrap_times},
      [CPG_STRICT_MIN] = {CPG_CODE_BEST_VALUE, CPG_OP_strict_beats_min},
      [CPG_STRICT_MAX] = {CPG_CODE_BEST_VALUE, CPG_OP_strict_beats_max},
      [CPG_STRICT_ARGMIN] = {CPG_CODE_BEST_PLACE, CPG_OP_strict_beats_min},
      [CPG_STRICT_ARGMAX] = {CPG_CODE_BEST_PLACE, CPG_OP_strict_beats_max}};
  const cpg_reduction reduction = output->node->reduction;
  const cpg_dtype dtype = cpg_operand_type(output->node);
  const cpg_scalar start = cpg_reduction_start(reduction, dtype);
  const cpg_word words[] = {start.words[0], start.words[1], {0}};
  const cpg_instruction instruction = {cpg_find_variant(methods[reduction].operation, dtype, dtype),
                                       methods[reduction].code,
                                       dtype,
                                       {CPG_NO_VALUE, output->word, CPG_NO_VALUE},
                                       0};
  cpg_emit_fresh(instruction, words, CPG_SCALAR_WORDS + 1, &output->word);
}

void cpg_emit_totals(cpg_kernel_output *output) {
  (cpg_weighs(output->node) ? emit_weighted_totals : emit_total)(output);
}

bool cpg_wants_sweep(const cpg_array *product) {
  return product->layout.outer > 1 &&
         product->layout.inner >= cpg_started_backend()->product->fused.least_swept_rows;
}

/* The first words of `value` are the addresses of the product's inputs. */
static void trace_factors(cpg_array *product, int value) {
  for (int k = 0; k < product->input_count; k++)
    cpg_trace_factor(cpg_input(product, k), cpg_word_of_value(value) + k);
}

static int emit_terms(cpg_array *product, const cpg_form *row, const cpg_form *column) {
  const cpg_layout *layout = &product->layout;
  int sum = CPG_NO_VALUE;
  for (int64_t k = 0; k < layout->length; k++) {
    cpg_word arrays[2] = {{0}};
    const int a =
        cpg_emit_factor(cpg_input(product, 0), place_at(row, 1, k * layout->inner), &arrays[0]);
    const int b =
        cpg_emit_factor(cpg_input(product, 1), place_at(column, layout->length, k), &arrays[1]);
    const cpg_instruction term = {cpg_find_variant(CPG_OP_plus, product->dtype, product->dtype),
                                  CPG_CODE_TERM,
                                  product->dtype,
                                  {a, b, sum},
                                  0};
    sum = cpg_emit_fresh(term, arrays, 2, NULL);
    trace_factors(product, sum);
  }
  return sum;
}

static int emit_line(cpg_array *product, const cpg_form *row, const cpg_form *column) {
  cpg_word words[5] = {[4] = {.f64 = product->scale}};
  int from = CPG_NO_VALUE;
  for (int k = 0; k < product->input_count; k++)
    from = cpg_emit_factor(cpg_input(product, k),
                           place_at(column, k == 3 ? product->layout.length : 0, 0), &words[k]);
  const int line = row->offset == 0 ? cpg_emit_terms(row) : cpg_emit_form(row);
  const int sum = cpg_emit_fresh(
      (cpg_instruction){NULL, product->line, CPG_FLOAT64, {line, from, CPG_NO_VALUE}, 0}, words, 5,
      NULL);
  trace_factors(product, sum);
  return sum;
}

int cpg_emit_product(cpg_array *product, int place) {
  cpg_form row, column;
  cpg_form_at(place, &row);
  cpg_clear_form(&column, 0);
  if (product->layout.outer > 1) {
    column = row;
    cpg_emit_division(&column, product->layout.inner, &row);
  }
  return (product->kind == CPG_NODE_PRODUCT ? emit_terms : emit_line)(product, &row, &column);
}
