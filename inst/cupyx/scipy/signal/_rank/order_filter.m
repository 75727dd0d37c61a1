## Y = cupyx.scipy.signal.order_filter (X, domain, rank)
##
## The element of this "rank", from 0, among those under the true elements of
## "domain", whose lengths are odd.  Past the edges lie zeros.
##
## Example:
##   cupyx.scipy.signal.order_filter (magic (5), eye (3), 0)

function Y = order_filter (varargin)
  Y = neighbourhood_filter ("signal.order_filter", varargin);
endfunction
