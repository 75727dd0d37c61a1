## How arrays under NumPy's rules meet Octave: conversions, questions, errors and the language.

%!shared a, v, g
%! a = cp.reshape (cp.asarray (0:5), [2 3]);
%! v = cp.asarray ([10 20 30]);
%! g = gpuarray ([1 2 3]);

## Conversions keep each element's subscripts.
%!test
%! hosts = {7, [1 2 3], [1; 2], magic(3), ones(2, 1, 3, "int8"), [], zeros(1, 0), true(1, 2), 1i};
%! shapes = {zeros(1, 0), 3, [2 1], [3 3], [2 1 3], [0 0], 0, 2, zeros(1, 0)};
%! for k = 1:numel (hosts)
%!   for x = {cp.asarray(hosts{k}), cp.asarray(gpuarray (hosts{k}))}
%!     assert (x{1}.shape, shapes{k});
%!     assert ({gather(x{1}), cp.asnumpy(x{1}), x{1}.get(), gather(gpuarray (x{1}))},
%!             hosts([k k k k]));
%!   endfor
%! endfor
%!assert (gather (a), [0 1 2; 3 4 5])
%!assert (gather (cp.astype (0.1, "float16")), single (0.0999755859375))
%!assert (cp.asarray (sqrt (gpuarray ([-1 4]))).dtype, "complex128")
%!assert (cp.asarray (g * 1i * 1i).dtype, "float64")
%!test
%! z = v * 1i * 1i;
%! assert (gather (gpuarray (z) + 0), -[10 20 30]);
%! assert ({z.dtype, z(0).dtype, z("0:0").dtype}, {"complex128", "complex128", "complex128"});

## Octave's questions are answered as for the gathered value.
%!assert ({size(a), size(v), numel(a), ndims(v), isempty(v), columns(a)}, {[2 3], [1 3], 6, 2, false, 3})
%!assert ({class(a), isgpuarray(a), isa(a, "float"), classUnderlying(a)}, {"gpuarray", true, true, "double"})
%!assert ({sprintf("%d ", v), num2str(v(1)), mat2str(a)}, {"10 20 30 ", "20", "[0 1 2;3 4 5]"})
%!assert (isequal (v, [10 20 30]) && ! isequal (v, a))
%!assert (a.max ().item (), 5)
%!error <must have one element> a.item ()
%!test
%! losses = zeros (1, 2);
%! losses(2) = a.sum ();
%! assert (losses, [0 15]);
%! seen = [];
%! for x = v
%!   seen(end+1) = x;
%! endfor
%! assert (seen, [10 20 30]);
%!test
%! file = tempname ();
%! for format = {"-text", "-binary", "-v7"}
%!   save (format{1}, file, "a", "v");
%!   assert (load (file), struct ("a", [0 1 2; 3 4 5], "v", [10 20 30]));
%! endfor
%! delete (file);
%!assert (strfind (evalc ("a"), "shape (2, 3) and dtype float64"))
%!assert (strfind (evalc ("disp (v(0))"), "10  (gpuarray of shape () and dtype float64)"))
%!test
%! assert (a(0, 1) && cp.asarray (NaN) && ! (a(0, 0) || false));
%!error <truth of an array of shape \(3,\) is ambiguous> if (v), endif

## Arrays are values.
%!test
%! [b, row] = deal (a, a(0));
%! b(0, :) = -1;
%! row(1) = 9;
%! b(1, "::2") += 10;
%! s.x = v;
%! s.x(end) = 0;
%! assert ({gather(a), gather(b), gather(row)}, {[0 1 2; 3 4 5], [-1 -1 -1; 13 4 15], [0 9 2]});
%! assert ({gather(s.x), gather(v)}, {[10 20 0], [10 20 30]});
%! b = cp.asarray (g);
%! b(0) = 5;
%! assert (gather (g), [1 2 3]);
%!error <slices and properties are copies> a(0)(1) = 1;
%!error <slices and properties are copies> b = v(0); b.shape = 1;
%!error <cannot be deleted> v(0) = [];
%!error <no method changes> v.sort ()
%!error <no property or method "shapes"> v.shapes

## The two rules never meet silently.
%!error <gpuarray \(A\) or cp.asarray \(G\)> v + g
%!error id=cpgpu:mixed-rules g .* v
%!error id=cpgpu:mixed-rules g' * v
%!error id=cpgpu:mixed-rules v(g > 1)
%!error id=cpgpu:mixed-rules g(v > 10)
%!error id=cpgpu:mixed-rules g(:) = v;
%!error id=cpgpu:mixed-rules v(:) = g;
%!error id=cpgpu:mixed-rules (1:3)(v.argmax ())
%!error id=cpgpu:mixed-rules [v, 1]
%!error id=cpgpu:mixed-rules for x = a, endfor
%!test
%! for f = {@sum, @max, @sqrt, @round, @int8, @sort, @mean, @median, @fliplr, @cumsum, @norm, @any, ...
%!          @unique, @squeeze, @vec, @diff, @find, @trace, @nnz, @rot90, @(x) circshift (x, 1), ...
%!          @(x) reshape (x, 3, 2), @(x) repmat (x, 2), @(x) mod (x, 2), @(x) mat2cell (x, [1 1])}
%!   try
%!     f{1} (cp.asarray (magic (4)(1:2,1:2)));
%!     problem.message = "no error";
%!   catch problem
%!   end_try_catch
%!   assert (any (strfind (problem.message, "gpuarray (A)")), "%s: %s", func2str (f{1}), problem.message);
%! endfor
%!assert (abs (-v).shape, 3)
%!error <use ./ or cp.linalg.solve> a / v
%!error <use .\^> a ^ 2
%!error <\(2, 3\) and \(2, 3\) do not fit a matrix product> a * a
%!error <shapes \(2, 3\) and \(2,\) cannot be broadcast> a + [1 2]
%!error <argument 2 must be a full numeric> a + "x"

## Subscripts.
%!assert (v([]).shape, 0)
%!assert (gather (v("-99999999999999999999:99999999999999999999:99999999999999999999")), 10)
%!error <index 3 is out of bounds for axis 0 with size 3> v(3)
%!error <index -4 is out of bounds for axis 1> a(:, cp.asarray ([0 -4], "int8"))
%!error <out of bounds> v(cp.asarray (intmax ("uint64")))
%!error <must be a whole number> v([0 0.5])
%!error <must be a whole number> v(NaN)
%!error <integers or bool, not float64> v(v)
%!error <cannot read the subscript "1:n" at character 3> v("1:n")
%!error <cannot read the subscript> v("1 2")
%!error <cannot read the subscript> v(",")
%!error <step cannot be zero> v("::0")
%!error <more than 32 axes> v(repmat ("None,", 1, 32))
%!error <at most 64 entries> v(repmat ("None,", 1, 65))
%!error <one row of under> v(blanks (5000))
%!error <"end" cannot follow> a("...", end)
%!error <out of bounds for uint8> b = cp.astype (v, "uint8"); b(0) = 256;
%!assert (cp.broadcast_to (1, ones (1, 32)).T.sum ("axis", [0 31]).ndim, 30)

## Keywords, in commands and in files.
%!error <unknown keyword "axes"; the keywords are "axis", "dtype", "keepdims"> cp.sum (a, "axes", 1)
%!error <unknown keyword "dtpe"> cp.asarray (1, "dtpe", "int8")
%!error <cp.round: unknown keyword "places"; the keywords are "decimals"> cp.round (a, "places", 1)
%!error <"axis" has no value> cp.sum (a, "axis")
%!error <"axis" is given twice> cp.sum (a, 0, "axis", 1)
%!error <cp.sum: axis 2 is out of bounds for an array of dimension 2> a.sum (2)
%!error <a dtype is bool> a.astype ("float128")
%!error <takes 2 arguments> cp.add (a)
%!error <takes at least 1 argument> cp.sum ()
%!error <needs an array and a shape> cp.reshape ()

%!test
%! [output, status] = in_new_octave ("x = cp.round (2.5); rehash (); clear all; disp (cp.round (3.5).item ())");
%! assert (status, 0);
%! assert (any (output == "4") && isempty (strfind (output, "warning")));
