## assert_random_gradients (SEEDS, LENGTH, N, KIND, ...)
##
## For each seed, draw LENGTH statements that compute on, share, rearrange and
## overwrite three N-by-N arrays, and check the program's gradient against central
## differences.  KIND is "real" or "complex".  The rest is for assert_gradient.

function assert_random_gradients (seeds, len, n, kind, varargin)
  state = rand ("state");
  restore = onCleanup (@() rand ("state", state));
  for seed = seeds
    rand ("state", seed);
    program = strjoin (arrayfun (@(~) statement (n), 1:len, "UniformOutput", false), ";\n");
    start = num2cell (rand (n, n, 3) - 0.5, [1 2])(:)';
    if (strcmp (kind, "complex"))
      start{2} += 1i * (rand (n) - 0.5);
    endif
    try
      assert_gradient (@(varargin) outcome (program, n, varargin{:}), start, varargin{:});
    catch problem
      error ("seed %d: %s\n%s", seed, problem.message, program);
    end_try_catch
  endfor
endfunction

function y = outcome (program, n, a, b, c)
  [picks, pattern] = deal (1 + mod ((1:n) .^ 2, n), sin ((1:n)' * (1:n)) > 0);
  eval ([program ";"]);
  y = a + 2 * b .* c;
endfunction

## X, Y and Z stand for any of the arrays, and I and J for any place.
function text = statement (n)
  forms = {"X = Y", "X = sin (Y) .* Z", "X = tanh (real (Y + Z))", "X = Y ./ (2 + abs (Z) .^ 2)", ...
           "X = exp (-abs (Y) .^ 2) - Z / 2", "X = Y.'", "X = Y' * Z / n", "X = Y * Y' / n", ...
           "X = Y - mean (Z, 1)", "X = Y .* sum (Z, 2) / n", "X = Y * Z(I,J)", "X += Y / 3", ...
           "X = real (sqrt (3 * sign (real (Y(I) + 9)) * (2 * pattern - 1) + sin (real (Y)))) / 2", ...
           "X = abs (log (sin (real (Y)) - 2)) / 4", "X = conj (Y) + imag (Z)", ...
           "X = Y(picks,:)", "X = Y(end:-1:1,gpuarray (picks))", "X = circshift (Y, I, 2)", ...
           "X = merge (pattern, Y, Z)", "X = triu (Y) + diag (diag (Z))", ...
           "X = [Y(:,2:end), Z(:,J)]", "X(I,J) = Y(J,I) * X(I,J)", "X(I,:) = Y(:,J).'", ...
           "X(:,J) .*= Y(:,I)", "X(picks,J) = Y(:,I)", "X(gpuarray (picks),:) = Y", ...
           "X(pattern) = Y(pattern) .^ 2", "X(2:end,:) = X(1:end-1,:) + Y(2:end,:) / 2", ...
           "X(I) = 0.5", ...
           "X(2:end-1,2:end-1) = (Y(1:end-2,2:end-1) + Y(3:end,2:end-1) + X(2:end-1,3:end)) / 3", ...
           "t = zeros (n); t(I,:) = Y(J,:); X = X + t", "t = ones (n); t(:) = Y; X = t .* t", ...
           "for k = 1:4, X(k) = X(k) * Y(k+1); end", "for k = 1:30, X = sin (real (X)) + Y / 9; end", ...
           "if (real (Y(I)) > -50), X = X .* Y; end", "wait (gpuDevice ())"};
  text = forms{randi (numel (forms))};
  for letter = "XYZ"
    text = strrep (text, letter, "abc"(randi (3)));
  endfor
  for letter = "IJ"
    text = strrep (text, letter, num2str (randi (n)));
  endfor
endfunction
