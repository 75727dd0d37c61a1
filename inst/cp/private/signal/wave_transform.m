## Y = wave_transform (NAME, A, OPTIONS)
##
## The cosine or sine transform cupyx.scipy.fft.NAME.

function y = wave_transform (name, a, options)
  caller = ["cupyx.scipy.fft.", name];
  a = cp.asarray (a);
  inverse = name(1) == "i";
  sine = any (name == "s");
  several = name(end) == "n";
  names = {"n", "axis", -1; "s", "axes", []}(1 + several, :);
  [type, lengths, axes, norm, ~, ~, orthogonal] = ...
    read_keywords (caller, options, "type", 2, names{1}, [], names{2:3}, "norm", "backward",
                   "overwrite_x", false, "workers", [], "orthogonalize", []);
  type = signal_real (caller, '"type"', type, 1);
  if (type > 4)
    error ('%s: "type" must be 1, 2, 3 or 4', caller);
  elseif (inverse)
    type = [1 3 2 4](type);
  endif
  shape = a.shape;
  [lengths, axes] = transform_axes (caller, shape, lengths, axes, several, false);
  power = norm_power (caller, norm, inverse);
  if (isempty (axes))
    y = a;
    return;
  elseif (type == 1 && ! sine && any (lengths < 2))
    error ("%s: type 1 needs at least 2 points", caller);
  endif
  dtype = transformed_dtype (a.dtype);
  ## SciPy does not heed the keyword for a complex array.
  if (is_none (orthogonal) || dtype(1) == "c")
    orthogonal = power == 0.5;
  else
    orthogonal = signal_flag (caller, "orthogonalize", orthogonal);
  endif

  x = cut_or_padded (in_precision_of (dtype, __cpgpu_plain__ (a)), axes, lengths);
  periods = 2 * (lengths + (type == 1) * (2 * sine - 1));
  command = merge (sine, "sine_transform", "cosine_transform");
  for k = 1:numel (axes)
    x = __cpgpu__ (command, x, axes(k), type, orthogonal, periods(k) ^ -power);
  endfor
  shape(axes) = lengths;
  y = __cpgpu_numpy__ (x, shape, dtype);
endfunction
