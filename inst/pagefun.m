## [Y, ...] = pagefun (F, X, ...)
##
## Apply the function F to each page: Y(:,:,k) = F (X(:,:,k), ...).
##
## The arrays are on the host or the device, and their dimensions past the
## second broadcast.  F is a handle, and gives results of one size.
##
## mtimes, mldivide, mrdivide, inv, svd, eig, transpose, ctranspose and the
## elementwise operators take all the pages together.  Any other function is
## called once for each page.
##
## Example:
##
##   a = gpuarray (rand (4, 4, 1000));
##   x = pagefun (@mrdivide, ones (1, 4), a);   # 1x4x1000
##
## See also: pagemtimes, pagemldivide, pageinv, pagesvd, pageeig.

function varargout = pagefun (f, varargin)
  if (nargin < 2)
    error ("Octave:invalid-fun-call", "pagefun: takes a function and at least one array");
  elseif (! is_function_handle (f))
    error ("pagefun: F must be a function handle");
  elseif (! all (cellfun (@(x) isnumeric (x) || islogical (x), varargin)))
    error ("pagefun: arrays must be numeric or logical");
  endif

  whole = for_all_pages (func2str (f), varargin);
  if (isempty (whole))
    [varargout{1:max (nargout, 1)}] = each_page ("pagefun", f, varargin{:});
  else
    [varargout{1:max (nargout, 1)}] = whole (varargin{:});
  endif
endfunction

## The function that does to every page what NAME does to one, or [].
function whole = for_all_pages (name, arrays)
  whole = [];
  floating = all (cellfun (@(x) isfloat (x) && ! issparse (x), arrays));
  paged = {{"inv", "svd", "eig", "transpose", "ctranspose"}, {"mtimes", "mldivide"}};
  elementwise = {"plus", "minus", "times", "rdivide", "ldivide", "power", "and", "or", "xor", ...
                 "lt", "le", "gt", "ge", "eq", "ne"};
  if (any (strcmp (name, elementwise)))
    whole = str2func (name);
  elseif (floating && numel (arrays) <= 2 && any (strcmp (name, paged{numel (arrays)})))
    whole = str2func (["page" name]);
  elseif (floating && numel (arrays) == 2 && strcmp (name, "mrdivide"))
    whole = @(b, a) pagetranspose (pagemldivide (pagetranspose (a), pagetranspose (b)));
  endif
endfunction
