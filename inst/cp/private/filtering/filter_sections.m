## [SECTIONS, DTYPE] = filter_sections (CALLER, SOS)
##
## Second-order sections, checked and on the host.

function [sections, dtype] = filter_sections (caller, sos)
  [sections, dtype] = signal_weights (caller, "SOS", sos, 6);
  sections = gather (sections);
  if (any (sections(:, 4) != 1))
    error ("%s: the fourth column of SOS must be all ones", caller);
  endif
endfunction
