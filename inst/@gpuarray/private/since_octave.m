## Whether this Octave's version is at least MAJOR.

function yes = since_octave (major)
  persistent own = str2double (strtok (OCTAVE_VERSION (), "."));
  yes = own >= major;
endfunction
