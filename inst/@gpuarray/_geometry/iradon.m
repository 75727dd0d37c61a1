## [I, RESPONSE] = iradon (R, DEGREES, METHOD, FILTER, SCALING, SIDE)
##
## Filtered back-projection of the columns of R, as the image package computes it.
## DEGREES has their angles, or the step between them; by default they share 180
## degrees.  METHOD is "nearest", "linear" (the default), "spline", "pchip" or
## "cubic".  FILTER is "Ram-Lak" (the default), "Shepp-Logan", "Cosine", "Hamming",
## "Hann" or "none", and passes the lowest part SCALING of the frequencies.  Any of
## those may be [].  I has SIDE rows and columns.
##
## Example:
##   iradon (radon (gpuarray (magic (4)), 0:10:170), 0:10:170)

function [image, response] = iradon (varargin)
  [filtered, cosines, sines, side, method, response] = __cpgpu__ ("filter_projections",
                                                                  varargin{:});
  if (isempty (side))
    [image, response] = __cpgpu_fallback__ ("iradon", varargin{:});
  elseif (method < 2)
    image = __cpgpu__ ("smear_projections", filtered, cosines, sines, side, method, filtered);
  else
    fit = {@pchip, @spline}{1 + (method == 2)};
    cubics = fit (1:rows (filtered), double (filtered).').coefs;
    image = __cpgpu__ ("smear_projections", cubics, cosines, sines, side, 3, filtered);
  endif
endfunction
