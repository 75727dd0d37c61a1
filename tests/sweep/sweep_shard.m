## sweep_shard (NAMES, WIDTH)
##
## Sweep the functions named in the string NAMES, in the current folder.

function sweep_shard (names, width)
  crash_dumps_octave_core (false);
  sigterm_dumps_octave_core (false);
  warning ("off", "all");
  cpgpu.fallback ("allow");
  ## Formatting usage messages would take most of the time.
  eval ("function print_usage (varargin) error ('Invalid call'); endfunction");
  for name = strsplit (names)
    sweep_function (name{1}, width);
  endfor
endfunction
