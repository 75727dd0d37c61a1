## TABLE = __cpgpu_random__.engines ()
## ENGINE = __cpgpu_random__.engines (CALLER, NAME)
##
## The generators of gpurng and parallel.gpu.RandStream, in the order of the core's
## engines; or the engine of the one that has this name.

function table = engines (caller, name)
  persistent rows = struct ("engine", {"philox", "threefry", "mrg32k3a"},
                            "keyword", {"philox", "threefry", "combRecursive"},
                            "type", {"Philox4x32_10", "Threefry4x64_20", "MRG32K3A"},
                            "about", {"counter-based, 10 rounds; its numbers fuse", ...
                                      "counter-based, 20 rounds", ...
                                      "combined multiple recursive"});
  table = rows;
  if (nargin > 0)
    found = [];
    if (ischar (name) && isrow (name))
      found = any (strcmpi (strrep (name, "-", "_"), {rows.keyword; rows.type}));
    endif
    if (! any (found))
      error ('%s: the only generators are "Philox", "Threefry" and "CombRecursive"', caller);
    endif
    table = rows(found).engine;
  endif
endfunction
