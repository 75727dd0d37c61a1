## Octave's own library, and scripts, asking about the class of a device array or filling host arrays.

%!test assert_as_host (@(x) ismember (class (x), {"double", "int32"}), {1}, "result", "host")
%!test assert_as_host (@(x) cellfun ("isclass", {x, 1}, "double"), {1}, "result", "host")
%!test assert_snippet ("r = typecast (uint8 (1:8), class (G (int16 (1))))")
%!test assert_snippet ("r = str2func (class (G (single (1)))) (2)")
%!test
%! name = class (gpuarray (1));
%! assert ({size(name), [name "."], sprintf("%s", name)}, {[1 8], "gpuarray.", "gpuarray"});
%! assert (cellfun ("isclass", {gpuarray(1), 1}, "gpuarray"), [true false]);

%!test assert_as_host (@im2double, {magic(3)}, "types", {"double", "single", "uint8", "int16"})
%!test assert_as_host (@rgb2gray, {reshape(1:12, 2, 2, 3) * 20}, "types", {"uint8", "uint16"})
%!test assert_as_host (@complex, {3, [1 2]}, "types", "int8")
%!test assert_as_host (@(x) circshift (x, [true false]), {magic(3)}, "types", "double")
%!test assert_as_host (@(x) var (x, x), {[0; 1; 1]}, "types", "int32")
%!test assert_as_host (@expm, {[1 2; 3 -1]}, "types", "single", "norm", 64)
%!test assert_as_host (@(x) nthargout (1:2, @qr, x, 0.5), {[1 2 4]}, "types", "double", "norm", 8)
%!test
%! x = single ([1 2; 2 NaN; 4 3; 7 9]);
%! assert (corrcoef (gpuarray (x), "rows", "pairwise"), corrcoef (x, "rows", "pairwise"), 1e-6);

%!function names = fallen_back (f, x)
%!  mode = cpgpu.fallback ("allow");
%!  restore = onCleanup (@() cpgpu.fallback (mode));
%!  [~, before] = cpgpu.stats ();
%!  assert (gather (f (gpuarray (x))), f (x), -1e-12);
%!  [~, after] = cpgpu.stats ();
%!  grew = @(name) ! isfield (before, name) || before.(name) < after.(name);
%!  names = fieldnames (after)(cellfun (grew, fieldnames (after)))(:);
%!endfunction
%!assert (fallen_back (@(x) movfun (@mean, x, 3), [1; 4; 2; 7; 4]), {"movfun"})
%!assert (fallen_back (@(x) spline (x, x, 2), (1:5) * (1 + 0.5i)), {"spline"})
%!assert (fallen_back (@poly, [1 2 3]), cell (0, 1))
%!assert (fallen_back (@(x) subsasgn (zeros (1, 3), substruct ("()", {":"}), x), 1:3), cell (0, 1))

%!error <^gpuarray: out of device memory>
%! x = zeros (2^40, 8, "gpuArray");
%! x(1) = 1;
%! wait (gpuDevice ());
