## X = binoinv (P, N, PS)
##
## The quantiles of the binomial distribution, on the device, as the statistics
## package gives them.
##
## Example:
##   binoinv (gpuarray ([0.1 0.9]), 10, 0.25)

function x = binoinv (varargin)
  ## For one small distribution the package looks P up in a table, which is quicker.
  if (nargin == 3 && is_host_scalar (varargin{2}) && is_host_scalar (varargin{3})
      && varargin{2} < 500 && exist ("binoinv", "file") == 2)
    x = builtin ("binoinv", varargin{:});
  else
    x = __cpgpu_statistics__.distribution ("binoinv", varargin);
  endif
endfunction

function yes = is_host_scalar (x)
  yes = isnumeric (x) && isscalar (x) && ! isgpuarray (x);
endfunction
