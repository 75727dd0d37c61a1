## The pages whose reciprocal condition is so small that they must be solved
## one at a time, to get Octave's answer and its warning.

function pages = doubtful_pages (conditions)
  pages = gather (find (conditions(:)' <= 2 * eps (underlyingType (conditions))));
endfunction
