/* Upsampling, a filter without feedback, and downsampling, of real lines. Only the terms that meet
 * an element are formed, from the oldest to the newest, so every routine gives the same bits. */
#ifndef CPG_TOOLBOXES_POLYPHASE_H
#define CPG_TOOLBOXES_POLYPHASE_H

#include "../routines/filter.h"

#define CPG_RATE_X words[0].in
#define CPG_RATE_TAPS words[1].in
#define CPG_RATE_OUT words[2].out
#define CPG_RATE_INNER words[3].i64
#define CPG_RATE_LENGTH words[4].i64
#define CPG_RATE_OUTPUTS words[5].i64 /* of each line */
#define CPG_RATE_COUNT words[6].i64   /* of the taps; within 31 bits, as the next two are */
#define CPG_RATE_UP words[7].i64
#define CPG_RATE_DOWN words[8].i64
#define CPG_RATE_FIRST words[9].i64
#define CPG_RATE_APART words[10].i64   /* the outputs of one call, which all meet the same taps */
#define CPG_RATE_ADVANCE words[11].i64 /* how far apart their inputs are */
#define CPG_RATE_GROUPS words[12].i64  /* of OWN * APART outputs, or the tiles, in each line */
#define CPG_RATE_WORDS 13

#define CPG_RATE_OWN 4
#define CPG_RATE_ROOM 4096 /* elements of a tile */
#define CPG_RATE_BATCH 8   /* elements that a member reads together */

/* How many taps meet an element, or would if the line had no ends. */
CPG_FUNCTION int cpg_rate_terms(int phase, const cpg_word *words) {
  const int left = (int)CPG_RATE_COUNT - phase;
  return left > 0 ? (int)((unsigned)(left - 1) / (unsigned)CPG_RATE_UP) + 1 : 0;
}

#define SUFFIX f32
#include "typed/polyphase.h"
#define SUFFIX f64
#include "typed/polyphase.h"

#endif
