## VALUE = ufunc_attribute (FUNCTION, ATTRIBUTE)
##
## What FUNCTION.ATTRIBUTE stands for, as in cp.add.at; or {} if FUNCTION is no
## ufunc.  The package's front asks this.

function value = ufunc_attribute (full_name, attribute)
  name = regexprep (full_name, '^cp\.', "");
  arity = __cpgpu_package__.ufunc_arity (name);
  outputs = 1 + any (strcmp (name, {"divmod", "frexp", "modf"}));
  value = {};
  if (arity == 0)
    return;
  endif
  facts = struct ("nin", arity, "nout", outputs, "nargs", arity + outputs, "__name__", name,
                  "identity", ufunc_traits (name).identity);
  handles = struct ("at", @ufunc_at, "outer", @outer_of, "reduce", @ufunc_reduce,
                    "accumulate", @ufunc_accumulate, "reduceat", @ufunc_reduceat);
  if (isfield (facts, attribute))
    value = @() facts.(attribute);
  elseif (! isfield (handles, attribute))
    error ('%s: there is no "%s"; the methods are %s', full_name, attribute,
           strjoin (fieldnames (handles), ", "));
  elseif ((arity == 1 && ! strcmp (attribute, "at"))
          || (outputs > 1 && ! strcmp (attribute, "outer")))
    error ("%s.%s: not defined for a function of %d operand%s and %d result%s", full_name,
           attribute, arity, "s"(arity > 1), outputs, "s"(outputs > 1));
  else
    method = handles.(attribute);
    value = @(varargin) method (name, varargin{:});
  endif
endfunction

function varargout = outer_of (name, a, b, varargin)
  if (nargin < 3)
    error ("cp.%s.outer: takes two arrays", name);
  endif
  [a, b] = deal (as_operand (a), as_operand (b));
  a = cp.reshape (a, [a.shape, ones(1, b.ndim)]);
  [varargout{1:max (nargout, 1)}] = feval (["cp.", name], a, b, varargin{:});
endfunction
