/* The symmetries of a Fourier transform: real values give conjugate-symmetric ones, and the other
 * way round. A library's rounding may spoil them, so they are looked for in its input and imposed
 * on its output. The host never learns the answer, and so never waits for it.
 *
 * A few indices each visit many elements, so that there is little to launch when, as is usual, the
 * first elements settle the matter. */
#ifndef CPG_ROUTINES_SPECTRUM_H
#define CPG_ROUTINES_SPECTRUM_H

#include "filter.h"

/* The words. The array has the shape (inner, lengths..., outer). */
#define CPG_SPECTRUM_SOURCE 0
#define CPG_SPECTRUM_TARGET 1
#define CPG_SPECTRUM_HALVED 2 /* the source is a real array, or the half spectrum of one */
#define CPG_SPECTRUM_SINGLE 3
/* Two words, for being real and being symmetric. Each gets the stamp if the input is not. Since
 * no stamp is used twice, they need not be cleared first. */
#define CPG_SPECTRUM_VERDICTS 4
#define CPG_SPECTRUM_STAMP 5
#define CPG_SPECTRUM_ASK_REAL 6
#define CPG_SPECTRUM_ASK_SYMMETRIC 7
#define CPG_SPECTRUM_COUNT 8
/* Index i visits the elements `i * SPACING + k * STEP`, for k below VISITS. */
#define CPG_SPECTRUM_SPACING 9
#define CPG_SPECTRUM_STEP 10
#define CPG_SPECTRUM_VISITS 11
#define CPG_SPECTRUM_INNER 12
#define CPG_SPECTRUM_RANK 13
#define CPG_SPECTRUM_LENGTHS 14
/* `cpg_finish_spectrum` keeps its verdicts to itself, and has these words instead. */
#define CPG_SPECTRUM_TRANSFORMED CPG_SPECTRUM_VERDICTS
#define CPG_SPECTRUM_DIVISOR CPG_SPECTRUM_STAMP
#define CPG_SPECTRUM_TEAM 1024

/* Finds the places of an element and of the one at the opposite frequency, in an array whose first
 * length is `first_length`. The result is positive if the opposite comes first, the first axis
 * mattering most, and 0 if they are the same. */
CPG_FUNCTION int cpg_locate_frequency(cpg_i64 element, cpg_i64 first_length, const cpg_word *words,
                                      cpg_i64 *own, cpg_i64 *opposite) {
  cpg_i64 stride = words[CPG_SPECTRUM_INNER].i64;
  cpg_i64 rest = element;
  int order = 0;
  *own = *opposite = cpg_filter_digit(&rest, stride);
  for (int axis = 0; axis < (int)words[CPG_SPECTRUM_RANK].i64; axis++) {
    const cpg_i64 length = words[CPG_SPECTRUM_LENGTHS + axis].i64;
    const cpg_i64 place = cpg_filter_digit(&rest, length),
                  mirrored = place == 0 ? 0 : length - place;
    if (order == 0) order = (place > mirrored) - (place < mirrored);
    *own += place * stride;
    *opposite += mirrored * stride;
    stride *= axis == 0 ? first_length : length;
  }
  *own += rest * stride;
  *opposite += rest * stride;
  return order;
}

CPG_FUNCTION cpg_c128 cpg_load_point(const cpg_word *words, const void *source, cpg_i64 place,
                                     int real) {
  const int single = words[CPG_SPECTRUM_SINGLE].i64 != 0;
  if (!real && !single) return ((const cpg_c128 *)source)[place];
  cpg_c128 z;
  if (real) {
    z.re = single ? ((const cpg_f32 *)source)[place] : ((const cpg_f64 *)source)[place];
    z.im = 0;
  } else {
    const cpg_c64 narrow = ((const cpg_c64 *)source)[place];
    z.re = narrow.re;
    z.im = narrow.im;
  }
  return z;
}

CPG_FUNCTION void cpg_store_point(const cpg_word *words, cpg_i64 place, cpg_c128 z) {
  if (words[CPG_SPECTRUM_SINGLE].i64 != 0) {
    cpg_c64 narrow;
    narrow.re = (cpg_f32)z.re;
    narrow.im = (cpg_f32)z.im;
    ((cpg_c64 *)words[CPG_SPECTRUM_TARGET].out)[place] = narrow;
  } else {
    ((cpg_c128 *)words[CPG_SPECTRUM_TARGET].out)[place] = z;
  }
}

/* Symmetries are passed about as bits: 1 for being real, and 2 for being symmetric. */

CPG_FUNCTION int cpg_symmetries_asked(const cpg_word *words) {
  return (words[CPG_SPECTRUM_ASK_REAL].i64 != 0) + 2 * (words[CPG_SPECTRUM_ASK_SYMMETRIC].i64 != 0);
}

CPG_FUNCTION int cpg_symmetries_unrefuted(const cpg_word *words, cpg_u64 real, cpg_u64 symmetric) {
  const cpg_u64 stamp = words[CPG_SPECTRUM_STAMP].u64;
  return (real != stamp) + 2 * (symmetric != stamp);
}

/* Those of `open` that an element keeps. What is not finite is not symmetric. */
CPG_FUNCTION int cpg_symmetries_kept(const cpg_word *words, cpg_i64 element, int open, int report) {
  const int halved = words[CPG_SPECTRUM_HALVED].i64 != 0;
  const void *source = words[CPG_SPECTRUM_SOURCE].in;
  const cpg_c128 z = cpg_load_point(words, source, element, halved);
  int kept = z.im == 0 ? open : open & 2;
  if (open & 2) {
    cpg_i64 own = 0, opposite = 0;
    cpg_locate_frequency(element, words[CPG_SPECTRUM_LENGTHS].i64, words, &own, &opposite);
    const cpg_c128 w = cpg_load_point(words, source, opposite, halved);
    if (z.re - w.re != 0 || z.im + w.im != 0) kept &= 1;
  }
  volatile cpg_u64 *verdicts = (volatile cpg_u64 *)words[CPG_SPECTRUM_VERDICTS].out;
  for (int k = 0; k < 2; k++)
    if (report && ((open - kept) & (k + 1))) verdicts[k] = words[CPG_SPECTRUM_STAMP].u64;
  return kept;
}

/* Gives the verdicts on the source. Every index first tries the same element, and only one reports
 * on it: otherwise they would all queue for the verdicts' memory. */
CPG_FUNCTION void cpg_find_symmetry(cpg_i64 index, const cpg_word *words) {
  const volatile cpg_u64 *verdicts = (const volatile cpg_u64 *)words[CPG_SPECTRUM_VERDICTS].in;
  const cpg_i64 count = words[CPG_SPECTRUM_COUNT].i64;
  int open = cpg_symmetries_kept(words, count / 3, cpg_symmetries_asked(words), index == 0);
  cpg_i64 element = index * words[CPG_SPECTRUM_SPACING].i64;
  for (cpg_i64 k = 0; open && k < words[CPG_SPECTRUM_VISITS].i64 && element < count;
       k++, element += words[CPG_SPECTRUM_STEP].i64) {
    if (k % 16 == 0) open &= cpg_symmetries_unrefuted(words, verdicts[0], verdicts[1]);
    open = cpg_symmetries_kept(words, element, open, 1);
  }
}

/* An element of the transform of what has the symmetries `found`. */
CPG_FUNCTION cpg_c128 cpg_symmetric_point(const cpg_word *words, const void *transformed,
                                          cpg_i64 element, int found) {
  const int halved = words[CPG_SPECTRUM_HALVED].i64 != 0, mirror = halved || (found & 1);
  const cpg_i64 length = words[CPG_SPECTRUM_LENGTHS].i64;
  cpg_i64 own = element, opposite = 0;
  int order = -1;
  if (mirror)
    order = cpg_locate_frequency(element, halved ? length / 2 + 1 : length, words, &own, &opposite);
  cpg_c128 z = cpg_load_point(words, transformed, order > 0 ? opposite : own, 0);
  z.im = (found & 2) || order == 0 ? 0 : order > 0 ? -z.im : z.im;
  return z;
}

/* Writes the target as the verdicts demand, from a half spectrum or else from itself. */
CPG_FUNCTION void cpg_impose_symmetry(cpg_i64 index, const cpg_word *words) {
  const cpg_u64 *verdicts = (const cpg_u64 *)words[CPG_SPECTRUM_VERDICTS].in;
  const int found =
      cpg_symmetries_asked(words) & cpg_symmetries_unrefuted(words, verdicts[0], verdicts[1]);
  if (!found && !words[CPG_SPECTRUM_HALVED].i64) return;
  cpg_i64 element = index * words[CPG_SPECTRUM_SPACING].i64;
  for (cpg_i64 k = 0; k < words[CPG_SPECTRUM_VISITS].i64 && element < words[CPG_SPECTRUM_COUNT].i64;
       k++, element += words[CPG_SPECTRUM_STEP].i64)
    cpg_store_point(words, element,
                    cpg_symmetric_point(words, words[CPG_SPECTRUM_SOURCE].in, element, found));
}

/* Both steps in one launch, and a division, for a small array. Each team looks through all of the
 * source for itself, and then writes its VISITS times CPG_SPECTRUM_TEAM elements of the target. */
CPG_FUNCTION void cpg_finish_spectrum(cpg_i64 index, const cpg_word *words) {
  CPG_SHARED int holds[2];
  const int count = (int)words[CPG_SPECTRUM_COUNT].i64,
            visits = (int)words[CPG_SPECTRUM_VISITS].i64;
  const double divisor = words[CPG_SPECTRUM_DIVISOR].f64;
  int found = cpg_symmetries_kept(words, count / 3, cpg_symmetries_asked(words), 0);
  if (found) {
    CPG_EACH(member, CPG_SPECTRUM_TEAM) if (member < 2) holds[member] = 1;
    CPG_EACH(member, CPG_SPECTRUM_TEAM) {
      int open = found;
      for (int element = member; element < count; element += CPG_SPECTRUM_TEAM)
        open &= cpg_symmetries_kept(words, element, found, 0);
      for (int k = 0; k < 2; k++)
        if (!(open & (k + 1))) holds[k] = 0;
    }
    found &= holds[0] + 2 * holds[1];
  }
  CPG_EACH(member, CPG_SPECTRUM_TEAM) {
    int element = (int)index * visits * CPG_SPECTRUM_TEAM + member;
    for (int k = 0; k < visits && element < count; k++, element += CPG_SPECTRUM_TEAM) {
      cpg_c128 z = cpg_symmetric_point(words, words[CPG_SPECTRUM_TRANSFORMED].in, element, found);
      if (divisor != 1) {
        z.re /= divisor;
        z.im /= divisor;
      }
      cpg_store_point(words, element, z);
    }
  }
}

#endif
