## YES = has_toolkit ()
##
## Whether the package was built with a CUDA toolkit, so that it can compile CUDA C.

function yes = has_toolkit ()
  try
    yes = isfolder (__cpgpu__ ("toolkit_folder"));
  catch
    yes = false;
  end_try_catch
endfunction
