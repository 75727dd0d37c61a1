## HERE = __cpgpu_launch__.surroundings ()
## __cpgpu_launch__.surroundings (HERE)
##
## Note what a function sees beside its arguments, or set that up in a new Octave.  A package counts
## as loaded if it is on the path.

function here = surroundings (here)
  if (nargin == 0)
    here = struct ("folder", pwd (), "path", path (), "autoloads", autoload (),
                   "functions", __cpgpu_portable__ ("defined"), "warnings", warning (),
                   "fallback", cpgpu.fallback (), "digits", output_precision ());
    [~, here.least] = cpgpu.auto ();
    [here.format{1:3}] = format ();
    return;
  endif
  cd (here.folder);
  warning ("off", "all");  # the caller has had those that its path and its functions bring
  path (here.path);
  for entry = here.autoloads(! ismember ({here.autoloads.function}, {autoload().function}))(:)'
    autoload (entry.function, entry.file);
  endfor
  for [text, name] = here.functions
    ## One that Octave cannot print and read back must not stop a job that never calls it.
    eval (text, ["function varargout = " name " (varargin)\n", ...
                 "error ('cpgpu.spmd: " name " cannot go to another process; put it in a file');\nend"]);
  endfor
  warning ("on", "all");
  warning (here.warnings);
  format (here.format{:});
  output_precision (here.digits);
  cpgpu.fallback (here.fallback);
  if (isempty (here.least))
    cpgpu.auto ("off");
  else
    cpgpu.auto ("on", here.least);
  endif
endfunction
