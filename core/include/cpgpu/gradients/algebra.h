/* What commands need in order to keep the tape through dense algebra. */
#ifndef CPGPU_GRADIENTS_ALGEBRA_H
#define CPGPU_GRADIENTS_ALGEBRA_H

#include "../scope.h"

/* `estimate`, which was learnt of `a` inside a bracket, such that a gradient that reaches it is an
 * error rather than zero. */
cpg_array *cpg_in_without_rule(cpg_scope *s, cpg_array *estimate, cpg_array *a);

/* The products of `cpg_in_signed_pivots`, with a rule that also holds for a singular page. */
cpg_array *cpg_in_page_determinants(cpg_scope *s, cpg_array *a);

#endif
