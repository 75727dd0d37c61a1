/* The passes beside the transforms of short-time spectra, Hilbert transforms and convolutions. */
#ifndef CPG_TOOLBOXES_SPECTRA_H
#define CPG_TOOLBOXES_SPECTRA_H

#include "../routines/filter.h"

#define CPG_FRAME_X words[0].in
#define CPG_FRAME_WINDOW words[1].in
#define CPG_FRAME_OUT words[2].out
#define CPG_FRAME_LENGTH words[3].i64 /* of a line */
#define CPG_FRAME_SPAN words[4].i64   /* of the window */
#define CPG_FRAME_POINTS words[5].i64
#define CPG_FRAME_BEFORE words[6].i64
#define CPG_FRAME_STEP words[7].i64
#define CPG_FRAME_COUNT words[8].i64 /* of the segments of a line */
#define CPG_FRAME_WORDS 9
#define CPG_FRAME_OWN 8 /* segments in which a call makes one place */

#define CPG_QUADRATURE_DATA words[0].out
#define CPG_QUADRATURE_HALF words[1].i64 /* of the length of a real line */
#define CPG_QUADRATURE_WORDS 2

#define CPG_FRONT_X words[0].in
#define CPG_FRONT_OUT words[1].out
#define CPG_FRONT_INNER words[2].i64
#define CPG_FRONT_LENGTH words[3].i64
#define CPG_FRONT_POINTS words[4].i64
#define CPG_FRONT_WORDS 5
#define CPG_FRONT_WIDTH 8 /* neighbouring calls, which take a run of places of one line */
#define CPG_FRONT_RUN 32
#define CPG_FRONT_OWN (CPG_FRONT_RUN / CPG_FRONT_WIDTH)

#define BITS 32
#define PAIR cpg_c64
#include "typed/spectra.h"
#define BITS 64
#define PAIR cpg_c128
#include "typed/spectra.h"

#endif
