/* The distances between the rows of two matrices. Each is a sum of terms of the coordinates
 * themselves, in order, so that near points lose no digits as they would in a product. */
#ifndef CPG_TOOLBOXES_DISTANCES_H
#define CPG_TOOLBOXES_DISTANCES_H

#include "../routines/team.h"
#include "../scalar.h"

#define CPG_DISTANCE_X words[0].in
#define CPG_DISTANCE_Y words[1].in
#define CPG_DISTANCE_WEIGHTS words[2].in /* may be NULL */
#define CPG_DISTANCE_OUT words[3].out
#define CPG_DISTANCE_ROWS words[4].i64    /* of x, and of the result */
#define CPG_DISTANCE_COLUMNS words[5].i64 /* of the result: the rows of y */
#define CPG_DISTANCE_DEPTH words[6].i64   /* the coordinates of a point */
#define CPG_DISTANCE_TERM ((int)words[7].i64)
#define CPG_DISTANCE_POWER words[8].f64
#define CPG_DISTANCE_SCALE words[9].f64 /* multiplies the sum */
#define CPG_DISTANCE_ROOT words[10].i64 /* whether the square root of that is taken */

/* The terms. The first three take no weights. */
#define CPG_TERM_SQUARE 0
#define CPG_TERM_MAGNITUDE 1
#define CPG_TERM_LARGEST 2
#define CPG_TERM_WEIGHTED_SQUARE 3
#define CPG_TERM_POWER 4
#define CPG_TERM_UNEQUAL 5
#define CPG_TERM_CANBERRA 6
#define CPG_TERM_CHI_SQUARE 7
#define CPG_TERM_SHANNON 8

/* A team is a square of members, each with a square of sums, which lie a side of the team apart. It
 * holds a stage of coordinates of its points in shared memory. */
#define CPG_DISTANCE_SIDE_BITS 4
#define CPG_DISTANCE_SIDE (1 << CPG_DISTANCE_SIDE_BITS)
#define CPG_DISTANCE_TEAM (CPG_DISTANCE_SIDE * CPG_DISTANCE_SIDE)
#define CPG_DISTANCE_STAGE 16
#define CPG_DISTANCE_OWN_f32 8
#define CPG_DISTANCE_OWN_f64 4

#define SUFFIX f32
#define MATH(name) name##f
#include "typed/distances.h"
#define SUFFIX f64
#define MATH(name) name
#include "typed/distances.h"

#endif
