## TRAITS = ufunc_traits (NAME)
##
## What the methods of the ufunc cp.NAME go by: its handle apply, its identity or
## [], and whether its operands may be regrouped, is_associative.

function traits = ufunc_traits (name)
  persistent identities = struct ("add", 0, "multiply", 1, "bitwise_and", -1, "bitwise_or", 0,
    "bitwise_xor", 0, "logical_and", true, "logical_or", false, "logical_xor", false, "gcd", 0,
    "hypot", 0, "logaddexp", -Inf, "logaddexp2", -Inf, "lcm", [], "maximum", [], "minimum", [],
    "fmax", [], "fmin", []);
  traits = struct ("apply", str2func (["cp.", name]), "identity", [],
                   "is_associative", isfield (identities, name));
  if (traits.is_associative)
    traits.identity = identities.(name);
  endif
endfunction
