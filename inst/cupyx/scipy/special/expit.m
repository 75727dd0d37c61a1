## Y = cupyx.scipy.special.expit (X)
##
## The logistic function, 1 / (1 + exp (-X)).
##
## Example:
##   cupyx.scipy.special.expit ([-1 0 1])

function Y = expit (X)
  Y = 1 ./ (1 + cp.exp (-cp.asarray (X)));
endfunction
