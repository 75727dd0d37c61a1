## Gradients of seeded random programs, against central differences.

## No kernel would be used twice, so they need not be compiled.
%!test
%! setenv ("CPGPU_INTERPRET", "1");
%! unsetenv ("CPGPU_DUMP_DIR");
%! addpath (fullfile (pwd (), "tests", "gradients"));

%!test assert_random_gradients (1:20, 10, 5, "real");
%!test assert_random_gradients ([201:215, 263, 292], 10, 5, "complex");
%!test assert_random_gradients (301:304, 6, 5, "complex", "order", 2);
## Large enough for stencils, writes in place, and resident arrays that stay on the device.
%!test assert_random_gradients (401:403, 14, 132, "real");
