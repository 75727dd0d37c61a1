function time_operations (pattern)
  ## Time single operations, as operations.py does: name, first run (ms), median (ms), checksum.
  big = 16384;
  cases = {"add", @() pair (big), @plus;
           "sum_all", @() pair (big), @(a, b) sum (a(:));
           "sum_columns", @() pair (big), @(a, b) sum (a);
           "sum_rows", @() pair (big), @(a, b) sum (a, 2);
           "transpose", @() pair (big), @(a, b) -a.';
           "permute", @() {scattered([512 1024 512], 1)}, @(a) -permute (a, [3 1 2]);
           "cumsum_columns", @() pair (big), @(a, b) cumsum (a);
           "cumsum_rows", @() pair (big), @(a, b) cumsum (a, 2);
           "small_operators", @() {scattered(1000, 1)}, @(x) add_repeatedly (x, 10000);
           "small_sums", @() {scattered(1000, 1)}, @(x) read_sums (x, 2000);
           "upload", @() {gather(scattered ([8192 8192], 1))}, @gpuarray;
           "download", @() pair (8192), @(a, b) gather (a);
           "product", @() pair (8192), @mtimes;
           "fft2", @() {complex(pair (8192){:})}, @fft2;
           "eig", @() {symmetric(scattered ([4096 4096], 1))}, @eig;
           "svd", @() pair (2048), @(a, b) svd (a);
           "solve", @() {scattered([8192 8192], 1) + 90 * eye(8192, "gpuArray"), scattered(8192, 2)}, @mldivide;
           "randn", @() {}, @() randn (8192, "gpuArray");
           "sparse_product", @() {banded(2^23), scattered(2^23, 1)}, @mtimes;
           "steps_1x", @() {scattered(1e6, 1)}, @(x) add_repeatedly (x, 2000);
           "steps_10x", @() {scattered(1e6, 1)}, @(x) add_repeatedly (x, 20000);
           "elements_1x", @() {scattered(2e7, 1)}, @(x) add_repeatedly (x, 200);
           "elements_10x", @() {scattered(2e8, 1)}, @(x) add_repeatedly (x, 200)};
  for power = [5, 8]
    n = 10 ^ power;
    values = @() {scattered(n, 1)};
    sized = {"sort", values, @sort;
             "mask", values, @(x) x(x > 0.5);
             "gather", @() picks (n, n), @(x, i) x(i);
             "scatter", @() {scattered(n, 1), 1 + mod(7919 * gpuarray (0:n-1)', n)}, @scatter_into;
             "accumarray", @() picks (n, 1000), @(x, i) accumarray (i, x, [1000 1]);
             "conv2", @() {scattered([n 1] ./ [10^fix(power / 2), 10^-fix(power / 2)], 1), scattered([5 5], 2)}, ...
             @(a, k) conv2 (a, k, "same");
             "median", values, @median};
    sized(:,1) = strcat (sized(:,1), sprintf ("_1e%d", power));
    cases = [cases; sized];
  endfor
  for k = find (! cellfun ("isempty", regexp (cases(:,1), pattern, "once")))'
    try
      measure (cases{k,:});
    catch problem
      printf ("%s\tfailed: %s\n", cases{k,1}, problem.message);
    end_try_catch
  endfor
endfunction

function measure (name, setup, work)
  inputs = cellfun (@stored, setup (), "UniformOutput", false);
  device = gpuDevice ();
  reset (gpuDevice ());
  ms = [];
  while (numel (ms) < 4 || (sum (ms(2:end)) < 150 && numel (ms) < 300))
    result = [];
    wait (device);
    start = tic ();
    result = work (inputs{:});
    wait (device);
    ms(end+1) = 1e3 * toc (start);
  endwhile
  printf ("%s\t%.4f\t%.4f\t%.9g\n%s.peak\t%d\n", name, ms(1), median (ms(2:end)),
          gather (sum (abs (result(:)))), name, cpgpu.stats ().peak_bytes);
  fflush (stdout);
endfunction

function x = stored (x)
  ## An array that could be recomputed is stored once it has been read twice.
  if (isa (x, "gpuarray") && ! issparse (x))
    for k = 1:2
      gather (nnz (x));
    endfor
  endif
endfunction

function inputs = pair (n)
  inputs = {scattered([n n], 1), scattered([n n], 2)};
endfunction

function inputs = picks (n, most)
  inputs = {scattered(n, 1), 1 + floor(most * scattered (n, 2))};
endfunction

function a = symmetric (a)
  a += a';
endfunction

function A = banded (n)
  i = gpuarray (0:n-1)' + zeros (1, 8);
  A = sparse (1 + i, 1 + mod (i + [0 1 2 3 500 501 9000 9001], n), scattered ([n 8], 2), n, n);
endfunction

function y = add_repeatedly (x, count)
  y = x;
  for k = 1:count
    y = y + x;
  endfor
endfunction

function total = read_sums (x, count)
  total = 0;
  for k = 1:count
    total += gather (sum (x));
  endfor
endfunction

function y = scatter_into (x, i)
  y = zeros (size (x), "like", x);
  y(i) = x;
endfunction
