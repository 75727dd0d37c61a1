## CHOSEN = __cpgpu_filters__.connectivity (CONN)
## CHOSEN = __cpgpu_filters__.connectivity (RANK, MOVES)
##
## The logical array that a connectivity stands for, or [] if it is none.  The
## second form has the neighbours that differ along at most MOVES of RANK axes.

function chosen = connectivity (conn, moves)
  chosen = [];
  if (nargin == 2)
    distances = 0;
    for axis = 1:conn
      distances = [distances + 1; distances; distances + 1];
    endfor
    chosen = reshape (distances <= moves, 3 * ones (1, conn));
    return;
  elseif (! __cpgpu_filters__.is_image (conn))
    return;
  endif
  conn = gather (conn);
  if (isscalar (conn) && conn != 1)
    k = find (conn == [4 8 6 18 26]);
    if (k)
      chosen = __cpgpu_filters__.connectivity ([2 2 3 3 3](k), [1 2 1 2 3](k));
    endif
  elseif ((all (size (conn) == 3) || (iscolumn (conn) && any (rows (conn) == [1 3])))
          && all (conn(:) == 0 | conn(:) == 1) && all (conn(:) == conn(end:-1:1)(:))
          && conn((end + 1) / 2))
    chosen = logical (conn);
  endif
endfunction
