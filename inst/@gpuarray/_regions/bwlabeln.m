## [L, COUNT] = bwlabeln (BW)
## [L, COUNT] = bwlabeln (BW, CONN)
##
## Number the regions of nonzero elements in an array, as the image package does.
## CONN is 4, 8, 6, 18 or 26, or a symmetric mask with lengths of 3.  By default
## elements that touch at all are connected.
##
## Example:
##   [L, count] = bwlabeln (gpuarray (cat (3, eye (2), [0 1; 0 0])), 6)

function [labels, count] = bwlabeln (bw, varargin)
  rank = ndims (bw);
  mask = [];
  if (nargin <= 2 && is_image (bw) && rank <= 12)
    mask = connectivity (rank, varargin{:});
  endif
  if (isempty (mask))
    [labels, count] = __cpgpu_fallback__ ("bwlabeln", bw, varargin{:});
    return;
  endif

  ## The package leaves these two to bwlabel, whose order is another.
  if (rank == 2 && numel (mask) == 9 && all (mask(2:2:8)) && mask(1) == mask(3))
    [labels, count] = __cpgpu__ ("bwlabel", ! ! gpuarray (bw), 4 + 4 * mask(1));
  else
    [labels, count] = __cpgpu__ ("label_regions", ! ! gpuarray (bw), with_rank (mask, rank));
  endif
endfunction

## A logical mask, or [] if CONN is invalid.
function mask = connectivity (rank, conn)
  mask = [];
  if (nargin < 2)
    mask = true (3 * ones (1, rank));
    return;
  endif
  conn = gather (conn);
  if (! is_image (conn) || isempty (conn))
  elseif (isscalar (conn))
    steps = [1; 0; 1] + [1, 0, 1];
    if (conn == 1)
      mask = [false; true; false];
    elseif (any (conn == [4, 8]))
      mask = steps <= conn / 4;
    elseif (any (conn == [6, 18, 26]))
      mask = steps + cat (3, 1, 0, 1) <= find (conn == [6, 18, 26]);
    endif
  elseif ((all (size (conn) == 3) || size_equal (conn, [0; 0; 0])) && conn((end + 1) / 2) == 1
          && all (conn(:) == 0 | conn(:) == 1) && all (conn(:) == conn(end:-1:1)(:)))
    mask = logical (conn);
  endif
endfunction

## Axes that the mask lacks connect nothing, and those that the array lacks have no effect.
function structure = with_rank (mask, rank)
  structure = false (3 * ones (1, rank));
  shared = min (numel (mask), numel (structure));
  middle = (1 - shared) / 2:(shared - 1) / 2;
  structure((end + 1) / 2 + middle) = mask((end + 1) / 2 + middle);
endfunction

function tf = is_image (x)
  tf = (isnumeric (x) || islogical (x)) && ! issparse (x) && isreal (x);
endfunction
