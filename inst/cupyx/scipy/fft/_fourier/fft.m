## Y = cupyx.scipy.fft.fft (X, ...)
##
## The discrete Fourier transform along "axis": by default the last. X is first cut
## or padded with zeros to the length "n". "norm" says which direction is divided
## by that length: "backward", the default, "forward", or "ortho" for both by its
## root. The keywords are "n", "axis", "norm", "overwrite_x" and "workers"; the
## last two have no effect. float16 is taken as float32, and integers as float64.
##
## Example:
##   cupyx.scipy.fft.fft ([1 2 3 4])

function Y = fft (X, varargin)
  Y = fourier_transform ("fft", X, varargin, true);
endfunction
