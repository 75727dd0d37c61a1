## LOSS = crossentropy (Y, TARGETS)
## LOSS = crossentropy (Y, TARGETS, WEIGHTS)
## LOSS = crossentropy (..., NAME, VALUE, ...)
##
## Give the sum of -WEIGHTS .* TARGETS .* log (Y), over the length of the "B"
## dimension of the dlarray Y.  A probability below eps counts as eps.  WEIGHTS has
## the size of Y, or a format that says which dimensions it has.
##
##   "ClassificationMode"   "single-label", or "multilabel" to add the terms of
##                          1 - TARGETS and 1 - Y.  The older "TargetCategories"
##                          calls them "exclusive" and "independent"
##   "Mask"                 of the size of Y: which elements count
##   "Reduction"            "sum", or "none" for the terms, undivided
##   "NormalizationFactor"  "batch-size", "all-elements", "mask-included" or "none"
##   "DataFormat", "WeightsFormat"  the labels of unformatted arguments
##
## Example:
##   crossentropy (softmax (dlarray ([1 2; 3 2], "CB")), [0 1; 1 0])
##
## See also: dlarray, @dlarray/softmax, @dlarray/mse.

function varargout = crossentropy (varargin)
  [varargout{1:max (nargout, 1)}] = __cpgpu__ ("crossentropy", varargin{:});
endfunction
