## G = cpgpu.jacobian (F)
## G = cpgpu.jacobian (F, WHICH)
##
## Make the function that gives the Jacobian of F, whose result is an array.
##
## J = G (X, ...) is a matrix: J(i,k) is the derivative of element i of the
## result by element k of X.  Arguments are as for cpgpu.grad, so for a struct or
## a cell there is such a matrix in each array's place.  F is called once, and
## each row takes one backward pass, or two if the result is complex.
##
## For a complex X, J is the derivative along its real part if the result is
## complex, which for an analytic F is the usual one.  If the result is real, each
## row is a gradient as cpgpu.grad gives it.
##
## Example:
##   hessian = cpgpu.jacobian (cpgpu.grad (@(x) sum (x .^ 3) + x(1) * x(2)));
##   hessian ([1; 2; 3])
##
## See also: cpgpu.grad, cpgpu.vjp.

function g = jacobian (varargin)
  [f, which] = __cpgpu_package__.gradient_request ("cpgpu.jacobian", varargin{:});
  run = @jacobians;
  g = @(varargin) run (f, which, varargin);
endfunction

function varargout = jacobians (f, which, args)
  if (nargout > numel (which))
    error ("Octave:invalid-fun-call", "cpgpu.jacobian: there are %d Jacobians, not %d",
           numel (which), nargout);
  endif
  which = which(1:max (nargout, 1));
  [y, tape, x, given] = __cpgpu_tape__ ("record", "cpgpu.jacobian",
                                        @(varargin) as_column (f (varargin{:})), which, args);
  pull = @(dy) __cpgpu_tape__ ("gradient", tape, {y}, {dy}, x, "keep");
  places = gpuarray (1:numel (y)).';
  by_real = by_imaginary = cell (1, numel (y));
  is_complex = iscomplex (y);
  for k = 1:numel (y)
    by_real{k} = pull (places == k);
    if (is_complex)
      by_imaginary{k} = pull (1i * (places == k));
    endif
  endfor
  varargout = stacked (given, by_real, by_imaginary(1:numel (y) * is_complex));
endfunction

function y = as_column (y)
  if (! isfloat (y))
    error ("cpgpu:gradient", "cpgpu.jacobian: F must give a floating-point array, not a %s",
           class (y));
  endif
  y = full (under_octave_rules (y)(:));
endfunction

function x = under_octave_rules (x)
  if (isgpuarray (x))
    x = gpuarray (x);
  endif
endfunction

## Each of the cells holds a tree like MODEL for each row.
function J = stacked (model, by_real, by_imaginary)
  part = @(trees, varargin) cellfun (@(tree) subsref (tree, substruct (varargin{:})), trees,
                                     "UniformOutput", false);
  J = model;
  if (iscell (model))
    for k = 1:numel (model)
      J{k} = stacked (model{k}, part (by_real, "{}", {k}), part (by_imaginary, "{}", {k}));
    endfor
  elseif (isstruct (model))
    for k = 1:numel (model)
      for name = fieldnames (model)'
        path = {"()", {k}, ".", name{1}};
        J(k).(name{1}) = stacked (model(k).(name{1}), part (by_real, path{:}),
                                  part (by_imaginary, path{:}));
      endfor
    endfor
  elseif (! isfloat (model))
    J = [];
  else
    J = as_rows (by_real, model);
    if (! isempty (by_imaginary))
      J = complex (real (J), real (as_rows (by_imaginary, model)));
    endif
    if (! isgpuarray (model))
      J = __cpgpu_tape__ ("result", J, model);
    elseif (__cpgpu_tape__ ("numpy", model))
      J = cp.asarray (J);
    endif
  endif
endfunction

function J = as_rows (gradients, model)
  columns = cellfun (@(g) full (under_octave_rules (g)(:)), gradients, "UniformOutput", false);
  J = [zeros(numel (model), 0, underlyingType (model), "gpuArray"), columns{:}].';
endfunction
