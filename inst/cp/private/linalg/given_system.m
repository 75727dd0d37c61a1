## [A, B, FINISH, ADJOINT, STACK] = given_system (CALLER, A, B, TRANS)
##
## A system of cupyx.scipy.linalg as pages of one dtype and number.  Solve with those of A, or with
## their ADJOINT; FINISH makes the user's array of that.  STACK is the shape to which the axes
## before the matrices of A were broadcast, and is empty if one matrix serves all of B.

function [a, b, finish, adjoint, stack] = given_system (caller, a, b, trans)
  if (ischar (trans))
    trans = one_of (caller, "trans", trans, {"N", "T", "C"}) - 1;
  elseif (! (isscalar (trans) && any (gather (trans) == 0:2)))
    error ('%s: "trans" must be 0, 1 or 2', caller);
  endif
  a = with_rank (caller, a, 2);
  b = with_rank (caller, b, 1);
  dtype = cp.result_type (cp.result_type (a.dtype, "float32"), cp.result_type (b.dtype, "float32"));
  [own, sides] = deal (a.shape, b.shape);
  each = sides(max (end - 1, 1):end);
  if (own(end-1) != own(end) || own(end) != each(1))
    error ("%s: the matrices must be square, with as many rows as B (%d), but are %d by %d", caller,
           each(1), own(end-1:end));
  endif
  a = cp.astype (a, dtype);
  b = cp.astype (b, dtype);
  adjoint = gather (trans) != 0;
  ## The transpose's solution is the conjugate of the adjoint's, for the conjugate of B.
  turned = merge (gather (trans) == 1 && dtype(1) == "c", @conj, @(x) x);
  if (numel (own) == 2 && numel (sides) <= 2)
    stack = [];
    a = __cpgpu_plain__ (a);
    b = turned (__cpgpu_plain__ (b));
    finish = @(x) __cpgpu_numpy__ (turned (x), sides, dtype);
    return;
  endif
  stack = whole = joint_shape (caller, own(1:end-2), sides(1:end-2));
  if (isscalar (each))
    b = b(":, None");
  endif
  b = turned (as_pages (caller, cp.broadcast_to (b, [whole, b.shape(end-1:end)])));
  if (numel (own) == 2)
    stack = [];
    b = b(:,:);
  endif
  a = as_pages (caller, cp.broadcast_to (a, [stack, own(end-1:end)]));
  finish = @(x) as_stack (turned (x), whole, each, dtype);
endfunction
