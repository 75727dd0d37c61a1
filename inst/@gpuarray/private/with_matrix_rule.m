## Call NAME, a function of a square matrix, on the traced A, and give its first output a rule.
## The derivative of f at A towards E is the upper right block of f ([A, E; 0, A]).

function varargout = with_matrix_rule (name, a)
  [varargout{1:max (nargout, 1)}] = feval (name, __cpgpu_tape__ ("stop", a));
  varargout{1} = __cpgpu_tape__ ("attach", name, full (gpuarray (varargout{1})), a,
                                 @(g) towards (name, full (a), g')');
endfunction

function d = towards (name, a, e)
  n = rows (a);
  ## Near the size of A, the corner loses no digits to it.
  sizes = gather (__cpgpu_tape__ ("stop", [norm(a, 1), norm(e, 1)]));
  scale = 2 ^ round (log2 (sizes(1) / sizes(2)));
  if (! (scale > 0 && scale < Inf))
    scale = 1;
  endif
  warning ("off", "Octave:logm:non-principal", "local");
  d = feval (name, [a, scale * e; zeros(n, "like", real (a)), a])(1:n,n+1:end) / scale;
endfunction
