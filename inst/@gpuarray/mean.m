## Y = mean (X)
## Y = mean (X, DIM)
## Y = mean (X, DIM, KIND, OUTTYPE, NANFLAG)
##
## The mean of a gpuarray.  DIM is a dimension, a vector of them, or "all".  KIND
## is "a" (arithmetic), "g" (geometric) or "h" (harmonic), in Octave 7 only.
## OUTTYPE is "default", "double" or "native".  NANFLAG is "includenan" or
## "omitnan".  Any may be left out.
##
## Example:
##   mean (gpuarray ([1 NaN; 3 5]), "all", "omitnan")

function y = mean (varargin)
  y = __cpgpu__ ("mean", varargin{:});
endfunction
