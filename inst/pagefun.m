## [Y, ...] = pagefun (F, X, ...)
##
## Apply the function F to each page: Y(:,:,k) = F (X(:,:,k), ...).
##
## The arrays are on the host or the device, and their dimensions past the
## second broadcast.  F is a handle, and gives results of one size.  Text, such
## as "econ", is passed on as it is.
##
## These take all the pages together: mtimes, mldivide, mrdivide, inv, det, chol,
## qr, svd, eig, norm, transpose, ctranspose, tril, triu, fliplr, flipud, rot90,
## and the elementwise operators and functions.  Any other function is called
## once for each page.
##
## Example:
##
##   a = gpuarray (rand (4, 4, 1000));
##   x = pagefun (@mrdivide, ones (1, 4), a);   # 1x4x1000
##
## See also: pagemtimes, pagemldivide, pagemrdivide, pageinv, pagenorm, pagesvd,
## pageeig.

function varargout = pagefun (f, varargin)
  if (nargin < 2)
    error ("Octave:invalid-fun-call", "pagefun: takes a function and at least one array");
  elseif (! is_function_handle (f))
    error ("pagefun: F must be a function handle");
  elseif (ischar (varargin{1})
          || ! all (cellfun (@(x) isnumeric (x) || islogical (x) || ischar (x), varargin)))
    error ("pagefun: arrays must be numeric or logical");
  endif

  name = func2str (f);
  varargout = cell (1, max (nargout, 1));
  whole = [];
  if (! any (cellfun ("issparse", varargin)))
    whole = for_all_pages (name, numel (varargout), varargin{:});
  endif
  if (! isempty (whole))
    [varargout{:}] = whole (varargin{:});
  elseif (is_among (name, "chol cond det eig inv logm lu norm pinv qr rank rcond sqrtm svd"))
    [varargout{:}] = each_factored ("pagefun", f, varargin{:});
  else
    [varargout{:}] = each_page ("pagefun", f, varargin{:});
  endif
endfunction

function yes = is_among (name, names)
  yes = ! any (name == " ") && ! isempty (strfind ([" " names " "], [" " name " "]));
endfunction

## The function that does to every page what NAME does to one, or [].
function whole = for_all_pages (name, outputs, x, varargin)
  persistent unary = ["abs acos acosh acot acoth acsc acsch angle arg asec asech asin asinh ", ...
                      "atan atanh cbrt ceil conj cos cosh cot coth csc csch double erf erfc ", ...
                      "erfcinv erfcx erfinv exp expm1 fix fliplr flipud floor gamma gammaln ", ...
                      "imag int16 int32 int64 int8 isfinite isinf isnan log log10 log1p log2 ", ...
                      "logical not pow2 real reallog realsqrt rot90 round sec sech sign sin ", ...
                      "single sinh sqrt tan tanh uint16 uint32 uint64 uint8 uminus uplus"];
  persistent binary = ["and atan2 eq ge gt hypot ldivide le lt max min minus mod ne or plus ", ...
                       "power rdivide realpow rem times xor"];
  whole = [];
  alone = isempty (varargin);
  paired = numel (varargin) == 1 && ! ischar (varargin{1});
  by_number = paired && isscalar (varargin{1});
  if ((alone && is_among (name, unary)) || (by_number && strcmp (name, "rot90"))
      || (paired && outputs == 1 && is_among (name, binary))
      || (paired && (by_number || size_equal (x, varargin{1}))
          && is_among (name, "bitand bitor bitshift bitxor")))
    whole = str2func (name);
  elseif (alone && is_among (name, "transpose ctranspose"))
    whole = str2func (["page" name]);
  elseif ((alone || by_number) && is_among (name, "tril triu"))
    whole = @(x, varargin) triangles (x, feval (name, true (size (x, 1:2)), varargin{:}));
  elseif (paired && isfloat (x) && isfloat (varargin{1})
          && is_among (name, "mtimes mldivide mrdivide"))
    whole = str2func (["page" name]);
  elseif (isfloat (x))
    whole = factoring (name, outputs, x, varargin);
  endif
endfunction

function x = triangles (x, kept)
  dims = size (x);
  x = reshape (x, numel (kept), prod (dims(3:end)));
  x(! kept(:), :) = false;
  x = reshape (x, dims);
endfunction

## The device has commands for more than the host has functions.
function whole = factoring (name, outputs, x, options)
  whole = [];
  has = @(choices) isempty (options) || (isscalar (options) && any (strcmp (options{1}, choices)));
  zero = isscalar (options) && isnumeric (options{1}) && isequal (options{1}, 0);
  on_device = isgpuarray (x) && ! isempty (x);
  square = on_device && rows (x) == columns (x);
  if ((strcmp (name, "inv") && has ({})) || (strcmp (name, "svd") && has ({"econ"}))
      || (strcmp (name, "eig") && has ({"vector", "matrix", "balance", "nobalance"})))
    whole = str2func (["page" name]);
  elseif (strcmp (name, "svd") && zero)
    whole = @(x, ~) pagesvd (x, {"econ"}{rows (x) > columns (x)});
  elseif (strcmp (name, "norm") && outputs == 1 && ! isempty (x)
          && (has ({}) || (isscalar (options) && ! isempty (page_norm_order (options{1})))))
    whole = @pagenorm;
  elseif (strcmp (name, "det") && square && outputs == 1 && has ({}))
    whole = @determinants;
  elseif (strcmp (name, "chol") && square && outputs <= 2 && has ({"upper", "lower"}))
    whole = @cholesky;
  elseif (strcmp (name, "qr") && on_device && outputs <= 2 && (zero || has ({"econ"})))
    whole = @orthogonal;
  endif
endfunction

## Elimination would leave rounding in the imaginary part for a Hermitian page.
function d = determinants (x)
  d = __cpgpu__ ("page_det", x);
  if (iscomplex (x))
    d = merge (all (all (x == pagectranspose (x), 1), 2), real (d), d);
  endif
  d += 0;
endfunction

function varargout = cholesky (x, triangle = "upper")
  [r, failed] = __cpgpu__ ("page_chol", x, strcmp (triangle, "upper"));
  varargout = {r, zeros([1, 1, size(x)(3:end)], "gpuArray")};
  if (failed)
    [varargout{1:nargout}] = each_factored ("pagefun", @chol, x, triangle);
  endif
endfunction

## The host's function shows whether it takes the option, and what it gives as its one output.
function [q, r] = orthogonal (x, varargin)
  example = qr ([1; 1], varargin{:});
  if (nargout < 2 && ! isscalar (example) && example(2) != 0)
    q = __cpgpu__ ("page_qr", x, false);
  elseif (nargout < 2)
    [~, q] = __cpgpu__ ("page_qr", x, isscalar (example));
  else
    [q, r] = __cpgpu__ ("page_qr", x, nargin > 1);
  endif
endfunction
