## Whether the array X, of type ACTUAL, may be passed as type WANTED.  Under Octave's rules, being
## complex depends on the values, so a real array stands for a complex one.

function yes = has_type (x, actual, wanted, follows_numpy)
  persistent types = __cpgpu_kernels__.element_types ();
  yes = (actual == wanted
         || (! follows_numpy && (types.complex(actual) == wanted
                                 || (types.complex(wanted) == actual && isreal (x)))));
endfunction
