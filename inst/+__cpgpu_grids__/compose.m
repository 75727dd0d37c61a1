## The calls of NAME that its command leaves.  Octave's own code is made of
## whole-array operations, so it serves once the right arrays are on the device.

function varargout = compose (name, varargin)
  args = varargin;
  switch (name)
    case "interp1"
      ## A table that is wholly on the host is prepared there, which spares several waits.
      if (numel (args) > 2)
        args{3} = on_device (args{3});
      endif
      if (numel (args) > 1 && isgpuarray (args{1}))
        args{2} = on_device (args{2});
      endif
    case "interp2"
      [arrays, options] = split_method (args);
      args = [with_plane(arrays), options];
    case "interpn"
      [arrays, options] = split_method (args);
      args = [with_axes(arrays), options];
    case {"gradient", "del2"}
      args{1} = on_device (args{1});
  endswitch
  [varargout{1:max (nargout, 1)}] = builtin (name, args{:});
endfunction

function x = on_device (x)
  if ((isnumeric (x) || islogical (x)) && ! issparse (x))
    x = gpuarray (x);
  endif
endfunction

## The arrays, all on the device, apart from the method and the value outside.
function [arrays, options] = split_method (args)
  count = numel (args);
  if (count > 1 && ischar (args{end-1}))
    count -= 2;
  elseif (ischar (args{end}))
    count -= 1;
  endif
  arrays = cellfun (@on_device, args(1:count), "uniformoutput", false);
  options = args(count+1:end);
endfunction

## These two supply the missing coordinates, which Octave would make on the host.

function arrays = with_plane (arrays)
  if (any (numel (arrays) == 1:3) && isnumeric (arrays{1}) && ismatrix (arrays{1}))
    lengths = size (arrays{1})([2, 1]);
    if (numel (arrays) == 3)
      arrays = [unit_grid(lengths), arrays];
    elseif (any ((levels = levels_of (arrays)) == 0:52))
      points = unit_grid (lengths, levels);
      arrays = [unit_grid(lengths), arrays(1), points(1), {points{2}.'}];
    endif
  endif
endfunction

function arrays = with_axes (arrays)
  if (! isempty (arrays) && isnumeric (arrays{1}))
    lengths = size (arrays{1});
    if (numel (arrays) > 2)
      if (! isvector (arrays{1}) && numel (arrays) == numel (lengths) + 1)
        arrays = [unit_grid(lengths), arrays];
      endif
    elseif ((levels = levels_of (arrays)) == fix (levels))
      points = unit_grid (lengths, levels);
      [points{:}] = ndgrid (points{:});
      arrays = [unit_grid(lengths), arrays(1), points];
    endif
  endif
endfunction

## How often each step is to be halved, or NaN unless that is a double scalar.
function levels = levels_of (arrays)
  levels = 1;
  if (numel (arrays) == 2)
    levels = gather (arrays{2});
  endif
  if (! isscalar (levels) || ! isa (levels, "double"))
    levels = NaN;
  endif
endfunction

function grid = unit_grid (lengths, levels = 0)
  grid = arrayfun (@(n) gpuarray (1:2^-levels:n), lengths, "uniformoutput", false);
endfunction
