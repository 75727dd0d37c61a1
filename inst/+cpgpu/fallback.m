## MODE = cpgpu.fallback ()
## PREVIOUS = cpgpu.fallback (MODE)
##
## Query or set what happens when a call has no device version.  Such a call
## gathers its arguments, runs on the host and uploads its results.  MODE is:
##
##   "warn"   warn once for each function (the default)
##   "allow"  say nothing
##   "error"  raise an error
##
## The warning and the error have the identifier "cpgpu:fallback".  cpgpu.stats
## counts fallbacks in every mode.
##
## Example:
##   previous = cpgpu.fallback ("error");
##   y = cumsum (gpuarray (1:5));
##   cpgpu.fallback (previous);
##
## See also: cpgpu.stats.

function previous = fallback (mode)
  if (nargin == 0)
    previous = __cpgpu__ ("fallback_mode");
    return;
  elseif (! (ischar (mode) && isrow (mode) && any (strcmp (mode, {"warn", "allow", "error"}))))
    error ('cpgpu.fallback: MODE must be "warn", "allow" or "error"');
  endif
  replaced = __cpgpu__ ("fallback_mode", mode);
  if (nargout > 0)
    previous = replaced;
  endif
endfunction
