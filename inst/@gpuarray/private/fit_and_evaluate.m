## What spline and pchip share.  FIT makes the piecewise polynomial from device
## arrays, or gives [] to leave the call to the host.

function result = fit_and_evaluate (name, fit, args)
  result = [];
  if (any (numel (args) == [2, 3]))
    [x, y] = args{1:2};
    if (! isgpuarray (x) && ! isgpuarray (y))
      result = feval (name, x, y);
    elseif (numel (x) > 1 && isreal (x) && ! isinteger (x) && ! isempty (y)
            && isgpuarray (x = on_device (x)) && isgpuarray (y = on_device (y)))
      result = fit (x, y);
    endif
  endif
  if (isempty (result))
    result = __cpgpu_fallback__ (name, args{:});
  elseif (numel (args) == 3)
    result = ppval (result, on_device (args{3}));
  endif
endfunction
