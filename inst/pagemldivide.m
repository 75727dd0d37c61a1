## X = pagemldivide (A, B)
##
## Solve a system for each page: X(:,:,k) = A(:,:,k) \ B(:,:,k).
##
## A and B are floating-point or logical arrays, on the host or the device.
## Their dimensions past the second broadcast.  The device solves square pages
## together.  Pages that are singular or not square are solved one at a time,
## with the results and warnings of the operator.
##
## Example:
##
##   a = gpuarray (rand (4, 4, 1000));
##   x = pagemldivide (a, ones (4, 1));   # 4x1x1000
##
## See also: mldivide, pageinv, pagemtimes.

function x = pagemldivide (a, b)
  if (nargin != 2)
    error ("Octave:invalid-fun-call", "pagemldivide: takes two arguments");
  endif
  check_pages ("pagemldivide", a);
  check_pages ("pagemldivide", b);
  pages = broadcast_pages ("pagemldivide", a, b);

  if (rows (a) == 1 && columns (a) == 1)
    x = a .\ b;
  elseif (rows (a) != rows (b))
    error ("Octave:nonconformant-args",
           "pagemldivide: pages of %dx%d cannot divide pages of %dx%d",
           size (a, 1:2), size (b, 1:2));
  elseif (ndims (a) == 2)
    x = reshape (a \ b(:, :), [columns(a), columns(b), pages]);
  elseif ((isgpuarray (a) || isgpuarray (b)) && rows (a) == columns (a)
          && ! isempty (a) && ! isempty (b))
    [x, conditions] = __cpgpu__ ("solve_pages", a, b);
    doubtful = doubtful_pages (conditions);
    if (! isempty (doubtful))
      a_numbers = page_numbers (a, pages);
      b_numbers = page_numbers (b, pages);
      for k = doubtful
        x(:, :, k) = a(:, :, a_numbers(k)) \ b(:, :, b_numbers(k));
      endfor
    endif
  else
    x = each_page ("pagemldivide", @mldivide, a, b);
  endif
endfunction
