## Does the work of NAME, prepad or postpad.

function y = pad_to_length (name, varargin)
  args = varargin;
  for k = 2:2:numel (args)
    args{k} = gather (args{k});
  endfor
  if (! any (cellfun (@(v) isa (v, "gpuarray"), args)))
    y = feval (name, args{:});
    return;
  endif
  [x, len, filler, dim] = with_defaults (args{:});
  if (numel (args) > 4 || ! (isnumeric (x) || islogical (x))
      || ! (isscalar (len) && are_whole_numbers (len, 0))
      || ! (isscalar (filler) && (isnumeric (filler) || islogical (filler)))
      || ! (isscalar (dim) && are_whole_numbers (dim, 1)))
    y = __cpgpu_fallback__ (name, args{:});
    return;
  endif

  before = strcmp (name, "prepad");
  y = gpuarray (x);
  extra = double (len) - size (x, dim);
  if (extra < 0)
    subscripts = repmat ({":"}, 1, max (ndims (x), dim));
    subscripts{dim} = (1:double (len)) - before * extra;
    y = y(subscripts{:});
  elseif (extra > 0)
    shape = [size(x), ones(1, dim - ndims (x))];
    shape(dim) = extra;
    parts = {y, repmat(gpuarray (filler), shape)};
    y = cat (dim, parts{1 + before}, parts{2 - before});
  endif
endfunction

function [x, len, filler, dim] = with_defaults (x, len = [], filler = [], dim, varargin)
  if (isempty (filler))
    filler = 0;
  endif
  if (nargin < 4)
    dim = [find(size (x) > 1, 1), 1](1);
  endif
endfunction
