## B = imgaussfilt (A)
## B = imgaussfilt (A, SIGMA)
## B = imgaussfilt (..., NAME, VALUE)
##
## Smooth each page of a gpuarray with a Gaussian, by MATLAB's rules.  SIGMA, by
## default 0.5, is one number, or one for the rows and one for the columns.  The
## result has the class of A.
##
## "FilterSize"    Odd lengths; by default 2 * ceil (2 * SIGMA) + 1.
## "Padding"       "replicate" (the default), "circular", "symmetric" or a scalar.
## "FilterDomain"  "auto", "spatial" or "frequency", which all give the same.
##
## Example:
##   imgaussfilt (gpuarray (magic (6)), 1.5, "Padding", "symmetric")

function b = imgaussfilt (a, varargin)
  if (! isnumeric (a) || ! isreal (a) || issparse (a))
    error ("imgaussfilt: A must be a real numeric array that is not sparse");
  endif
  sigma = [0.5 0.5];
  if (nargin > 1 && ! ischar (varargin{1}))
    sigma = positive_pair ("SIGMA", varargin{1});
    varargin(1) = [];
  endif
  type = classUnderlying (a);
  [lengths, edge, fill] = read_options (varargin, 2 * ceil (2 * sigma) + 1, a);
  working = merge (strcmp (type, "single"), "single", "double");
  shape = size (a);
  b = a;
  for dim = 1:2
    reach = (lengths(dim) - 1) / 2;
    weights = exp (-((-reach:reach) / sigma(dim)) .^ 2 / 2);
    window = ones (size (shape));
    window(dim) = lengths(dim);
    b = __cpgpu__ ("neighbourhood_filter", "imgaussfilt", b, window, (window - 1) / 2, shape, ":",
                   weights / sum (weights), edge, fill, "sum", working, {working, type}{dim});
  endfor
endfunction

function pair = positive_pair (name, given)
  pair = gather (given);
  if (! (isnumeric (pair) && isreal (pair) && any (numel (pair) == [1 2])
         && all (pair > 0 & isfinite (pair))))
    error ("imgaussfilt: %s must be one or two positive finite numbers", name);
  endif
  pair = double (pair([1 end])(:)');
endfunction

function [lengths, edge, fill] = read_options (options, lengths, a)
  [edge, fill] = deal (1, 0);
  if (mod (numel (options), 2))
    error ("imgaussfilt: options must be pairs of a name and a value");
  endif
  for k = 1:2:numel (options)
    value = options{k+1};
    switch (choice ("an option", options{k}, {"FilterSize", "Padding", "FilterDomain"}))
      case "FilterSize"
        lengths = positive_pair ("FilterSize", value);
        if (any (mod (lengths, 2) != 1))
          error ("imgaussfilt: FilterSize must be odd");
        endif
      case "Padding"
        if (ischar (value))
          value = choice ("Padding", value, {"replicate", "circular", "symmetric"});
        endif
        [edge, fill] = __cpgpu__ ("padding_of", value, a);
        if (isempty (edge))
          error ("imgaussfilt: Padding must be a name or a real scalar");
        endif
      otherwise
        choice ("FilterDomain", value, {"auto", "spatial", "frequency"});
    endswitch
  endfor
  if (any (lengths > 2^26))
    error ("imgaussfilt: a filter has at most %d elements", 2^26);
  endif
endfunction

## Any start of a name will do, if it fits no other.
function name = choice (what, given, names)
  k = [];
  if (ischar (given) && isrow (given) && ! isempty (given))
    k = find (strncmpi (given, names, numel (given)));
  endif
  if (! isscalar (k))
    error ('imgaussfilt: %s must be one of "%s"', what, strjoin (names, '", "'));
  endif
  name = names{k};
endfunction
