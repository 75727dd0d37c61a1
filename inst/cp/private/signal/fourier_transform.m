## Y = fourier_transform (NAME, A, OPTIONS, IS_SCIPYS)
##
## The transform cp.fft.NAME, or cupyx.scipy.fft.NAME.

function y = fourier_transform (name, a, options, is_scipys = false)
  caller = [merge(is_scipys, "cupyx.scipy.fft.", "fft."), name];
  a = cp.asarray (a);
  inverse = name(1) == "i";
  hermitian = any (name == "h");
  to_real = strncmp (name, "ir", 2) || name(1) == "h";
  from_real = name(1) == "r" || strncmp (name, "ih", 2);
  [lengths, axes, norm] = read_options (caller, options, is_scipys);
  divided = norm_power (caller, norm, inverse);
  [lengths, axes] = transform_axes (caller, a.shape, lengths, axes, name(end) != "t", to_real);
  if (from_real && iscomplex (a))
    error ("%s: the array must be real", full_name_of (caller));
  elseif (isempty (axes))
    if (to_real || from_real)
      error ("%s: needs at least one axis", full_name_of (caller));
    endif
    y = a;
    return;
  elseif (! isfloat (a))
    a = cp.astype (a, "float64");
  endif

  x = __cpgpu_plain__ (a);
  ## A Hermitian transform is the conjugate of the real one that goes the other way.
  backward = inverse != hermitian;
  if (from_real)
    x = __cpgpu__ ("real_fft", cut_or_padded (x, axes(end), lengths(end)), axes(end));
    x = complex_transform (x, axes(end-1:-1:1), lengths(end-1:-1:1), "fft_between");
    if (hermitian)
      x = conj (x);
    endif
  elseif (to_real)
    if (hermitian)
      x = conj (x);
    endif
    x = complex_transform (x, axes(1:end-1), lengths(1:end-1), "ifft_between");
    x = __cpgpu__ ("real_ifft", x, axes(end), lengths(end));
  else
    x = complex_transform (x, axes(end:-1:1), lengths(end:-1:1),
                           merge (inverse, "ifft_between", "fft_between"));
  endif

  power = backward - divided;
  if (power > 0)
    x *= prod (lengths) ^ power;
  elseif (power < 0)
    x /= prod (lengths) ^ -power;
  endif
  if (! to_real)
    dtype = cp.result_type (a, "complex64");
  elseif (numel (axes) > 1 || is_scipys)
    dtype = cp.result_type (a.real, "float32");
  else
    dtype = a.real.dtype;
  endif
  y = __cpgpu_numpy__ (x, size (x, 1:a.ndim), dtype);
endfunction

function [lengths, axes, norm] = read_options (caller, options, is_scipys)
  keywords = {"n", [], "axis", -1; "s", [], "axes", [-2, -1]; "s", [], "axes", []};
  keywords = keywords(caller(end) == "t2n", :);
  if (! is_scipys)
    [lengths, axes, norm] = read_keywords (caller, options, keywords{:}, "norm", "backward");
    return;
  endif
  [lengths, axes, norm, ~, ~, plan] = read_keywords (caller, options, keywords{:},
                                                     "norm", "backward", "overwrite_x", false,
                                                     "workers", [], "plan", []);
  if (! is_none (plan))
    error ('%s: takes no "plan"; plans are made and kept for you', caller);
  endif
endfunction

## Neighbouring axes are transformed in one call.
function x = complex_transform (x, axes, lengths, command)
  if (isempty (axes))
    return;
  elseif (all (diff (sort (axes)) == 1))
    x = __cpgpu__ (command, cut_or_padded (x, axes, lengths), min (axes), max (axes));
  else
    for k = 1:numel (axes)
      x = complex_transform (x, axes(k), lengths(k), command);
    endfor
  endif
endfunction
