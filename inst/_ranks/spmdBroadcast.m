## Y = spmdBroadcast (SOURCE, X)
## Y = spmdBroadcast (SOURCE)
##
## Give every rank the X of rank SOURCE.  The other ranks may leave X out.
##
## X is any value that spmdSend takes.
##
## Example:
##   start = spmdBroadcast (1, rand (2, "gpuArray"))
##
## See also: spmdSend, spmdCat.

function y = spmdBroadcast (varargin)
  y = __cpgpu_ranks__ ("spmdBroadcast", varargin{:});
endfunction
