## dlarray's labels, its ordinary methods, and dlfeval and dlgradient.

## No kernel here is of a new kind, so they need not be compiled.
%!test
%! setenv ("CPGPU_INTERPRET", "1");
%! unsetenv ("CPGPU_DUMP_DIR");

%!function assert_labelled (x, labels, data)
%!  assert (class (x), "dlarray");
%!  assert (dims (x), labels);
%!  assert (extractdata (x), data, 4 * eps (class (1 * data)) * max (abs (data), 1));
%!endfunction

%!function run_alone (code)
%!  evalc (code);
%!endfunction

%!shared a, x
%! a = reshape (1:24, 2, 3, 4);
%! x = dlarray (a, "SCB");

%!test
%! assert_labelled (dlarray (a, "TSC"), "SCT", permute (a, [2 3 1]));
%! assert_labelled (dlarray (a, "SBS"), "SSB", permute (a, [1 3 2]));
%! assert_labelled (dlarray (1:3, "C"), "CU", [1; 2; 3]);
%! assert_labelled (dlarray (single (a), "SSCUU"), "SSC", single (a));
%! assert_labelled (dlarray (x, "BCS"), "SCB", permute (a, [3 2 1]));
%! assert_labelled (stripdims (x), "", a);
%! y = dlarray (a, "SSCB");
%! assert ({size(y), ndims(y), size(y, 2), numel(y), finddim(y, "S"), finddim(y, "T")},
%!         {[2 3 4 1], 4, 3, 24, [1 2], zeros(1, 0)});
%! assert ([isdlarray(x), isdlarray(a), isnumeric(x), isempty(x)], logical ([1 0 1 0]));
%! assert (underlyingType (single (x)), "single");
%! assert (strtok (disp (y), "\n"), "  2(S) x 3(S) x 4(C) x 1(B) double dlarray");
%!error <too few labels> dlarray (a, "SS")
%!error <label C only once> dlarray (a, "CCB")
%!error <string of the labels> dlarray (a, "scb")
%!error <single, double or logical> dlarray (int8 (1))
%!error <full numeric array> dlarray ({1})

%!test
%! ## Where the data seems to be follows the operands.
%! assert (cellfun (@isgpuarray,
%!                  {x, gpuArray(x), x + gpuarray(1), gpuarray(1) + x, gather(gpuarray (x))}),
%!         logical ([0 1 1 1 0]));
%! assert (isgpuarray (extractdata (relu (dlarray (gpuarray (a))))));

%!test
%! assert_labelled (x + dlarray ([10 20 30], "C"), "SCB", a + [10 20 30]);
%! assert_labelled (dlarray (1:2, "T") .* dlarray ([1 2; 3 4], "CB"), "CBT",
%!                  [1 2; 3 4] .* cat (3, 1, 2));
%! assert_labelled (dlarray (ones (2, 5), "SS") - x, "SSCB", ones (2, 5) - reshape (a, 2, 1, 3, 4));
%! assert_labelled (2 * x / 4 - [1; 2], "SCB", a / 2 - [1; 2]);
%! assert_labelled (max (x, dlarray (5:5:20, "B")), "SCB", max (a, cat (3, 5, 10, 15, 20)));
%! assert_labelled (-sqrt (x) .^ 3, "SCB", -sqrt (a) .^ 3);
%! assert (extractdata (! (x > 3)), a <= 3);
%! assert_labelled (dlarray (magic (3)) * (1:3)', "", magic (3) * (1:3)');
%! assert_labelled (feval (@tanh, x), "SCB", tanh (a));
%! y = x;
%! y += 1;
%! assert ([isequal(y, x + 1), isequal(x, stripdims (x)), isequal(x, a)], logical ([1 0 1]));
%! seen = [];
%! for limit = [0 1]
%!   if (x > limit)
%!     seen(end+1) = limit;
%!   endif
%! endfor
%! assert (seen, 0);
%! assert (sprintf ("%g", x(3)), "3");
%!error <can only be scaled> dlarray (magic (3), "CB") * magic (3)
%!error <same label> dlarray (magic (3), "CB")'

%!test
%! assert_labelled (sum (x, 2), "SCB", sum (a, 2));
%! assert_labelled (sum (x, "all"), "SCB", 300);
%! assert_labelled (mean (x, [1 3]), "SCB", sum (sum (a), 3) / 8);
%! assert_labelled (max (x, [], "all"), "SCB", 24);
%! [y, k] = min (-x, [], 2);
%! assert ({dims(y), k}, {"SCB", 3 * ones(2, 1, 4)});
%! assert_labelled (reshape (x, [], 4), "", reshape (a, [], 4));
%! assert_labelled (squeeze (x(1,:,:)), "CB", squeeze (a(1,:,:)));
%! assert_labelled (permute (dlarray (a, "SSC"), [2 1 3]), "SSC", permute (a, [2 1 3]));
%! assert_labelled ([x, a; a, x], "SCB", [a, a; a, a]);
%! assert_labelled (cat (4, x, x), "SCBU", cat (4, a, a));
%! assert_labelled (zeros (2, "like", single (x)), "", zeros (2, "single"));
%! assert_labelled (cast (x, "like", single (1)), "SCB", single (a));
%!error <formats SCB and SSB differ> cat (1, x, dlarray (a, "SSB"))

%!test
%! assert_labelled (x(end,2:end,1), "SCB", a(end,2:end,1));
%! assert_labelled (x(:,end), "", a(:,end));
%! assert_labelled (x(x > 20), "", a(a > 20));
%! assert (a(x > 22), [23; 24]);
%! [s.y, b] = deal (x, a);
%! s.y(1,:,2) = dlarray ([7 8 9]);
%! s.y(:,1,:) = [];
%! b(1,:,2) = [7 8 9];
%! assert_labelled (s.y, "SCB", b(:,2:end,:));
%! assert_labelled (x, "SCB", a);
%! fresh(2) = x(3);
%! assert_labelled (fresh, "", [0 3]);
%!error <out of bound> x(25)
%!error <only parentheses> x.data

%!testif ; fusion_is_on ()
%! file = tempname ();
%! remove = onCleanup (@() unlink (file));
%! save ("-binary", file, "x");
%! code = sprintf ("load ('%s'); y = relu (x) + 1; clear -x y; disp ([dims(-y), num2str(sum (y(:)))])", file);
%! assert (! isempty (strfind (in_new_octave (code), "SCB324")));

%!test
%! ## Other functions of these names still serve other arrays.
%! for name = {"softmax", "sigmoid", "relu", "mse", "crossentropy"}
%!   assert (! startsWith (which (name{1}), fileparts (which ("__cpgpu__"))));
%! endfor

%!test
%! files = glob ("inst/@dlarray/*.m");
%! assert (numel (files) > 15);
%! for file = files'
%!   text = get_help_text (file{1}(numel ("inst/") + 1:end - 2));
%!   example = regexp (text, 'Example:\n((?:  [^\n]*\n)+)', "tokens", "once"){1};
%!   run_alone (example);
%! endfor

%!function [y, slopes, by_x] = rosenbrock (p, x, name)
%!  assert (name, "kept");
%!  y = 100 * (p.c{1} - p.s(2).v ^ 2) ^ 2 + (1 - p.s(2).v) ^ 2 + sum (x .^ 2, "all");
%!  [slopes, by_x] = dlgradient (y, p, x);
%!endfunction

%!test
%! p = struct ("c", {{dlarray(2)}}, "s", struct ("v", {dlarray([1 1]), dlarray(-1)}));
%! [y, slopes, by_x] = dlfeval (@rosenbrock, p, x, "kept");
%! assert (extractdata ([y, slopes.c{1}, slopes.s.v]), [5004, 200, 0, 0, 396]);
%! assert_labelled (by_x, "SCB", 2 * a);

%!function [first, second, again] = derivatives (x, varargin)
%!  y = sum (x .^ 3);
%!  first = dlgradient (y, x, varargin{:});
%!  second = dlgradient (sum (first .* x), x, RetainData=true);
%!  again = dlgradient (y, x, EnableHigherDerivatives=true);
%!  again = dlgradient (sum (again), x);
%!endfunction

%!test
%! [first, second, again] = dlfeval (@derivatives, dlarray ([1 2]), "EnableHigherDerivatives", true);
%! assert (extractdata ([first; second; again]), [3 12; 9 36; 6 12]);
%! [~, second] = dlfeval (@derivatives, dlarray ([1 2]), "RetainData", true);
%! assert (extractdata (second), [3 12]);
%! assert (extractdata (dlfeval (@(x) dlgradient (x * extractdata (x), x), dlarray (3))), 3);
%! assert (extractdata (dlfeval (@(x) dlgradient (gather (gpuArray (x) ^ 2), x), dlarray (3))), 6);
%!assert (cpgpu.grad (@(w) extractdata (sum (relu (dlarray (w)) .^ 2))) ([-1 2]), [0 4])
%!error <dlgradient: the value must be real> dlfeval (@(x) dlgradient (x(1) * i, x), x)
%!error <must be a scalar> dlfeval (@(x) dlgradient (x, x), x)
%!error <function that dlfeval runs> dlgradient (x(1), x)
%!error <value must be a dlarray computed> dlfeval (@(x) dlgradient (dlarray (1), x), x)
%!error <must be a traced dlarray> dlfeval (@(y) dlgradient (y, x), dlarray (1))
%!error <no option "Higher"> dlfeval (@(x) dlgradient (x(1), x, "Higher", true), x)

%!function [loss, slope] = through_host_zeros (x)
%!  terms = zeros (1, 3);
%!  terms(2) = x(1) ^ 2;
%!  loss = sum (terms);
%!  slope = dlgradient (loss, x);
%!endfunction

%!assert (extractdata (nthargout (2, @dlfeval, @through_host_zeros, dlarray ([3 2]))), [6 0])
%!test
%! losses = zeros (1, 2);
%! losses(2) = dlarray (5, "CB");
%! assert (extractdata (losses), [0 5]);
%!error <no conversion for assignment of 'class' to indexed 'matrix'>
%! warning ("off", "Octave:legacy-function", "local");
%! x = zeros (1, 2);
%! x(2) = inline ("x");
