## Whether WINDOW is the points of a window, rather than something for named_window.

function tf = is_window_array (window)
  tf = (isnumeric (window) || islogical (window)) && (isgpuarray (window) || ! isscalar (window));
endfunction
