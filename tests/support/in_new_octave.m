## [OUTPUT, STATUS] = in_new_octave (CODE, NAME, VALUE, ...)
##
## Run CODE in another Octave that has the package loaded and the given
## environment variables set.  OUTPUT is all that it printed.  Without STATUS,
## a failure is an error.
##
## Example:
##   in_new_octave ("disp (cpgpu.backend ())", "CPGPU_BACKEND", "cpu")

function [output, status] = in_new_octave (code, varargin)
  settings = cellfun (@(name, value) [name "=" value], varargin(1:2:end), varargin(2:2:end),
                      "UniformOutput", false);
  words = [{"env"}, settings, {fullfile(OCTAVE_EXEC_HOME (), "bin", "octave-cli"), "--norc", ...
           "--no-history", "--quiet", "--path", fileparts(which ("__cpgpu__")), "--path", ...
           fileparts(mfilename ("fullpath")), "--eval", code}];
  words = strrep (words, "'", "'\\''");
  [status, output] = system ([sprintf("'%s' ", words{:}) "2>&1"]);
  if (status != 0 && nargout < 2)
    error ("in_new_octave: exit status %d after printing:\n%s", status, output);
  endif
endfunction
