## C = spectral_convolution (CALLER, A, V, OPTIONS, IN_BLOCKS)
##
## cupyx.scipy.signal.fftconvolve, or IN_BLOCKS oaconvolve.

function c = spectral_convolution (caller, a, v, options, in_blocks)
  [mode, axes] = read_keywords (caller, options, "mode", "full", "axes", []);
  [a, v] = convolved_operands (caller, a, v, mode);
  if (a.ndim == 0)
    c = a .* v;
    return;
  elseif (a.size == 0 || v.size == 0)
    c = cp.asarray (zeros (1, 0));
    return;
  endif
  along = true (1, a.ndim);
  if (! is_none (axes))
    if (isempty (axes))
      error ('%s: "axes" must not be empty', caller);
    endif
    along(:) = false;
    along(__cpgpu_axes__ (caller, axes, a.ndim) + 1) = true;
  endif
  ## An axis of one element is broadcast.
  [first, second] = deal (a.shape, v.shape);
  is_long = first > 1 & second > 1;
  along &= is_long;
  if (any (is_long & ! along & first != second))
    error ("%s: the shapes %s and %s differ along an axis that is not convolved", caller,
           mat2str (first), mat2str (second));
  elseif (is_second_larger (caller, mode, first(along), second(along))
          || (mode(1) == "f" && v.size > a.size))
    [a, v, first, second] = deal (v, a, second, first);
  endif

  dtype = cp.result_type (transformed_dtype (a.dtype), transformed_dtype (v.dtype));
  if (in_blocks && any (along) && all (along | second == 1) && v.size < a.size)
    c = summed_convolution (a, v, mode, dtype);
    return;
  endif
  whole = merge (along, first + second - 1, max (first, second));
  shape = {whole, first, merge(along, first - second + 1, whole)}{mode(1) == "fsv"};
  skipped = floor ((whole - shape) / 2);
  if (any (along))
    ## What wraps round may spoil the part that is skipped.
    least = max (whole - skipped, max (first, second));
    x = circular (in_precision_of (dtype, __cpgpu_plain__ (a)),
                  in_precision_of (dtype, __cpgpu_plain__ (v)), along, least, dtype(1) == "f");
  else
    c = a .* v;
    [x, dtype] = deal (__cpgpu_plain__ (c), c.dtype);
  endif
  kept = cell (size (shape));
  for k = 1:numel (shape)
    kept{k} = skipped(k) + 1:skipped(k) + shape(k);
  endfor
  c = __cpgpu_numpy__ (x(kept{:}), shape, dtype);
endfunction

## The axes ALONG which it goes are put first, where transforms are quickest.
function x = circular (x, y, along, least, is_real)
  order = [find(along), find(! along), numel(along) + 1];
  points = least(along);
  count = numel (points);
  for k = 1:count
    points(k) = 2 * smooth_length (ceil (points(k) / 2), [3 5]);
  endfor
  x = cut_or_padded (permute (x, order), 1:count, points);
  y = cut_or_padded (permute (y, order), 1:count, points);
  if (is_real)
    x = __cpgpu__ ("spectral_product", __cpgpu__ ("real_fft", x, [1, count]),
                   __cpgpu__ ("real_fft", y, [1, count]));
    x = __cpgpu__ ("real_ifft", x, [1, count], points(1));
  else
    x = __cpgpu__ ("spectral_product", __cpgpu__ ("fft_between", x, 1, count),
                   __cpgpu__ ("fft_between", y, 1, count));
    x = __cpgpu__ ("ifft_between", x, 1, count);
  endif
  order(order) = 1:numel (order);
  x = permute (x, order);
endfunction
