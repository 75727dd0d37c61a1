## [P, AVERAGE, SQUARES] = adamupdate (P, GRADIENTS, AVERAGE, SQUARES, ITERATION)
## ... = adamupdate (..., RATE, DECAY, SQUARE_DECAY, EPSILON)
##
## Take a step of Adam.  The parameters P are a dlarray or an array, or cells and
## structs of them, and the next three arguments have their form.  AVERAGE and
## SQUARES are [] at first, and ITERATION counts from 1.  The defaults of the rest
## are 0.001, 0.9, 0.999 and 1e-8.
##
## Example:
##   p.w = dlarray ([1 2]);
##   [p, average, squares] = adamupdate (p, struct ("w", [0.5 -1]), [], [], 1)
##
## See also: sgdmupdate, dlfeval.

function varargout = adamupdate (varargin)
  [varargout{1:max (nargout, 1)}] = __cpgpu__ ("adamupdate", varargin{:});
endfunction
