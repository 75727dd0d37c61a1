## Launch the kernel NUMBER, and give a cell of the arrays that it wrote.  PARAMETERS begin with the
## user's arguments GIVEN, as converted, whose NAMES are for errors.  With RECORD, relaunch can
## repeat the call for others of the same KEY without the checks, which cost far more than a launch.
## Its key is [] if the checks depend on the elements.

function [written, record] = launch (who, number, geometry, plan, parameters, given, key, names)
  written = cell (1, nnz (plan(1, :) >= 3));
  [written{:}] = __cpgpu_kernels__.command (who, "launch_kernel", number, geometry, plan,
                                            parameters{:});
  own = plan(:, 1:numel (given));
  facts = __cpgpu__ ("describe_arguments", given{:});
  by_value = own(1, :) == 0;
  unconverted = own(2, :) == facts(1, :) & own(4, :) == facts(3, :);
  if (isempty (key) || ! all (own(2, by_value)) || ! all (unconverted | by_value))
    key = [];
  endif
  record = struct ("key", key, "head", {{"launch_kernel", number, geometry, plan}},
                   "tail", {parameters(numel (given) + 1:end)}, "values", find (by_value),
                   "names", {names}, "types", own(2, :), "outputs", numel (written));
endfunction
