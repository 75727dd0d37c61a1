## The dimensions past the second that the arrays broadcast to.

function pages = broadcast_pages (caller, varargin)
  depth = max ([3, cellfun("ndims", varargin)]);
  pages = ones (1, depth - 2);
  for k = 1:numel (varargin)
    own = size (varargin{k}, 3:depth);
    if (any (own != pages & own != 1 & pages != 1))
      error ("Octave:nonconformant-args",
             "%s: dimensions past the second must be equal or 1", caller);
    endif
    pages(own != 1) = own(own != 1);
  endfor
endfunction
