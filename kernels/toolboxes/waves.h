/* Discrete cosine and sine transforms of real lines of n points. Each is a Fourier transform
 * between two passes: `pack` makes its contiguous input, and `unpack` reads its result.
 *
 *   type  pack                                  transform              unpack
 *   1     mirrors the line                      real, of about 2 n     takes one part
 *   2     even places, then odd ones backward   real, of n             turns each frequency
 *   3     turns each frequency                  to real, of n          undoes the order of type 2
 *   4     orders as type 2 does, and turns      complex, of n          turns each frequency
 *
 * A sine transform of type 2, 3 or 4 is the cosine one with one side reversed, and every other sign
 * of the other side changed. Lines that are not contiguous are transposed on the way, in tiles. */
#ifndef CPG_TOOLBOXES_WAVES_H
#define CPG_TOOLBOXES_WAVES_H

#include "../routines/filter.h"

#define CPG_WAVE_IN words[0].in
#define CPG_WAVE_OUT words[1].out
#define CPG_WAVE_TURNS words[2].out /* NULL, or those of types 2 and 3 for the places to n / 2 */
#define CPG_WAVE_SINE words[3].i64
#define CPG_WAVE_ORTHOGONAL words[4].i64
#define CPG_WAVE_SCALE words[5].f64
#define CPG_WAVE_INNER words[6].i64
#define CPG_WAVE_LENGTH words[7].i64
#define CPG_WAVE_LINES words[8].i64
#define CPG_WAVE_PACKED words[9].i64       /* elements of a line before the Fourier transform */
#define CPG_WAVE_TRANSFORMED words[10].i64 /* and after it */
#define CPG_WAVE_LINE_BITS words[11].i64   /* a tile has 2 to this power lines: at most a team */
#define CPG_WAVE_WORDS 12

#define CPG_WAVE_TILE_BITS 10
#define CPG_WAVE_TILE (1 << CPG_WAVE_TILE_BITS)
#define CPG_WAVE_OWN (CPG_WAVE_TILE / CPG_TEAM)

CPG_FUNCTION cpg_i64 cpg_wave_line_start(cpg_i64 line, const cpg_word *words) {
  const cpg_i64 across = cpg_filter_digit(&line, CPG_WAVE_INNER);
  return across + line * CPG_WAVE_INNER * CPG_WAVE_LENGTH;
}

#define BITS 32
#define PAIR cpg_c64
#include "typed/waves.h"
#define BITS 64
#define PAIR cpg_c128
#include "typed/waves.h"

#endif
