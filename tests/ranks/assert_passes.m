## assert_passes (N, CHECKS, NAME, VALUE, ...)
##
## Run the code CHECKS on N ranks, with this folder on the path.  Each rank must
## get to its end, and nothing else may be printed.

function assert_passes (n, checks, varargin)
  folder = strrep (fileparts (mfilename ("fullpath")), "'", "''");
  code = sprintf ("addpath ('%s'); cpgpu.fallback ('error'); %s; printf ('passed\\n');", folder,
                  checks);
  [status, output] = run_on_ranks (n, code, "CPGPU_BACKEND", cpgpu.backend (), varargin{:});
  assert (status == 0 && strcmp (output, repmat ("passed\n", 1, n)), "status %d:\n%s", status,
          output);
endfunction
