/* A special function with one parameter, or none, has its options in the imaginary part of its
 * second operand: which member of its family it is, plus flags. So one kernel serves a family.
 * These are macros, since kernels are given nothing of this text but its functions. */
#ifndef CPG_SPECIAL_OPTIONS_H
#define CPG_SPECIAL_OPTIONS_H

#define CPG_MEMBER_ONLY 0

#define CPG_MEMBER_J 0
#define CPG_MEMBER_Y 1
#define CPG_MEMBER_I 2
#define CPG_MEMBER_K 3
#define CPG_MEMBER_H1 4
#define CPG_MEMBER_H2 5

#define CPG_MEMBER_AI 0
#define CPG_MEMBER_AI_PRIME 1
#define CPG_MEMBER_BI 2
#define CPG_MEMBER_BI_PRIME 3

#define CPG_MEMBER_LOWER 0
#define CPG_MEMBER_UPPER 1

#define CPG_MEMBER_SN 0
#define CPG_MEMBER_CN 1
#define CPG_MEMBER_DN 2

#define CPG_MEMBER_OF(parameter) ((int)(parameter).im & 7)

#define CPG_OPTION_SCALED 8
/* The result will be rounded to single, and so overflows sooner. */
#define CPG_OPTION_SINGLE 16
#define CPG_HAS_OPTION(parameter, option) (((int)(parameter).im & CPG_OPTION_##option) != 0)

/* Bessel functions of whole orders up to this have short forms on the real axis. */
#define CPG_MOST_SMALL_ORDER 16
/* Of a Legendre function. */
#define CPG_MOST_DEGREE 65536

#endif
