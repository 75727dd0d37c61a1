## assert_sweep (F, AXES, TOLERANCE)
## assert_sweep (F, AXES, TOLERANCE, ENVELOPE)
##
## Call F on the grid of the values in the cell AXES, on the host and on the
## device, with fallbacks forbidden.  Each value must be within TOLERANCE of the
## host's, relative to its own size or to ENVELOPE, which takes the same
## arguments and allows for a function's zeros.  Left out are the points at which
## the host's value is not finite, or is near the ends of the range of its type.
##
## Example:
##   assert_sweep (@besselk, {0:3, logspace(-3, 2)}, 1e-13)

function assert_sweep (f, axes, tolerance, envelope = @(varargin) 0)
  points = cellfun (@(x) x(:), axes, "UniformOutput", false);
  if (numel (axes) > 1)
    [points{:}] = ndgrid (points{:});
  endif
  points = cellfun (@(x) x(:), points, "UniformOutput", false);
  mode = cpgpu.fallback ("error");
  restore = onCleanup (@() cpgpu.fallback (mode));
  want = f (points{:});
  got = gather (f (cellfun (@gpuarray, points, "UniformOutput", false){:}));
  assert ({class(got), size(got)}, {class(want), size(want)});
  scale = max (abs (want), envelope (points{:}));
  least = realmin (class (want)) ^ 0.9;
  judged = isfinite (want) & scale > least & scale < 1 / least;
  assert (nnz (judged) > numel (want) / 4, "assert_sweep: few points are in range");
  k = find (judged & ! (abs (got - want) <= tolerance * scale), 1);
  if (k)
    error ("assert_sweep: %s at %s\n  is %s, expected %s", func2str (f),
           mat2str (cellfun (@(x) x(k), points), 17), mat2str (got(k), 17), mat2str (want(k), 17));
  endif
endfunction
