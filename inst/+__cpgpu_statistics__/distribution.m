## Y = __cpgpu_statistics__.distribution (NAME, ARGUMENTS)
##
## The statistics package's function NAME, as one fused operation if the cell
## ARGUMENTS holds real floating arrays of a common size.

function y = distribution (name, given)
  [y, done] = __cpgpu__ (["plain_" name], given{:});
  if (! done)
    y = __cpgpu_statistics__.by_package (name, given);
  endif
endfunction
