## assert_same (GOT, WANT, KIND)
##
## GOT must have exactly the class and elements of the host value WANT, also in
## cells and structs.  If KIND is given, typeinfo must say that of GOT.

function assert_same (got, want, kind)
  if (nargin > 2)
    assert (kind_of (got), kind);
  endif
  options = struct ("result", "any", "ulps", 0, "norm", 0, "signed_zeros", false);
  why = host_difference (got, want, options);
  assert (isempty (why), "rank %d: %s", spmdIndex (), why);
endfunction
