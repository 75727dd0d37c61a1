## Device memory: what is kept, what is reused, and running out.

%!function allow (bytes)
%!  wait (gpuDevice ());
%!  setenv ("CPGPU_MEMORY_LIMIT", sprintf ("%d", cpgpu.stats ().bytes_in_use + bytes));
%!endfunction

%!function identifier = failure_of (work)
%!  identifier = "";
%!  try
%!    work ();
%!  catch problem
%!    identifier = problem.identifier;
%!    assert (! isempty (strfind (problem.message, "out of device memory")), problem.message);
%!  end_try_catch
%!endfunction

## Running out is an ordinary error, and every variable keeps its value.
%!test
%! restore = onCleanup (@() unsetenv ("CPGPU_MEMORY_LIMIT"));
%! host = mod (1:1e5, 7)';
%! x = gpuarray (host);
%! y = x + 1;
%! allow (1e5);
%! assert (failure_of (@() gpuarray (host)), "Octave:bad-alloc");
%! assert (failure_of (@() gather (x .* y)), "Octave:bad-alloc");
%! assert (gather (sum (x(1:10))), sum (host(1:10)));
%! assert ({gather(x), gather(y)}, {host, host + 1});

## A pending array that does not fit holds up nothing else, and is computed once it does fit.
%!testif ; fusion_is_on ()
%! restore = onCleanup (@() unsetenv ("CPGPU_MEMORY_LIMIT"));
%! x = gpuarray (mod (1:1e5, 7));
%! allow (1e5);
%! large = 2 * x;
%! small = gpuarray ([1, 2]);
%! for k = 1:300
%!   small = small + 1;
%! endfor
%! assert (gather (small), [301, 302]);
%! assert (gather (sum (large)), 2 * sum (gather (x)));
%! assert (failure_of (@() wait (gpuDevice ())), "Octave:bad-alloc");
%! unsetenv ("CPGPU_MEMORY_LIMIT");
%! assert (gather (large), 2 * gather (x));

## An array that nothing else needs is overwritten by its successor.
%!testif ; fusion_is_on ()
%! restore = onCleanup (@() unsetenv ("CPGPU_MEMORY_LIMIT"));
%! x = gpuarray (mod (1:1e5, 7));
%! allow (1e5);
%! for k = 1:200
%!   x += 1;
%! endfor
%! assert (gather (x), mod (1:1e5, 7) + 200);

## Pending work does not pile up the arrays that it reads.
%!test
%! restore = onCleanup (@() unsetenv ("CPGPU_MEMORY_LIMIT"));
%! host = mod (1:1e6, 5);
%! total = gpuarray (host);
%! allow (8 * sizeof (host));
%! for k = 1:30
%!   total = total + gpuarray (host);
%! endfor
%! assert (gather (max (total)), 4 * 31);

## A small slice does not keep a large array alive.
%!test
%! wait (gpuDevice ());
%! before = cpgpu.stats ().bytes_in_use;
%! x = gpuarray (magic (500));
%! column = x(:,2);
%! wait (gpuDevice ());
%! clear x;
%! wait (gpuDevice ());
%! assert (cpgpu.stats ().bytes_in_use - before, 8 * 500);
%! assert (gather (column), magic (500)(:,2));
%! clear column;
%! assert (cpgpu.stats ().bytes_in_use, before);

## More than any device has.
%!test
%! x = gpuarray (mod (1:2e6, 3));
%! assert (failure_of (@() (x' + x) * x'), "Octave:bad-alloc");
%! assert (gather (x(4)), 1);

%!test
%! restore = onCleanup (@() unsetenv ("CPGPU_MEMORY_LIMIT"));
%! setenv ("CPGPU_MEMORY_LIMIT", "lots");
%! fail ("gpuarray (magic (3))", "CPGPU_MEMORY_LIMIT must be a number");
