## The major version of this Octave.

function major = octave_major ()
  major = sscanf (OCTAVE_VERSION (), "%d", 1);
endfunction
