## assert_random_programs (SEEDS, LENGTH)
##
## For each seed, draw LENGTH statements that share, slice, rearrange and
## overwrite three arrays, and fail unless the device ends with the host's values.
## Nothing is read before the end, so pending work meets writes in place.
##
## Example:
##   assert_random_programs (1:10, 8)

function assert_random_programs (seeds, len)
  mode = cpgpu.fallback ();
  state = rand ("state");
  restore = {onCleanup(@() cpgpu.fallback (mode)), onCleanup(@() rand ("state", state))};
  cpgpu.fallback ("error");
  for seed = seeds
    rand ("state", seed);
    program = strjoin (arrayfun (@(~) draw_statement (), 1:len, "UniformOutput", false), ";\n");
    start = num2cell (ceil (9 * rand (6, 6, 3)), [1, 2]);
    want = run_program (program, start{:});
    got = run_program (program, cellfun (@gpuarray, start, "UniformOutput", false){:});
    for k = randperm (3)
      if (! isequal (gather (got{k}), want{k}))
        error ("seed %d: %s differs after\n%s", seed, "abc"(k), program);
      endif
    endfor
  endfor
endfunction

function arrays = run_program (program, a, b, c)
  v = a(:,1);
  p = 1 + mod (b(1,:), 6);
  eval ([program ";"]);
  arrays = {a, b, c};
endfunction

## X, Y and Z stand for arrays, which may be the same one, and I and J for places.
function text = draw_statement ()
  statements = {"X = Y", "X = Y + Z", "X += 1", "X -= Y", "X = Y.'", "X(:) = Y", "X(I) = Y(J)", ...
                "X(I,J) += 1", "X(:,I) = Y(:,J)", "X(I,:) = 2 * Y(:,J)", "X(:,I) = v", ...
                "v = X(:,I)", "v = sum (X, 2)", "v(I) = X(J)", "X = Y - v", "X(X > 4) = I", ...
                "X(Y > 4) = Z(Y > 4)", "X(v > 4,:) = J", "X([I J],:) = Y([J I],:)", ...
                "X(:,[I 1 J]) = Y(:,1:3)", "X(2:end,:) = Y(1:end-1,:)", "X(end:-1:1) = Y", ...
                "X(I:I+9) = Y(J:J+9)", "X(1:2:5,2:3) = Y(4:6,[I J])", "X = Y(p,:)", ...
                "X(p,I) = v", "X(p) = Y(p + 6)", "X(p(I),J) = 0", "p = 1 + (X(I,:) == Y(J,:))", ...
                "p(I) = J", "[~, p] = max (real (X))", "X = circshift (Y, [I J])", ...
                "X = flipud (Y)", "X = rot90 (Y)", "X = tril (Y) + triu (Z, 1)", ...
                "X = full (diag (v))", ...
                "v = diag (X)", "X = repmat (Y(1:2,1:3), 3, 2)", "X = repelem (Y(1:3,1:2), 2, 3)", ...
                "X = [Y(:,1:2), Z(:,3:6)]", "X = [v, v, Y(:,I), v, Z(:,J), v]", ...
                "X(I,:) = []; X(end+1,:) = v", "X(8,8) = 1; X = X(3:8,3:8)", ...
                "X = reshape (permute (reshape (Y, 2, 3, 6), [2 3 1]), 6, 6)", ...
                "X = reshape (X, 4, 9); X(I) = 0; X = reshape (X, 6, 6)", "X(I) = 1i", ...
                "X(:,I) = sqrt ((real (v) > 4) * 8 - 4)", "X = real (Y)", "X(I) = sum (Y(:))", ...
                "X = zeros (6, 'like', Y)", "X = ones (6, 'like', Y); X(I,J) = 5", "gather (X)", ...
                "gather (X(I) + v(J))"};
  pick = @(choices) choices(ceil (rand () * numel (choices)));
  text = pick (statements){1};
  for name = "XYZIJ"
    text(text == name) = pick (merge (name >= "X", "abc", "123456"));
  endfor
endfunction
