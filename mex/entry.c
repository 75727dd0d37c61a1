/* The MEX function `__cpgpu__ ("name", ...)`, and the running of one command. */
#include "gateway.h"

#include <mex.h>
#include <stdio.h>

#define X(family) extern const cpg_command cpg_##family##_commands[];
#include "families.h"
#undef X

static const cpg_command *const families[] = {
#define X(family) cpg_##family##_commands,
#include "families.h"
#undef X
    NULL};

static void conclude_from_status(cpg_call *call) {
  const cpg_status status = call->scope.status;
  snprintf(call->message, sizeof call->message, "%s: %s", cpg_failure_name(status, call->name),
           cpg_last_error());
  call->identifier = cpg_failure_identifier(status);
  call->outcome = *call->identifier ? CPG_OUTCOME_RAISED : CPG_OUTCOME_DECLINED;
}

static void run(const cpg_command *command, cpg_call *call) {
  call->name = command->name;
  call->datum = command->datum;
  call->outcome = CPG_OUTCOME_DONE;
  /* Field by field, because copying a whole scope would be much of an operator's cost. */
  call->scope.status = CPG_OK;
  call->scope.count = 0;
  call->scope.made = NULL;

  command->run(call);
  cpg_end_activity();

  if (call->outcome == CPG_OUTCOME_DONE && !cpg_going(call)) conclude_from_status(call);
  cpg_close_scope(&call->scope, NULL, NULL);
}

void mexFunction(int nlhs, mxArray *plhs[], int nrhs, const mxArray *prhs[]) {
  static const cpg_gateway gateway = {families, run};
  cpg_serve(&gateway, nlhs, (void **)plhs, nrhs, (const void *const *)prhs);
}
