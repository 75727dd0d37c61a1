/* Shares the points of a program among threads, and launches it. */
#include "core/base/error.h"
#include "core/base/util.h"
#include "core/device/memory.h"
#include "program.h"

/* How a reduction is shared out. None of these comes from the card, so every card adds in the same
 * order. */
enum {
  WARP_BITS = 5,
  LEAST_PER_LANE = 4, /* elements */
  LEAST_PER_CHUNK_LANE = 16,
  SHORT_LENGTH = 16,      /* one thread reduces this many, whatever the layout */
  MANY_OUTPUTS = 1 << 18, /* fill a card with a thread each */
  ENOUGH_BLOCKS = 2048,   /* not to cut the reduced loop into chunks */
  WANTED_BLOCKS = 8192,
  /* Across a matrix every chunk has totals for many rows. So there are no more than a large card
   * runs at once, unless each is long. */
  BLOCKS_AT_ONCE = 1056,
  LONG_PER_CHUNK_LANE = 128,
  MOST_CHUNKS = 2048,
  /* Weighted sums have many totals to merge, so their lanes take this many times as much. */
  WEIGHTED_SHARE = 4
};

_Static_assert((int)ENOUGH_BLOCKS <= CPG_CUDA_COUNTERS,
               "a split reduction needs a counter a column");

static int floor_log2(int64_t n) { return 63 - __builtin_clzll((unsigned long long)n); }

static int choose_lane_bits(const cpg_arguments *arguments, bool weighs) {
  const cpg_layout *layout = &arguments->layout;
  if (arguments->in_order || layout->length <= SHORT_LENGTH) return 0;
  int bits = CPG_THREAD_BITS;
  if (layout->inner > 1) {
    if (arguments->outputs >= MANY_OUTPUTS && layout->inner >= 1 << WARP_BITS) return 0;
    /* Neighbouring threads take the outputs that lie side by side, up to a warp of them. */
    bits -= (int)cpg_least(WARP_BITS, floor_log2(2 * layout->inner - 1));
  } else if (weighs) {
    /* The outputs of a block share their weights in its cache. */
    bits = (int)cpg_greatest(
        WARP_BITS + 1,
        bits - floor_log2(2 * cpg_divide_up(arguments->outputs, WEIGHTED_SHARE) - 1));
  }
  const int64_t most = layout->length / LEAST_PER_LANE / (weighs ? WEIGHTED_SHARE : 1);
  return (int)cpg_least(bits, floor_log2(cpg_greatest(most, 1)));
}

/* Gives the number of blocks across, and leaves that of chunks in the geometry. */
static int64_t share_reduction(bool weighs, const cpg_arguments *arguments, cpg_word *words,
                               cpg_kernel_geometry *geometry) {
  const int lane_bits = choose_lane_bits(arguments, weighs);
  const int64_t length = arguments->layout.length, lanes = (int64_t)1 << lane_bits;
  const int64_t blocks = cpg_divide_up(arguments->outputs, CPG_THREADS >> lane_bits);
  int64_t chunks = cpg_least(WANTED_BLOCKS / blocks, length / (lanes * LEAST_PER_CHUNK_LANE *
                                                               (weighs ? WEIGHTED_SHARE : 1)));
  if (arguments->layout.inner > 1 && !weighs)
    chunks = cpg_least(
        chunks, cpg_greatest(BLOCKS_AT_ONCE / blocks, length / (lanes * LONG_PER_CHUNK_LANE)));
  chunks = arguments->in_order || blocks >= ENOUGH_BLOCKS
               ? 1
               : cpg_greatest(1, cpg_least(chunks, MOST_CHUNKS));
  const int64_t chunk = cpg_divide_up(cpg_divide_up(length, chunks), lanes) * lanes;
  words[CPG_WORD_LENGTH].i64 = length;
  words[CPG_WORD_CHUNK].i64 = chunk;
  words[CPG_WORD_LANE_BITS].i64 = lane_bits;
  words[CPG_WORD_LANES_FIRST].i64 = arguments->layout.inner == 1;
  words[CPG_WORD_COUNTERS].out = cpg_cuda_pointer(cpg_gpu->counters);
  geometry->grid[1] = (unsigned)cpg_divide_up(length, chunk);
  return blocks;
}

int cpg_cuda_lanes_of_sum(int64_t length) {
  cpg_word words[CPG_WORD_EXTENTS];
  cpg_kernel_geometry geometry;
  share_reduction(false, &(cpg_arguments){.outputs = 1, .layout = {1, length, 1}}, words,
                  &geometry);
  return geometry.grid[1] > 1 ? 0 : 1 << words[CPG_WORD_LANE_BITS].i64;
}

/* Gives the number of blocks. */
static int64_t share_tiles(const cpg_program *program, const cpg_arguments *arguments,
                           cpg_word *words) {
  const int64_t width = arguments->extents[0], height = arguments->extents[arguments->tiled_loop];
  const int height_bits = (int)cpg_least(WARP_BITS, floor_log2(2 * height - 1));
  int64_t between = 1;
  for (int loop = 1; loop < arguments->tiled_loop; loop++) between *= arguments->extents[loop];
  words[CPG_WORD_WIDTH].i64 = width;
  words[CPG_WORD_BETWEEN].i64 = between;
  words[CPG_WORD_HEIGHT].i64 = height;
  words[CPG_WORD_HEIGHT_BITS].i64 = height_bits;
  return cpg_divide_up(width, CPG_THREADS * cpg_points_per_thread(program) >> height_bits) *
         cpg_divide_up(height, 1 << height_bits) * (arguments->outputs / width / height);
}

static int64_t share_work(const cpg_program *program, const cpg_arguments *arguments,
                          bool interpreted, cpg_word *words, cpg_kernel_geometry *geometry) {
  const bool weighs = cpg_last_code(program) == CPG_CODE_WEIGH;
  if (interpreted) return share_reduction(weighs, arguments, words, geometry);
  if (program->reduces)
    return cpg_divide_up(share_reduction(weighs, arguments, words, geometry),
                         cpg_rows_per_thread(program));
  if (program->tiled) return share_tiles(program, arguments, words);
  return cpg_divide_up(arguments->outputs, (int64_t)CPG_THREADS * cpg_points_per_thread(program));
}

static cpg_status launch_through_memory(CUfunction kernel, const cpg_kernel_geometry *geometry,
                                        const cpg_word *words, size_t bytes) {
  void *memory = NULL;
  CPG_TRY(cpg_allocate(bytes, &memory));
  cpg_status status = cpg_cuda_upload(memory, words, bytes);
  if (status == CPG_OK) status = cpg_cuda_launch(kernel, geometry, &memory);
  cpg_free(memory, bytes);
  return status;
}

static size_t total_bytes(const cpg_program *program, bool interpreted) {
  size_t reductions = 0;
  for (int k = program->length - 1; cpg_reduces(program->instructions[k].code); k--) reductions++;
  if (cpg_last_code(program) == CPG_CODE_WEIGH) return sizeof(double) * (reductions + 1);
  return CPG_TOTAL_BYTES * (interpreted ? CPG_MOST_REDUCTIONS : reductions);
}

static void copy_arguments(const cpg_program *program, const cpg_arguments *arguments,
                           cpg_word *words) {
  for (int loop = 0; loop < program->loops; loop++) {
    (words++)->i64 = arguments->extents[loop];
    (words++)->u64 = cpg_reciprocal(arguments->extents[loop]);
  }
  memcpy(words, arguments->words, (size_t)program->word_count * sizeof *words);
}

cpg_status cpg_cuda_launch_with(CUfunction kernel, const cpg_program *program,
                                const cpg_arguments *arguments, bool interpreted, cpg_word *words) {
  memset(words, 0, CPG_WORD_EXTENTS * sizeof *words);
  words[CPG_WORD_OUTPUTS].i64 = arguments->outputs;
  words[CPG_WORD_FLAG].out = (void *)&cpg_gpu->shared->flag;
  copy_arguments(program, arguments, words + CPG_WORD_EXTENTS);
  if (program->sequel)
    copy_arguments(program->sequel, arguments->sequel, words + cpg_first_sequel_word(program));

  cpg_kernel_geometry geometry = {.grid = {1, 1, 1}, .block = {CPG_THREADS, 1, 1}};
  const int64_t blocks = share_work(program, arguments, interpreted, words, &geometry);
  if (blocks > INT32_MAX) return CPG_FAIL(CPG_ERROR_LIMIT, "too many elements for one kernel");
  geometry.grid[0] = (unsigned)blocks;
  const size_t bytes = geometry.grid[1] > 1 ? total_bytes(program, interpreted) *
                                                  (size_t)arguments->outputs * geometry.grid[1]
                                            : 0;
  CPG_TRY(cpg_allocate(bytes, &words[CPG_WORD_PARTIALS].out));
  const size_t count = (size_t)cpg_parameter_words(program);
  const cpg_status status =
      count > CPG_MOST_PARAMETER_WORDS
          ? launch_through_memory(kernel, &geometry, words, count * sizeof *words)
          : cpg_cuda_launch(kernel, &geometry, words);
  cpg_free(words[CPG_WORD_PARTIALS].out, bytes);
  return status;
}
