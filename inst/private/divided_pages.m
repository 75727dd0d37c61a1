## A \ B for each page.

function x = divided_pages (caller, a, b)
  on_device = isgpuarray (a) || isgpuarray (b);
  if (on_device && ndims (a) > 2)
    [x, conditions, doubtful] = __cpgpu__ ("solve_pages", a, b);
    if (! doubtful)
      return;
    endif
  endif
  check_pages (caller, a);
  check_pages (caller, b);
  pages = broadcast_pages (caller, a, b);

  if (rows (a) == 1 && columns (a) == 1)
    x = a .\ b;
  elseif (rows (a) != rows (b))
    error ("Octave:nonconformant-args", "%s: pages of %dx%d cannot divide pages of %dx%d",
           caller, size (a, 1:2), size (b, 1:2));
  elseif (ndims (a) == 2)
    x = reshape (a \ b(:, :), [columns(a), columns(b), pages]);
  elseif (! on_device || isempty (a) || isempty (b))
    x = each_page (caller, @mldivide, a, b);
  else
    if (rows (a) != columns (a))
      [x, conditions] = least_squares (gpuarray (a), b);
    endif
    k = doubtful_pages (conditions);
    if (! isempty (k))
      x(:, :, k) = each_factored (caller, @mldivide, a(:, :, page_numbers (a, pages)(k)),
                                  b(:, :, page_numbers (b, pages)(k)));
    endif
  endif
endfunction

## The operator judges rank in the 2-norm, so the conditions leave a margin.
function [x, conditions] = least_squares (a, b)
  if (rows (a) > columns (a))
    [q, r] = __cpgpu__ ("page_qr", a, true);
    [x, conditions] = __cpgpu__ ("solve_pages", r, pagemtimes (q, "ctranspose", b, "none"));
  else
    [q, r] = __cpgpu__ ("page_qr", pagectranspose (a), true);
    [x, conditions] = __cpgpu__ ("solve_pages", pagectranspose (r), b);
    x = pagemtimes (q, x);
  endif
  conditions /= max (8, 2 * rows (r));
endfunction
