## TF = is_generator (X, KIND)
##
## Whether X is a "Generator", a "RandomState" or a "BitGenerator" of cp.random.

function tf = is_generator (x, kind)
  tf = isa (x, "__cpgpu_objects__.generator") && strcmp (kind_of (x), kind);
endfunction
