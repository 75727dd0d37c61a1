## KIND = kind_of (X)
##
## "cp", "gpuarray", "resident" or "host".  A resident array shows only by the
## download that reading it takes, so X must not have been read before.

function kind = kind_of (x)
  if (isgpuarray (x))
    kind = merge (__cpgpu_tape__ ("numpy", x), "cp", "gpuarray");
  else
    before = cpgpu.stats ().bytes_downloaded;
    gather (x);
    kind = merge (cpgpu.stats ().bytes_downloaded > before, "resident", "host");
  endif
endfunction
