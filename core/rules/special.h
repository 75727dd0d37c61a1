#ifndef CPG_SPECIAL_RULES_H
#define CPG_SPECIAL_RULES_H

#include "core/device/operation.h"

/* For CPG_SPECIAL_OPERATIONS. The argument is floating, and gives the result its precision. */
extern const cpg_rules cpg_special_rules;

#endif
