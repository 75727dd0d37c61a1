## Beside gpuarrays, a large array of one value has no elements until a side needs them. It is a host
## array to all code, and work that involves no device value stays on the host.

%!shared g, n
%! n = 400;
%! g = gpuarray (magic (n));

## The same code with no device value alive.
%!function [got, want, counts] = both (code)
%!  code = ["n = 400; " code];
%!  [counts, got] = counted (@evaluated, code);
%!  file = tempname ();
%!  in_new_octave (sprintf ("try, %s; catch, r = lasterr (); end; save ('-binary', '%s', 'r')", code, file));
%!  want = load (file).r;
%!  delete (file);
%!endfunction
%!function r = evaluated (code)
%!  eval ([code ";"], "r = lasterr ();");
%!endfunction

%!testif ; fusion_is_on ()
%! made = "r = {zeros(n), ones(n, n, 1), zeros([n 2 n], 'single'), true(n), NaN(n, n), NA(n), Inf(n^2, 1), ones(n, 'int8'), zeros(n, -n), zeros(n, n, 'like', 2i), false([n; n])}";
%! used = ["z = zeros (n); u = ones (n); y = z; y(2) = 7; w = z; w += magic (n); v = u; v++;" ...
%!         "x = magic (n) / 7; c = x; c(:) = u; d = z; d(:,2) = []; e = u; e(n + 1, 1) = 1i;" ...
%!         "r = {z, y, sin(w / 3), v, c, d, e, u(2:3, :), sum(exp (x .* u)), x * u, [z; u], -u', mean(u), " ...
%!         "     reshape(u, [], 2), sparse(z), nnz(u), class(z), typeinfo(y), sizeof(z), isgpuarray(z), " ...
%!         "     cellfun(@numel, {z}), isequal(z, u), fliplr(u), num2cell(u(1:2)), gather(u), matrix_type(u)}"];
%! folded = ["z = zeros (n); u = ones (n); k = [1 -2; 3 4; 5 6]; w = u; w *= 3; w -= u;" ...
%!           "r = {-65 * u, u / 3 + z, z ./ z, u > 0, (-u) .^ 0.5, 2 .^ u, 2 \\ u, int8(100) * u * 2, u * 1i, w," ...
%!           "     single(u / 3), uint8(300 * u), logical(u), u + ones(n, 1), u * 'a', conv2(z, k), conv2(u, k)," ...
%!           "     conv2(z, k, 'same'), convn(single (z), k, 'valid'), conv2(z, [1 Inf]), 1 ./ conv2(-1 * z, -k, 'same')," ...
%!           "     conv2(z, [1 2], [3 4]), conv2(zeros (n ^ 2, 1), k, 'valid'), conv2(z, int8 (k))}"];
%! for code = {made, used, folded, "r = logical (NaN (n))", "r = conv2 (zeros (n), 1, 'what')", "r = zeros (n, n, 'what')", "r = zeros (n, n + 0.5)", "r = ones (n)(0)", "r = ones (n) * ones (n + 1)"}
%!   [got, want, counts] = both (code{1});
%!   assert (got, want);
%!   assert (cellfun (@class, [{}, got], "uniformoutput", false), cellfun (@class, [{}, want], "uniformoutput", false));
%!   assert ([counts.launches, counts.bytes_uploaded, counts.fallbacks], [0 0 0]);
%! endfor

%!test  # with device values
%! h = magic (n);
%! [t, want] = deal (zeros (n), h - h);
%! kept = t;
%! [t(2:end,:), want(2:end,:)] = deal (g(1:end-1,:), h(1:end-1,:));
%! masked = ones (n);
%! masked(g > 7) = 2;
%! [counts, got] = counted (@() gather (g .* ones (n) + t + max (zeros (n, "single"), g) + masked));
%! assert (got, h + want + single (h) + 1 + (h > 7));
%! assert ({counts.bytes_uploaded, isgpuarray(t), nnz(kept)}, {0, false, 0});

%!test  # what is again one value is as blank
%! made = @() conv2 (single (0 * ones (n)), ones (3), "same") + 2 * ones (n) / 4;
%! [counts, got] = counted (@() gather (made () + g));
%! assert ({got, counts.bytes_uploaded}, {single(magic (n)) + 0.5, 0});

%!test  # what the user moves is stored at once, and shares nothing
%! z = zeros (n);
%! before = cpgpu.stats ().bytes_in_use;
%! moved = gpuarray (z);
%! assert (cpgpu.stats ().bytes_in_use - before, sizeof (z));
%! moved(1) = 1;
%! assert ({nnz(z), gather(nnz (moved))}, {0, 1});

%!test  # under cpgpu.auto it is a resident array like any other
%! z = ones (n);
%! [counts, r] = automatically (2048, @counted, @() gather (sum ((z + z(:,1))(:))));
%! assert ({r, counts.launches > 0}, {2 * n ^ 2, true});
