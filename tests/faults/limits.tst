## Each stated limit is reached, and one past it is refused.

%!test
%! x = gpuarray (ones ([ones(1, 31), 2]));
%! assert (gather (sum (x, 32)), 2);
%! fail ("gpuarray (ones ([ones(1, 32), 2]))", "gpuarray: .*at most 32 dimensions");

%!test
%! a = cp.arange (2);
%! assert (a(repmat ("None, ", 1, 31)).ndim, 32);
%! fail ("a(repmat ('None, ', 1, 32))", "more than 32 axes");
%! fail ("a(repmat ('0, ', 1, 65))", "at most 64 entries");
%! assert (a([blanks(2046), "1"]).item (), int64 (1));
%! fail ("a([blanks(2047), '1'])", "under 2048 characters");
%! fail ("a([repmat('(', 1, 2000), '0'])", "cannot read the subscript .* at character 1:");

%!test
%! fail ("zeros (2^40, 2^40, 'gpuArray')", "too large");
%! fail ("repmat (gpuarray (1:2), 2^40, 2^40)", "too large");
%! fail ("cp.zeros ([2^40, 2^40])", "too large");
