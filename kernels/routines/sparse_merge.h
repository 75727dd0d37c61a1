/* The product of two sparse matrices whose columns are short. */
#ifndef CPG_ROUTINES_SPARSE_MERGE_H
#define CPG_ROUTINES_SPARSE_MERGE_H

#include "../scalar.h"

/* The most elements in a column of the second matrix. A GPU keeps the few in registers. */
#define CPG_FEW_WAYS 8
#define CPG_MANY_WAYS 64
/* A GPU writes far faster where neighbouring threads write neighbouring elements. So the columns of
 * a product may first be interleaved, in tiles of this many, which each have room for the longest.
 */
#define CPG_TILE_COLUMNS 8
#define CPG_PAST_ROWS 0x7fffffff

#ifdef CPG_SOURCE_TEXT
#define CPG_UNROLL_WAYS _Pragma("unroll 8")
#else
#define CPG_UNROLL_WAYS
#endif

CPG_FUNCTION cpg_i64 cpg_start_in_tiles(cpg_i64 column, cpg_i64 longest) {
  const cpg_i64 within = column & (CPG_TILE_COLUMNS - 1);
  return (column - within) * longest + within;
}

/* Moves one element out of the tiles. Words: the running counts, the length of the longest column,
 * the parts of a value, and the places and values in the tiles and out of them. */
CPG_FUNCTION void cpg_leave_tiles(cpg_i64 index, const cpg_word *words) {
  const cpg_i64 *totals = (const cpg_i64 *)words[0].in, longest = words[1].i64;
  const cpg_i64 column = cpg_floor_divide_i64(index, longest), k = index - column * longest;
  const cpg_i64 to = (column > 0 ? totals[column - 1] : 0) + k;
  if (to >= totals[column]) return;
  const cpg_i64 from = cpg_start_in_tiles(column, longest) + k * CPG_TILE_COLUMNS;
  const cpg_i64 place = ((const cpg_i64 *)words[3].in)[from];
  if (words[2].i64 == 1)
    ((cpg_f64 *)words[6].out)[to] = ((const cpg_f64 *)words[4].in)[from];
  else
    ((cpg_c128 *)words[6].out)[to] = ((const cpg_c128 *)words[4].in)[from];
  ((cpg_i64 *)words[5].out)[to] = place;
}

/* One column of the product. It merges the columns of the first matrix that a column of the second
 * names, so its rows come in order, and each sum is added in Octave's order. Zeros are dropped. A
 * first pass only counts.
 * Words: the starts, indices and values of the compressed columns of each matrix; the number of
 * rows; the int64 running counts, or NULL in the first pass; the counts or the places; the values;
 * and the length of the longest column if those are in tiles, or else 0. */
#define CPG_SPARSE_MERGE(name, room, ways, A, B, C, times)                                         \
  CPG_FUNCTION void name(cpg_i64 column, const cpg_word *words) {                                  \
    const cpg_i32 *starts = (const cpg_i32 *)words[0].in, *rows = (const cpg_i32 *)words[1].in;    \
    const cpg_##A *values = (const cpg_##A *)words[2].in;                                          \
    const cpg_i32 first = ((const cpg_i32 *)words[3].in)[column];                                  \
    const cpg_i32 length = ((const cpg_i32 *)words[3].in)[column + 1] - first;                     \
    const cpg_##B *factors = (const cpg_##B *)words[5].in + first;                                 \
    const cpg_i64 *totals = (const cpg_i64 *)words[7].in;                                          \
    cpg_i32 at[room], ends[room], heads[room], next = CPG_PAST_ROWS;                               \
    CPG_UNROLL_WAYS for (int w = 0; w < (ways); w++) {                                             \
      const cpg_i32 chosen = w < length ? ((const cpg_i32 *)words[4].in)[first + w] : 0;           \
      at[w] = starts[chosen];                                                                      \
      ends[w] = w < length ? starts[chosen + 1] : 0;                                               \
      heads[w] = at[w] < ends[w] ? rows[at[w]] : CPG_PAST_ROWS;                                    \
      next = heads[w] < next ? heads[w] : next;                                                    \
    }                                                                                              \
    cpg_i64 position = totals && column > 0 ? totals[column - 1] : 0;                              \
    const cpg_i64 step = words[10].i64 > 0 ? CPG_TILE_COLUMNS : 1;                                 \
    if (step > 1) position = cpg_start_in_tiles(column, words[10].i64);                            \
    while (next != CPG_PAST_ROWS) {                                                                \
      const cpg_i32 row = next;                                                                    \
      cpg_##C sum = cpg_uminus_##C(cpg_cast_b8_##C(0)); /* adding to -0 changes nothing */         \
      next = CPG_PAST_ROWS;                                                                        \
      CPG_UNROLL_WAYS for (int w = 0; w < (ways); w++) {                                           \
        if (heads[w] == row) {                                                                     \
          sum = cpg_plus_##C(sum, times(factors[w], values[at[w]]));                               \
          heads[w] = ++at[w] < ends[w] ? rows[at[w]] : CPG_PAST_ROWS;                              \
        }                                                                                          \
        next = heads[w] < next ? heads[w] : next;                                                  \
      }                                                                                            \
      if (cpg_eq_##C(sum, cpg_cast_b8_##C(0))) continue;                                           \
      if (totals) {                                                                                \
        ((cpg_i64 *)words[8].out)[position] = column * words[6].i64 + row;                         \
        ((cpg_##C *)words[9].out)[position] = sum;                                                 \
      }                                                                                            \
      position += step;                                                                            \
    }                                                                                              \
    if (!totals) ((cpg_i64 *)words[8].out)[column] = position;                                     \
  }

#define CPG_SPARSE_MERGES(A, B, C, times)                                                          \
  CPG_SPARSE_MERGE(cpg_merge_few_##A##_##B, CPG_FEW_WAYS, CPG_FEW_WAYS, A, B, C, times)            \
  CPG_SPARSE_MERGE(cpg_merge_many_##A##_##B, CPG_MANY_WAYS, length, A, B, C, times)

CPG_SPARSE_MERGES(f64, f64, f64, cpg_times_f64)
CPG_SPARSE_MERGES(f64, c128, c128, cpg_times_c128_f64)
CPG_SPARSE_MERGES(c128, f64, c128, cpg_times_f64_c128)
CPG_SPARSE_MERGES(c128, c128, c128, cpg_times_c128)

#endif
