## P = nbincdf (X, N, PS, "upper")
##
## The negative binomial distribution function, or its complement, on the
## device, as the statistics package gives it.
##
## Example:
##   nbincdf (gpuarray (0:3), 3, 0.25)

function p = nbincdf (varargin)
  p = __cpgpu_statistics__.distribution ("nbincdf", varargin);
endfunction
