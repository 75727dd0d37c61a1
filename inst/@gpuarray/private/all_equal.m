## Whether ARGS are arrays of one size, and SAME holds between each element of the
## first and that of every other.

function tf = all_equal (name, same, args)
  if (numel (args) < 2)
    tf = __cpgpu_fallback__ (name, args{:});
    return;
  endif
  x = args{1};
  for k = 2:numel (args)
    y = args{k};
    tf = is_array (x) && is_array (y) && size_equal (x, y);
    tf = tf && gather (all (same (full (x), full (y))(:)));
    if (! tf)
      return;
    endif
  endfor
endfunction

function tf = is_array (x)
  tf = isnumeric (x) || islogical (x) || ischar (x);
endfunction
