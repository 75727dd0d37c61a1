## D = spmdAllToAll (C)
## Y = spmdAllToAll (X, SPLIT_DIM, CAT_DIM)
##
## Send something to each rank, and receive something from each.
##
## C is a cell with an element for each rank.  C{k} goes to rank k, and D{k} comes
## from it.  The elements are any values that spmdSend takes.
##
## An array X is split along SPLIT_DIM as spmdReduceScatter does it.  Rank k gets
## part k from each rank, and concatenates those along CAT_DIM.
##
## Example:
##   ## From a few whole columns on each rank to a few whole rows.
##   some_rows = spmdAllToAll (gpuarray (ones (6, 2)), 1, 2)
##
## See also: spmdCat, spmdReduceScatter.

function y = spmdAllToAll (varargin)
  y = __cpgpu_ranks__ ("spmdAllToAll", varargin{:});
endfunction
