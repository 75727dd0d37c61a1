## The largest element of SUBS as a host double, or Inf if one is not a valid subscript.

function largest = largest_subscript (subs)
  largest = __cpgpu__ ("largest_subscript", subs);
endfunction
