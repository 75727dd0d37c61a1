## A = accumarray (SUBS, VALS, SZ, FUNC, FILLVAL, ISSPARSE)
##
## Combine the values that have the same subscripts, as Octave's accumarray does.
## Every run gives the same bits.  On the device FUNC is one of sum, prod, min,
## max, mean, median, var, std, sumsq, any, all, nnz, numel and length, written
## as @mean or @(x) mean (x).  Any other function, and the min, max or median
## of complex values, are host fallbacks.
##
## Example:
##   accumarray (gpuarray ([1; 3; 1]), [10; 20; 30], [], @mean)

function a = accumarray (varargin)
  done = false;
  if (nargin >= 2 && nargin <= 6)
    [a, done] = by_command (varargin{:});
  endif
  if (done)
    return;
  endif
  [job, valid] = read_arguments (varargin{:});
  if (! valid)
    a = __cpgpu_fallback__ ("accumarray", varargin{:});
    return;
  elseif (job.is_sparse)
    a = sparse_statistic (job);
    return;
  elseif (isempty (job.groups))
    a = gpuarray (accumarray (zeros (0, job.rank), gather (job.vals), job.sz, job.func, job.fill));
    return;
  endif

  [a, sizes] = group_statistic (job.name, job.groups, prod (job.sz), job.vals, 1);
  if (! strcmp (job.name, "sum") || job.fill != 0)
    ## Octave's class, and what it puts in an empty cell, depend on all of these.
    sample = @(value) accumarray (2, cast (value, underlyingType (job.vals)), [], job.func,
                                  job.fill)(1);
    empty = sample (0);
    if (any (strcmp (job.name, {"min", "max"})))
      side = merge (strcmp (job.name, "max"), 1, -1);
      empty = otherwise_use (gpuarray (empty), all (side * double (gpuarray (job.vals)) >= 0), sample (-side));
    endif
    a = otherwise_use (a, sizes, empty);
  endif
  a = reshape (a, job.sz);
endfunction

## The ordinary calls.  Reading the arguments in full takes many times as long as a small sum.
function [a, done] = by_command (subs, vals, sz = [], func = [], fill = [], sparse_result = [])
  if (iscell (subs) && numel (subs) > 1)
    given = {subs{1}, vals, sz, subs{2:end}};
  else
    given = {subs, vals, sz};
  endif
  if (nargin < 4)
    [a, done] = __cpgpu__ ("plain_sums", given{:});
    return;
  endif
  a = done = false;
  if (isempty (fill))
    fill = 0;
  endif
  if (! strcmp (typeinfo (fill), "scalar") || isobject (fill) || is_set (sparse_result))
    return;
  elseif (isempty (func))
    name = "sum";
  elseif (is_function_handle (func))
    name = func2str (func);
  else
    return;
  endif
  switch (name)
    case "max"
      [a, done] = __cpgpu__ ("plain_maxima", empty_extremum (1, fill), fill == 0, given{:});
    case "min"
      [a, done] = __cpgpu__ ("plain_minima", empty_extremum (2, fill), fill == 0, given{:});
    case {"sum", "mean", "numel", "length"}
      [a, done] = from_sums (name, given, fill);
  endswitch
endfunction

function yes = is_set (flag)
  yes = ! isempty (flag) && ! (isscalar (flag) && isreal (flag) && flag == 0);
endfunction

## What an empty cell gets from max (1) or min (2), unless FILL is 0 and no value would lose to it.
function value = empty_extremum (which, fill)
  persistent for_zero = [accumarray(2, -1, [], @max)(1), accumarray(2, 1, [], @min)(1)];
  persistent for_one = [accumarray(2, -1, [], @max, 1)(1), accumarray(2, 1, [], @min, 1)(1)];
  if (fill == 0)
    value = for_zero(which);
  else
    value = merge (isnan (for_one(which)) || isnan (fill), NaN, fill);
  endif
endfunction

## Sums that are not read cost nothing, and asking for them checks the arguments.
function [a, done] = from_sums (name, given, fill)
  [a, done] = __cpgpu__ ("plain_sums", given{:});
  if (! done || (fill == 0 && strcmp (name, "sum")))
    return;
  endif
  given(2:3) = {1, size(a)};
  [sizes, done] = __cpgpu__ ("plain_sums", given{:});
  if (strcmp (name, "mean"))
    a ./= max (sizes, 1);
    ## Versions of Octave differ in the class of single means among double fills.
    done = done && (fill == 0 || isa (a, "double"));
  elseif (! strcmp (name, "sum"))
    a = sizes;
  endif
  if (done && fill != 0)
    a = merge (sizes > 0, a, feval (classUnderlying (a), fill));
  endif
endfunction

## Only the cells that are named are made, so the matrix may have any size.
function a = sparse_statistic (job)
  subs = job.subs;
  subs(end+1:2) = {ones(size (subs{1}), "gpuarray")};
  vals = double (gpuarray (job.vals));
  if (! strcmp (job.name, "sum"))
    [cells, ~, groups] = unique ([double(subs{1}), double(subs{2})], "rows");
    vals = group_statistic (job.name, groups(:), rows (cells), vals, 1);
    subs = {cells(:,1), cells(:,2)};
  endif
  if (isempty (job.sz))
    a = sparse (subs{:}, vals);
  else
    a = sparse (subs{merge (job.sz(1) == 1, [2, 1], [1, 2])}, vals, job.sz(1), job.sz(2));
  endif
endfunction

function [job, valid] = read_arguments (subs = {}, vals = {}, sz = [], func = [], fill = [],
                                        sparse_result = [], varargin)
  if (isempty (func))
    func = @sum;
  endif
  if (isempty (fill))
    fill = 0;
  endif
  job = struct ("sz", gather (sz), "func", func, "fill", gather (fill));
  job.name = group_function (func, vals, job.fill);
  subs = subscript_columns (subs);
  job.rank = numel (subs);
  job.is_sparse = is_set (sparse_result);
  valid = (nargin <= 6 && ! isempty (job.name) && job.rank > 0
           && any (numel (vals) == [1, numel(subs{1})]) && length (vals) == numel (vals));
  if (! valid)
    return;
  endif
  job.vals = vals(:);
  job.groups = subs{1};
  if (job.is_sparse)
    job.subs = subs;
    ## Octave repeats a single value only for @sum itself.
    valid = (isscalar (sparse_result) && isreal (sparse_result) && ! isnan (sparse_result)
             && job.rank <= 2 && job.fill == 0 && any (numel (job.sz) == [0, 2])
             && ! isempty (job.groups) && (numel (vals) == numel (job.groups) || func == @sum));
    return;
  elseif (isempty (job.groups))
    return;
  endif

  largest = cellfun (@largest_subscript, subs);
  if (isempty (job.sz))
    job.sz = [largest, ones(1, job.rank == 1)];
  endif
  valid = fits (largest, job.sz);
  if (valid)
    job.sz = double (job.sz(:)');
    for k = 2:job.rank
      job.groups = double (job.groups) + prod (job.sz(1:k-1)) * (double (subs{k}) - 1);
    endfor
  endif
endfunction

## One device column for each dimension; none if SUBS is invalid.
function parts = subscript_columns (subs)
  is_subscript = @(s) isnumeric (s) && isreal (s) && ! issparse (s);
  parts = {};
  if (iscell (subs) && all (cellfun (is_subscript, subs(:)))
      && all (diff (cellfun (@numel, subs(:))) == 0))
    parts = cellfun (@(s) gpuarray (s(:)), subs(:)', "uniformoutput", false);
  elseif (is_subscript (subs) && ismatrix (subs) && isempty (subs))
    parts = repmat ({[]}, 1, max (columns (subs), 1) * (rows (subs) == 0));
  elseif (is_subscript (subs) && ismatrix (subs))
    subs = gpuarray (subs);
    parts = arrayfun (@(k) subs(:,k), 1:columns (subs), "uniformoutput", false);
  endif
endfunction

function tf = fits (largest, sz)
  tf = (isnumeric (sz) && isreal (sz) && isvector (sz) && numel (sz) > 1
        && all (sz == fix (sz) & sz > 0) && prod (double (sz)) < flintmax ());
  if (isscalar (largest))
    tf = tf && largest <= prod (double (sz));
  else
    tf = tf && numel (sz) == numel (largest) && all (largest(:) <= sz(:));
  endif
endfunction
