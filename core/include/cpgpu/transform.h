/* Fourier transforms over the axes from `first` to `end - 1`, of any lengths. Integers and truth
 * values are taken as float64. An inverse is divided by the number of points. None waits for the
 * device. To pad or truncate, call `cpg_resize` first. */
#ifndef CPGPU_TRANSFORM_H
#define CPGPU_TRANSFORM_H

#include "types.h"

/* The result is complex, and may narrow. Rounding never spoils a symmetry: real values give exactly
 * conjugate-symmetric ones, and those give imaginary parts that are exactly zero. */
cpg_status cpg_fft(cpg_array *x, int first, int end, bool inverse, cpg_array **out);

/* The first `n / 2 + 1` of the n frequencies along axis `first`. Imaginary parts are ignored. */
cpg_status cpg_real_fft(cpg_array *x, int first, int end, cpg_array **out);
/* The real array, `length` long in axis `first`, that has this half spectrum. Frequencies beyond
 * the half are ignored, and missing ones are zero. */
cpg_status cpg_real_ifft(cpg_array *half, int first, int end, int64_t length, cpg_array **out);

#endif
