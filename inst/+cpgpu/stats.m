## COUNTS = cpgpu.stats ()
## [COUNTS, FALLBACKS] = cpgpu.stats ()
##
## Return running counts of the device's work.  COUNTS has these fields:
##
##   launches          kernels and library calls started
##   compiles          distinct kernels prepared
##   fallbacks         calls that ran on the host for want of a device version
##   bytes_uploaded    bytes copied to the device
##   bytes_downloaded  bytes copied from it
##   bytes_in_use      device memory that arrays hold now
##   peak_bytes        the most that they have held
##   waits             times that the host has waited for the device: for a
##                     download, a check of a domain or an index, or wait.
##                     The cpu back end counts as a GPU would
##   replays           times that repeated work was launched with no planning
##
## FALLBACKS has a field for each function that has fallen back, which says how
## often.
##
## Example:
##   before = cpgpu.stats ();
##   gather (sum (gpuarray (1:100) .^ 2));
##   launches = cpgpu.stats ().launches - before.launches
##
## See also: cpgpu.fallback.

function [counts, fallbacks] = stats ()
  counts = __cpgpu__ ("stats");
  if (nargout > 1)
    fallbacks = struct ();
    if (counts.fallbacks > 0)
      fallbacks = __cpgpu__ ("fallback_counts");
    endif
  endif
endfunction
