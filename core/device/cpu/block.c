#include "block.h"
#include "core/base/error.h"
#include "core/base/util.h"
#include "kernels/routines/report.h"
#include "kernels/routines/sparse_line.h"

typedef uint16_t __attribute__((may_alias)) two_bytes;
typedef uint32_t __attribute__((may_alias)) four_bytes;
typedef uint64_t __attribute__((may_alias)) eight_bytes;
typedef struct __attribute__((may_alias)) {
  uint64_t halves[2];
} sixteen_bytes;

/* Moving elements depends only on their size. `T` is their type in the statement. */
#define AS(type, ...)                                                                              \
  case sizeof(type): {                                                                             \
    typedef type T;                                                                                \
    __VA_ARGS__;                                                                                   \
    break;                                                                                         \
  }
#define BY_SIZE(size, ...)                                                                         \
  switch (size) {                                                                                  \
    AS(uint8_t, __VA_ARGS__)                                                                       \
    AS(two_bytes, __VA_ARGS__)                                                                     \
    AS(four_bytes, __VA_ARGS__)                                                                    \
    AS(eight_bytes, __VA_ARGS__)                                                                   \
    AS(sixteen_bytes, __VA_ARGS__)                                                                 \
  default: break;                                                                                  \
  }
#define EACH_LANE for (int lane = 0; lane < count; lane++)

cpg_status cpg_cpu_compile(const cpg_program *program, void **out) {
  cpg_cpu_kernel *kernel = malloc(sizeof *kernel + (size_t)program->length * sizeof(int));
  if (!kernel) return CPG_FAIL_HOST_MEMORY();
  kernel->cost = cpg_program_cost(program);
  void *sequel = NULL;
  cpg_status status = cpg_assign_slots(program, true, kernel->slots, &kernel->slot_count);
  if (status == CPG_OK && program->sequel) status = cpg_cpu_compile(program->sequel, &sequel);
  kernel->sequel = sequel;
  if (status == CPG_OK)
    *out = kernel;
  else
    free(kernel);
  return status;
}

void cpg_cpu_forget(void *compiled) {
  free(((cpg_cpu_kernel *)compiled)->sequel);
  free(compiled);
}

void cpg_fill_lanes(int count, size_t size, void *out, const void *value) {
  const int first = count < 16 ? count : 16;
  BY_SIZE(size, const T each = *(const T *)value;
          for (int k = 0; k < first; k++)((T *)out)[k] = each)
  for (int filled = first; filled < count; filled *= 2)
    memcpy((char *)out + (size_t)filled * size, out,
           (size_t)cpg_least(filled, count - filled) * size);
}

void cpg_select_lanes(int count, size_t size, void *out, const cpg_b8 *mask, const void *a,
                      const void *b) {
  BY_SIZE(
      size, EACH_LANE {
        const T yes = ((const T *)a)[lane], no = ((const T *)b)[lane];
        ((T *)out)[lane] = mask[lane] ? yes : no;
      })
}

static int64_t index_at(const cpg_lanes *index, int lane) {
  return index->data ? ((const int64_t *)index->data)[lane] : index->base + lane * index->step;
}

static bool is_run(const cpg_lanes *index) { return !index->data && index->step == 1; }

void cpg_store_lanes(int count, size_t size, void *array, const cpg_lanes *index, const void *in) {
  const cpg_lanes at = *index;
  if (is_run(&at))
    memcpy((char *)array + at.base * (int64_t)size, in, (size_t)count * size);
  else
    BY_SIZE(size, EACH_LANE((T *)array)[index_at(&at, lane)] = ((const T *)in)[lane])
}

const void *cpg_load_lanes(int count, size_t size, void *out, const char *array, cpg_lanes at,
                           bool copy) {
  const char *first = at.data ? array : array + at.base * (int64_t)size;
  if (is_run(&at)) return copy ? memcpy(out, first, (size_t)count * size) : first;
  if (!at.data && at.step == 0)
    cpg_fill_lanes(count, size, out, first);
  else
    BY_SIZE(size, EACH_LANE((T *)out)[lane] = ((const T *)array)[index_at(&at, lane)])
  return out;
}

void cpg_weigh_lanes(int count, cpg_dtype dtype, void *totals, const void *values,
                     const void *weights, cpg_lanes index) {
  eight_bytes loaded[CPG_BLOCK], terms[CPG_BLOCK];
  weights = cpg_load_lanes(count, cpg_dtype_size(dtype), loaded, weights, index, false);
  cpg_find_variant(CPG_OP_times, dtype, dtype)->loop(count, terms, values, weights);
  cpg_find_variant(CPG_OP_plus, dtype, dtype)->loop(count, totals, totals, terms);
}

static void add_term(int count, cpg_dtype dtype, void *out, const cpg_word *arrays, cpg_lanes a,
                     cpg_lanes b, const void *so_far) {
  const size_t size = cpg_dtype_size(dtype);
  eight_bytes loaded[CPG_BLOCK];
  if (so_far)
    memcpy(out, so_far, (size_t)count * size);
  else
    memset(out, 0, (size_t)count * size);
  cpg_weigh_lanes(count, dtype, out, cpg_load_lanes(count, size, loaded, arrays[0].in, a, false),
                  arrays[1].in, b);
}

static int64_t clamp(int64_t index, int64_t extent) {
  return cpg_greatest(0, cpg_least(index, extent - 1));
}

/* Most indices are linear in the lane, and stay so without any work per lane. */
static bool stays_linear(cpg_code code, int count, cpg_lanes a, cpg_lanes b, int64_t word,
                         cpg_lanes *out) {
  if (a.data || b.data) return false;
  const int64_t last = a.base + (count - 1) * a.step;
  switch (code) {
  case CPG_CODE_ADD: *out = (cpg_lanes){NULL, a.base + b.base, a.step + b.step}; return true;
  case CPG_CODE_SCALE: *out = (cpg_lanes){NULL, a.base * word, a.step * word}; return true;
  case CPG_CODE_DIVIDE: *out = (cpg_lanes){NULL, a.base / word, 0}; return out->base == last / word;
  case CPG_CODE_CLAMP:
    *out = (cpg_lanes){NULL, clamp(a.base, word), 0};
    if (out->base == clamp(last, word)) return true;
    *out = a;
    return a.base == clamp(a.base, word) && last == clamp(last, word);
  default: *out = (cpg_lanes){NULL, a.base + word, a.step}; return true;
  }
}

static cpg_lanes compute_index(cpg_code code, int count, cpg_lanes a, cpg_lanes b, int64_t word,
                               int64_t *out) {
  cpg_lanes linear;
  if (stays_linear(code, count, a, b, word, &linear)) return linear;
  switch (code) {
  case CPG_CODE_ADD: EACH_LANE out[lane] = index_at(&a, lane) + index_at(&b, lane); break;
  case CPG_CODE_SCALE: EACH_LANE out[lane] = index_at(&a, lane) * word; break;
  case CPG_CODE_DIVIDE: EACH_LANE out[lane] = index_at(&a, lane) / word; break;
  case CPG_CODE_CLAMP: EACH_LANE out[lane] = clamp(index_at(&a, lane), word); break;
  default: EACH_LANE out[lane] = index_at(&a, lane) + word; break;
  }
  return (cpg_lanes){.data = out};
}

void cpg_load_constants(cpg_worker *worker, int count) {
  for (int k = 0; k < worker->program->length; k++) {
    const cpg_instruction *instruction = &worker->program->instructions[k];
    if (instruction->code == CPG_CODE_CONSTANT)
      cpg_fill_lanes(count, cpg_dtype_size(instruction->dtype), cpg_slot(worker, k),
                     &worker->arguments->words[instruction->word]);
  }
}

static cpg_lanes run_instruction(cpg_worker *worker, int k, int count) {
  const cpg_instruction *instruction = &worker->program->instructions[k];
  const cpg_code code = instruction->code;
  if (code == CPG_CODE_COORDINATE)
    return (cpg_lanes){NULL, worker->coordinates[k], k == worker->lane_loop};
  const cpg_lanes a = cpg_lanes_of(worker, instruction->in[0]),
                  b = cpg_lanes_of(worker, instruction->in[1]);
  const cpg_word word = instruction->word == CPG_NO_VALUE
                            ? (cpg_word){0}
                            : worker->arguments->words[instruction->word];
  void *out = cpg_slot(worker, k);
  if (cpg_gives_index(code)) return compute_index(code, count, a, b, word.i64, out);

  const size_t size = cpg_dtype_size(instruction->dtype);
  switch (code) {
  case CPG_CODE_INSIDE:
    EACH_LANE((cpg_b8 *)out)[lane] = (uint64_t)index_at(&a, lane) < word.u64;
    break;
  case CPG_CODE_NUMBER: EACH_LANE((int64_t *)out)[lane] = index_at(&a, lane); break;
  case CPG_CODE_LOAD:
    return (cpg_lanes){
        .data = cpg_load_lanes(count, size, out, word.in, a, worker->arguments->in_place)};
  case CPG_CODE_APPLY: instruction->variant->loop(count, out, a.data, b.data); break;
  case CPG_CODE_SELECT:
    cpg_select_lanes(count, size, out, a.data, b.data, worker->values[instruction->in[2]].data);
    break;
  case CPG_CODE_TERM:
    add_term(count, instruction->dtype, out, &worker->arguments->words[instruction->word], a, b,
             cpg_lanes_of(worker, instruction->in[2]).data);
    break;
  case CPG_CODE_NEAR_LINE:
  case CPG_CODE_NEAR_SCALED_LINE:
  case CPG_CODE_NEAR_DIVIDED_LINE:
  case CPG_CODE_LINE:
  case CPG_CODE_SCALED_LINE:
  case CPG_CODE_DIVIDED_LINE:
    for (int lane = 0; lane < count; lane++)
      ((double *)out)[lane] =
          cpg_line_sum(&worker->arguments->words[instruction->word], (int)code - CPG_CODE_LINE,
                       index_at(&a, lane), index_at(&b, lane));
    break;
  case CPG_CODE_CHECK: worker->raised |= b.data && memchr(b.data, 1, (size_t)count); break;
  case CPG_CODE_REPORT:
    for (int lane = 0; b.data && lane < count; lane++)
      cpg_report(index_at(&a, lane), ((const cpg_u32 *)b.data)[lane],
                 &worker->arguments->words[instruction->word]);
    break;
  case CPG_CODE_STORE:
    if (b.data) cpg_store_lanes(count, size, word.out, &a, b.data);
    break;
  default: break;
  }
  return (cpg_lanes){.data = out};
}

void cpg_run_block(cpg_worker *worker, int count) {
  for (int k = 0; k < worker->program->length; k++)
    worker->values[k] = run_instruction(worker, k, count);
}
