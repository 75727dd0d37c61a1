## Repeat the call in RECORD, which launch made, with the arguments GIVEN.  DONE is false, and
## nothing is launched, if this call is not like that one.

function [done, written] = relaunch (who, record, key, given, wanted)
  written = {};
  done = strcmp (key, record.key) && wanted <= record.outputs;
  if (done)
    for k = record.values
      given{k} = __cpgpu_kernels__.as_value (who, record.names{k}, given{k}, record.types(k));
    endfor
    written = cell (1, record.outputs);
    [written{:}] = __cpgpu_kernels__.command (who, record.head{:}, given{:}, record.tail{:});
  endif
endfunction
