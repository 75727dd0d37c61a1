## Y = cupyx.scipy.fft.dct (X, ...)
##
## The discrete cosine transform of "type" 1, 2 (the default), 3 or 4, along
## "axis": by default the last. The keywords are "type", "n", "axis", "norm",
## "overwrite_x", "workers" and "orthogonalize". "n" and "norm" are as for
## cupyx.scipy.fft.fft. "orthogonalize" weights the ends so that the matrix is
## orthogonal but for a factor; by default only with the "norm" "ortho".
##
## Example:
##   cupyx.scipy.fft.dct ([1 2 3 4], "norm", "ortho")

function Y = dct (X, varargin)
  Y = __cpgpu__ ("fft.dct", X, varargin{:});
endfunction
