## The module for CODE.  Equal code shares one, as in CuPy, so that making a kernel in a loop is
## cheap.  An edited header is therefore read again only after "clear functions".

function m = compiled_module (who, code, options, names)
  persistent known = struct ();
  key = hash ("sha256", sprintf ("%s\n\n", code, options{:}, "", names{:}));
  if (! isfield (known, key))
    [ptx, binary, symbols] = __cpgpu_kernels__.compile (who, code, options, names);
    m = __cpgpu_kernels__.module (ptx);
    m.code = code;
    m.options = options;
    m.names = names;
    m.symbols = symbols;
    m.binary = binary;
    known.(key) = m;
  endif
  m = known.(key);
endfunction
