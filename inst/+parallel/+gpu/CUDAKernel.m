classdef CUDAKernel
  ## KERNEL = parallel.gpu.CUDAKernel (PTX_FILE, CU_FILE, ENTRY)
  ## KERNEL = parallel.gpu.CUDAKernel (PTX_FILE, PROTOTYPE, ENTRY)
  ## KERNEL = parallel.gpu.CUDAKernel (CU_FILE, ENTRY)
  ## [OUT, ...] = feval (KERNEL, ARG, ...)
  ## setConstantMemory (KERNEL, SYMBOL, VALUE, ...)
  ##
  ## Load a kernel as MATLAB does.  PROTOTYPE lists its parameters in C.  ENTRY is its name, or a
  ## part of its symbol, and is needed only if there are several.  CU_FILE is compiled if PTX_FILE
  ## is not given or does not exist.  Set KERNEL.GridSize, KERNEL.ThreadBlockSize and
  ## KERNEL.SharedMemorySize before feval.
  ##
  ## Each pointer that is not const gets a copy of its argument, and the copies come back in order
  ## as the outputs.  Host values are converted to their parameters' types.
  ##
  ## Example:
  ##   ## not run: it needs your files
  ##   kernel = parallel.gpu.CUDAKernel ("add.ptx", "add.cu");
  ##   kernel.ThreadBlockSize = 128;
  ##   z = feval (kernel, gpuArray (ones (128, 1)), 2)
  ##
  ## See also: mexcuda, cp.RawKernel.

  properties
    ThreadBlockSize = [1, 1, 1];
    GridSize = [1, 1, 1];
    SharedMemorySize = 0;
  endproperties

  properties (SetAccess = private)
    EntryPoint;
    MaxNumLHSArguments;
    NumRHSArguments;
    ArgumentTypes;
  endproperties

  properties (Dependent)
    MaxThreadsPerBlock;
  endproperties

  properties (Access = private)
    module;
    parameters;
  endproperties

  methods
    function kernel = CUDAKernel (varargin)
      if (nargin < 1 || nargin > 3 || ! iscellstr (varargin)
          || any (cellfun ("size", varargin, 1) > 1))
        error ("Octave:invalid-fun-call", "%s: takes PTX_FILE, CU_FILE or PROTOTYPE, and ENTRY",
               own_name ());
      elseif (is_source (varargin{1}))
        varargin = [{""}, varargin];
      endif
      varargin(end+1:3) = {[]};
      [ptx, declared, name] = varargin{1:3};
      kernel.module = read_module (ptx, declared);
      entry = choose_entry (kernel.module, name);
      if (! ischar (declared) || is_source (declared))
        declared = [];
        if (isempty (kernel.module.code) && ! ischar (entry.list))
          error ("%s: the PTX does not give the types of %s; pass its .cu file or its prototype",
                 own_name (), entry.symbol);
        endif
      endif
      kernel.parameters = signature (kernel.module, own_name (), entry, declared);
      kernel.EntryPoint = entry.symbol;
      kernel.MaxNumLHSArguments = nnz ([kernel.parameters.written]);
      kernel.NumRHSArguments = numel (kernel.parameters);
      kernel.ArgumentTypes = arrayfun (@describe, kernel.parameters, "UniformOutput", false);
    endfunction

    function kernel = set.ThreadBlockSize (kernel, value)
      kernel.ThreadBlockSize = __cpgpu_kernels__.whole_numbers (own_name (), "ThreadBlockSize",
                                                                value, 3, 1);
    endfunction

    function kernel = set.GridSize (kernel, value)
      kernel.GridSize = __cpgpu_kernels__.whole_numbers (own_name (), "GridSize", value, 3, 1);
    endfunction

    function kernel = set.SharedMemorySize (kernel, value)
      kernel.SharedMemorySize = __cpgpu_kernels__.whole_numbers (own_name (), "SharedMemorySize",
                                                                 value, 1, 0);
    endfunction

    function most = get.MaxThreadsPerBlock (kernel)
      number = kernel_number (kernel.module, own_name (), kernel.EntryPoint);
      most = __cpgpu_kernels__.command (own_name (), "kernel_attribute", number, 0);
    endfunction

    function varargout = feval (kernel, varargin)
      who = own_name ();
      module = kernel.module;
      geometry = [kernel.GridSize, kernel.ThreadBlockSize, kernel.SharedMemorySize, 0];
      key = __cpgpu_kernels__.call_key (varargin, {geometry});
      [done, varargout] = __cpgpu_kernels__.relaunch (who, module.last, key, varargin, nargout);
      if (! done)
        [plan, bound, names] = __cpgpu_kernels__.bind_arguments (who, kernel.parameters, varargin,
                                                                 true);
        __cpgpu_kernels__.check_outputs (who, nargout, nnz (plan(1, :) == 3));
        number = kernel_number (module, who, kernel.EntryPoint);
        [varargout, module.last] = __cpgpu_kernels__.launch (who, number, geometry, plan, bound,
                                                             varargin, key, names);
      endif
    endfunction

    function setConstantMemory (kernel, varargin)
      who = "setConstantMemory";
      if (isempty (varargin) || mod (numel (varargin), 2) || ! iscellstr (varargin(1:2:end))
          || ! all (__cpgpu__ ("describe_arguments", varargin{2:2:end})(1, :)))
        error ("%s: takes a kernel, and pairs of a symbol and a numeric array", who);
      endif
      for k = 1:2:numel (varargin)
        __cpgpu_kernels__.command (who, "write_global", loaded (kernel.module, who),
                                   varargin{k:k+1});
      endfor
    endfunction

    function yes = existsOnGPU (~)
      yes = strcmp (cpgpu.backend (), "cuda");
    endfunction

    function disp (kernel)
      for name = {"ThreadBlockSize", "GridSize", "SharedMemorySize", "EntryPoint", ...
                  "MaxNumLHSArguments", "NumRHSArguments"}
        printf ("%20s: %s\n", name{1}, num2str (kernel.(name{1})));
      endfor
      printf ("%20s: %s\n", "ArgumentTypes", strjoin (kernel.ArgumentTypes, ", "));
    endfunction
  endmethods
endclassdef

function name = own_name ()
  name = "parallel.gpu.CUDAKernel";
endfunction

function yes = is_source (name)
  yes = ischar (name) && endsWith (name, {".cu", ".cuh"});
endfunction

## Each kernel has a module of its own, and so its own constant memory.
function module = read_module (ptx, source)
  [code, options] = deal ("", {});
  if (is_source (source))
    [code, file] = __cpgpu_kernels__.read_text (own_name (), source);
    code = sprintf ("#line 1 \"%s\"\n%s", undo_string_escapes (file), code);
    options = {["-I" fileparts(file)]};
  endif
  if (isempty (code) || (! isempty (ptx) && (isfile (ptx) || ! isempty (file_in_loadpath (ptx)))))
    if (isempty (strfind (ptx, ".entry")))
      ptx = __cpgpu_kernels__.read_text (own_name (), ptx);
    endif
    module = __cpgpu_kernels__.module (ptx);
  else
    [ptx, binary] = __cpgpu_kernels__.compile (own_name (), code, options, {});
    module = __cpgpu_kernels__.module (ptx);
    module.binary = binary;
  endif
  module.code = code;
  module.options = options;
endfunction

function entry = choose_entry (module, name)
  entry = module.entries;
  if (! isempty (name))
    entry = entry(! cellfun ("isempty", strfind ({entry.symbol}, name)));
    if (! isscalar (entry))
      entry = find_entry (module, own_name (), name);
    endif
  elseif (! isscalar (entry))
    error ("%s: the code has %d kernels, so name one: %s", own_name (), numel (entry),
           strjoin ({entry.symbol}, ", "));
  endif
endfunction

function text = describe (parameter)
  types = __cpgpu_kernels__.element_types ();
  type = parameter.type;
  name = [{parameter.text}; types.class]{type + 1};
  if (type && (any (type == types.complex) || (parameter.lanes == 2 && types.complex(type))))
    name = [name " complex"];
  endif
  text = [merge(parameter.written, "inout ", "in "), name, ...
          merge(isequal (parameter.pointer, false), " scalar", " vector")];
endfunction
