## A = operator_object (OP)
##
## The user's LinearOperator for what operator_of gives.

function a = operator_object (op)
  a = __cpgpu_objects__.linear_operator (op, @operator_served);
endfunction
