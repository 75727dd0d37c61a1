/* Part of filter.h: real convolutions with short columns of taps, for which a tile costs more to
 * set up than to use. A call keeps several outputs of one row in registers, and a patch of taps
 * too, filled out with zeros. The terms are added as in filter_tiles.h, and a NaN is doubted
 * likewise. */

/* `height` is no less than the taps of a column. It and `width` are constants, of 8 at most. */
CPG_FUNCTION void TYPED(convolve_patches)(int height, int width, cpg_i64 index,
                                          const cpg_word *words) {
  const int rows = (int)words[CPG_CONVOLVE_OUTPUTS(0)].i64;
  const int columns = (int)words[CPG_CONVOLVE_OUTPUTS(1)].i64;
  const int length0 = (int)words[CPG_CONVOLVE_LENGTH(0)].i64;
  const int length1 = (int)words[CPG_CONVOLVE_LENGTH(1)].i64;
  const int taps0 = (int)words[CPG_CONVOLVE_TAPS(0)].i64;
  const int taps1 = (int)words[CPG_CONVOLVE_TAPS(1)].i64;
  cpg_i64 rest = index;
  const int row = (int)cpg_filter_digit(&rest, rows);
  const int column = CPG_TILE_OWN * (int)cpg_filter_digit(&rest, (columns - 1) / CPG_TILE_OWN + 1);
  const cpg_i64 first = row + rows * (column + columns * rest);
  CPG_CONVOLVE_REACH(int, 2);
  CPG_CONVOLVE_REACH(int, 3);
  const int place0 = row + (int)words[CPG_CONVOLVE_SKIPPED(0)].i64;
  const int place1 = column + (int)words[CPG_CONVOLVE_SKIPPED(1)].i64;
  T sums[CPG_TILE_OWN] = {0};
  for (int tap3 = high3; tap3 >= low3; tap3--)
    for (int tap2 = high2; tap2 >= low2; tap2--)
      for (int tap1 = taps1 - 1; tap1 >= 0; tap1 -= width) {
        const T *kernel = (const T *)words[CPG_CONVOLVE_KERNEL].in;
        const T *x = (const T *)words[CPG_CONVOLVE_X].in;
        cpg_i64 at = taps0 * (cpg_i64)CPG_CONVOLVE_KERNEL_COLUMN;
        T weights[8][8];
        CPG_UNROLLED
        for (int j = 0; j < width; j++, at -= taps0) {
          CPG_UNROLLED
          for (int i = 0; i < height; i++)
            weights[j][i] = j <= tap1 && i < taps0 ? kernel[at + i] : 0;
        }
        at = place0 + length0 * (cpg_i64)CPG_CONVOLVE_X_COLUMN;
        CPG_UNROLLED
        for (int k = 0; k < CPG_TILE_OWN + width - 1; k++, at += length0) {
          const int has_column = (unsigned)(place1 - tap1 + k) < (unsigned)length1;
          CPG_UNROLLED
          for (int i = 0; i < height; i++) {
            const T value =
                has_column && (unsigned)(place0 - i) < (unsigned)length0 ? x[at - i] : 0;
            CPG_UNROLLED
            for (int j = 0; j < width; j++)
              if (j <= k && k - j < CPG_TILE_OWN) sums[k - j] += weights[j][i] * value;
          }
        }
      }
  unsigned doubted = 0;
  CPG_UNROLLED
  for (int k = 0; k < CPG_TILE_OWN; k++) {
    if (column + k >= columns) break;
    ((T *)words[CPG_CONVOLVE_OUT].out)[first + (cpg_i64)rows * k] = sums[k];
    doubted |= (unsigned)IS_NAN(sums[k]) << k;
  }
  for (cpg_i64 at = first; doubted; doubted >>= 1, at += rows)
    if (doubted & 1) TYPED(convolve_one)(at, words);
}

#define PATCHES(height, width)                                                                     \
  CPG_FUNCTION void TYPED(convolve_patches_##height)(cpg_i64 index, const cpg_word *words) {       \
    TYPED(convolve_patches)(height, width, index, words);                                          \
  }
PATCHES(1, 8)
PATCHES(3, 3)
PATCHES(5, 5)
PATCHES(7, 7)
#undef PATCHES
