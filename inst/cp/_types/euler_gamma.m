## X = cp.euler_gamma ()
##
## The Euler-Mascheroni constant, as a host scalar.
##
## Example:
##   cp.euler_gamma

function x = euler_gamma ()
  x = 0.5772156649015329;
endfunction
