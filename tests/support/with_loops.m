## [...] = with_loops (SETTING, F, ...)
##
## Call F with CPGPU_LOOPS set to SETTING.
function varargout = with_loops (setting, f, varargin)
  before = getenv ("CPGPU_LOOPS");
  setenv ("CPGPU_LOOPS", setting);
  unwind_protect
    [varargout{1:nargout}] = f (varargin{:});
  unwind_protect_cleanup
    setenv ("CPGPU_LOOPS", before);
  end_unwind_protect
endfunction
