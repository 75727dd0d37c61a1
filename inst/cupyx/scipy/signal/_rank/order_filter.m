## Y = cupyx.scipy.signal.order_filter (X, domain, rank)
##
## The element of this "rank", from 0, among those under the true elements of
## "domain", whose lengths are odd.  Past the edges lie zeros.
##
## Example:
##   cupyx.scipy.signal.order_filter (magic (5), eye (3), 0)

function Y = order_filter (X, varargin)
  name = "cupyx.scipy.signal.order_filter";
  [domain, rank] = read_keywords (name, varargin, "domain", [], "rank", []);
  [~, shape] = near_array (name, "domain", domain);
  rank = near_each (name, "rank", rank, 1);
  Y = near_odd_rank (name, X, @(count) rank, shape, domain);
endfunction
