## [MAGNITUDE, IS_NEGATIVE] = magnitude_of (CALLER, NUMBER)
##
## The size of one integer, exactly, as a host uint64.

function [magnitude, is_negative] = magnitude_of (caller, number)
  number = gather (number);
  if (abs (one_number (caller, "the number", number)) > 2 ^ 64 - 2048 * isfloat (number))
    error ("%s: the number must fit 64 bits", full_name_of (caller));
  endif
  is_negative = number < 0;
  if (is_negative && isinteger (number))
    magnitude = uint64 (-(number + 1)) + 1;
  else
    magnitude = uint64 (abs (number));
  endif
endfunction
