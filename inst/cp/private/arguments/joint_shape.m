## SHAPE = joint_shape (CALLER, SHAPE1, ...)
##
## The shape to which all these broadcast under NumPy's rules.

function shape = joint_shape (caller, varargin)
  shape = ones (1, max ([0, cellfun("numel", varargin)]));
  for given = varargin
    own = [ones(1, numel (shape) - numel (given{1})), given{1}];
    if (any (own != shape & own != 1 & shape != 1))
      error ("%s: the shapes %s do not broadcast", full_name_of (caller),
             strjoin (cellfun (@mat2str, varargin, "UniformOutput", false), " and "));
    endif
    shape(own != 1) = own(own != 1);
  endfor
endfunction
