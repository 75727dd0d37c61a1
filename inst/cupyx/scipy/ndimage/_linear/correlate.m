## Y = cupyx.scipy.ndimage.correlate (X, weights, output, mode, cval, origin, axes)
##
## Weighted sums of the neighbourhoods of X. They are made in double precision
## and stored in the dtype "output", by default that of X; an integer truncates
## and wraps.  "mode" says what lies past the edges: "reflect" (the default),
## "constant" (the number "cval"), "nearest", "mirror" or "wrap". "origin" moves
## the window back, and "axes" names the axes that it has.  Each may be given by
## keyword.
##
## Example:
##   cupyx.scipy.ndimage.correlate (magic (4), ones (3) / 9, "mode", "nearest")

function Y = correlate (varargin)
  Y = neighbourhood_filter ("ndimage.correlate", varargin);
endfunction
