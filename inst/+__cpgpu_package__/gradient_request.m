## [F, WHICH] = __cpgpu_package__.gradient_request (NAME, F, WHICH)
##
## Check the arguments of the function NAME.  F may be a function's name.

function [f, which] = gradient_request (name, f = [], which = 1, varargin)
  if (ischar (f) && isrow (f))
    f = str2func (f);
  endif
  if (! is_function_handle (f))
    error ("%s: F must be a function handle", name);
  elseif (! isempty (varargin))
    error ("Octave:invalid-fun-call", "%s: called with too many inputs", name);
  elseif (! (isnumeric (which) && isreal (which) && isvector (which) && ! isempty (which)
             && all (which >= 1 & which == fix (which) & isfinite (which))
             && (isscalar (which) || all (diff (sort (which))))))
    error ("%s: WHICH must list the positions of different arguments", name);
  endif
  which = double (gather (which(:)'));
endfunction
