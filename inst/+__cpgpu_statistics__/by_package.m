## Y = __cpgpu_statistics__.by_package (NAME, ARGUMENTS)
##
## Call the statistics package's own function NAME, for ARGUMENTS that its method
## does not take.  They stay on the device.

function y = by_package (name, given)
  if (exist (name, "file") != 2)
    error ("%s: these arguments are invalid, or need the statistics package, which is not loaded",
           name);
  endif
  y = builtin (name, given{:});
endfunction
