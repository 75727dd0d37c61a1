## The same method as for full gpuarrays.

function m = blkdiag (varargin)
  m = __cpgpu_package__.block_diagonal (varargin{:});
endfunction
