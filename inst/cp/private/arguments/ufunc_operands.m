## [X1, ...] = ufunc_operands (CALLER, KINDS, OPTIONS, X1, ...)
##
## The operands of the elementwise cp.CALLER, in the one dtype that it works in.
## KINDS has the first letter of each dtype that it can work in.  OPTIONS are its
## keywords.

function varargout = ufunc_operands (caller, kinds, options, varargin)
  [dtype, casting] = deal ("", "same_kind");
  if (! isempty (options))
    [dtype, casting, ~] = read_keywords (caller, options, "dtype", "", "casting", casting,
                                         "order", "K");
  endif
  is_weak = cellfun (@(x) ! isgpuarray (x) && isscalar (x), varargin);
  if (isempty (dtype))
    dtype = cp.result_type (varargin{:});
    if (kinds(1) == "f" && any (dtype(1) == "bui") && ! any (strcmp (dtype, {"int64", "uint64"})))
      dtype = cp.result_type (varargin{:}, "float16");
    elseif (kinds(1) == "f")
      dtype = cp.result_type (dtype, "float16");
    endif
  endif
  if (! any (dtype(1) == kinds))
    error ("%s: not defined for %s", full_name_of (caller), dtype);
  endif
  varargout = varargin;
  for k = 1:numel (varargin)
    if (is_weak(k))
      x = cp.asarray (varargin{k}, cp.result_type (dtype, varargin{k}));
    else
      x = cp.asarray (varargin{k});
    endif
    if (! (isempty (options) || cp.can_cast (x, dtype, casting)))
      error ('%s: cannot cast %s to %s under the rule "%s"', full_name_of (caller), x.dtype, dtype,
             casting);
    endif
    varargout{k} = cp.astype (x, dtype);
  endfor
endfunction
