## assert_gradient (F, {X1, X2, ...})
## assert_gradient (F, {X1, X2, ...}, NAME, VALUE, ...)
##
## Compare the gradient of F by each floating argument with central differences.
## The arguments are host arrays, real or complex, and F gives one array of any size.
## Its elements get random weights, and each argument moves in a random direction.
##
##   "order"      2 also checks the gradient of the gradient, if fusion is on
##   "tolerance"  relative to the size of the terms; 1e-6
##   "step"       1e-6
##   "wrap"       moves an argument to the device; @gpuarray

function assert_gradient (f, args, varargin)
  options = struct ("order", 1, "tolerance", 1e-6, "step", 1e-6, "wrap", @gpuarray);
  for k = 1:2:numel (varargin)
    assert (isfield (options, varargin{k}), "assert_gradient: no such option");
    options.(varargin{k}) = varargin{k+1};
  endfor
  check (f, args, options, func2str (f));
endfunction

function check (f, args, options, name)
  which = find (cellfun (@isfloat, args));
  call = @(x) f (placed (args, which, x){:});
  move = @(x) cellfun (options.wrap, x, "UniformOutput", false);
  given = args(which);
  [y, back] = cpgpu.vjp (call, move (given));
  y = gather (y);
  assert (y, gather (call (move (given))), 1e-12 * max ([1; abs(y(isfinite (y)))(:)]));
  weights = scattered (y, 1);
  gradients = back (weights);
  for k = 1:numel (which)
    g = gather (gradients{k});
    assert (size (g), size (given{k}));
    assert (isreal (g) || iscomplex (given{k}), "%s: a real argument has a complex gradient", name);
    direction = scattered (given{k}, 10 * k + 1);
    if (issparse (given{k}))
      direction = direction .* (given{k} != 0);
    endif
    at = @(step) gather (call (move (placed (given, k, {given{k} + step * direction}))));
    changes = real (conj (weights) .* (at (options.step) - at (-options.step))) / 2 / options.step;
    terms = real (conj (g) .* direction);
    [found, expected] = deal (full (sum (terms(:))), full (sum (changes(:))));
    scale = full (sum (abs (changes(:))) + 1e-3 * (1 + sum (abs (y(:)))));
    assert (abs (found - expected) <= options.tolerance * scale,
            "%s: by argument %d, the gradient gives %.10g and differences give %.10g", name,
            which(k), found, expected);
  endfor
  if (options.order > 1 && fusion_is_on ())
    options.order -= 1;
    for k = 1:numel (which)
      check (@(varargin) gradient_by (call, varargin, weights, k), given, options,
             sprintf ("gradient %d of %s", which(k), name));
    endfor
  endif
endfunction

function g = gradient_by (call, x, weights, k)
  [~, back] = cpgpu.vjp (call, x);
  g = back (weights){k};
endfunction

function args = placed (args, which, x)
  args(which) = x;
endfunction

## Fixed numbers with no pattern, which leave the generators alone.
function r = scattered (model, seed)
  k = reshape (1:numel (model), size (model));
  r = sin (k .^ 2 * 1.7 + k * seed + seed);
  if (iscomplex (model))
    r = complex (r, cos (k .^ 2 * 0.9 + 2 * k * seed));
  endif
endfunction
