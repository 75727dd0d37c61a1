function time_programs (target, scale, names)
  ## run_workloads on workloads/, programs/ and numpy/, with the peak device memory of each.
  here = fileparts (mfilename ("fullpath"));
  addpath (fullfile (here, "programs"), fullfile (here, "numpy"));
  for name = names
    if (strcmp (target, "host"))
      run_workloads (target, scale, name);
    else
      reset (gpuDevice ());
      run_workloads (target, scale, name);
      printf ("%s.peak\t%d\n", name{1}, cpgpu.stats ().peak_bytes);
    endif
  endfor
endfunction
