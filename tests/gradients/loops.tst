## A loop that is taken over has the gradient of one that is left to Octave, and the same errors.

%!function y = damped (x, rate)
%!  y = x - rate * x .^ 3;
%!endfunction

## Each statement has a shortcut of its own when no tape records.
%!function s = mixed (x, table)
%!  [s, sums, held.x] = deal (0, zeros (size (x)), x);
%!  for k = 2:numel (x)
%!    x(k) = (x(k) + x(k-1)) / 2;
%!    sums(k) = sums(k-1) + x(k) * table(k);
%!    table(k) = x(1);
%!    high = x > 0.5;
%!    x(high) = x(high) .^ 2;
%!    x(2:end) += 0.1 * x(1:end-1);
%!    held.x = damped (held.x, x(k) / 8);
%!    [top, at] = max (x([2:end, 1]));
%!    if (x(k) > 0.4)
%!      s += top * sin (x(at));
%!    endif
%!  endfor
%!  for each = x
%!    s = s * each + 1;
%!  endfor
%!  while (s > 0.3)
%!    s /= 2;
%!  endwhile
%!  s += sum (sums .* held.x + table);
%!endfunction

## The table has a copy on the host by the time that a tape meets it.
%!function slopes = descend (x, table)
%!  gradient = cpgpu.grad (@mixed, [1 2]);
%!  for k = 1:3
%!    table(k) = table(k+1) / 2;
%!    x(k) = x(k+1) / 2;
%!    [slopes{1:2,k}] = gradient (x, table);
%!  endfor
%!  slopes = gather ([slopes{:}]);
%!endfunction

%!function s = leaks (x, leak)
%!  s = 0;
%!  for k = 1:4
%!    s += x(k) ^ 2;
%!    switch (leak * (k == 4))
%!      case 1
%!        s += gather (x(k));
%!      case 2
%!        s += str2double (sprintf ("%.17g", x(k)));
%!      case 3
%!        for step = x(1):x(2)
%!          s += step;
%!        endfor
%!    endswitch
%!  endfor
%!endfunction

%!function message = refusal (leak)
%!  fail ("cpgpu.grad (@leaks) ([1 2 3 4], leak)", "line \\d+ .*cannot be differentiated");
%!  message = lasterr ();
%!endfunction

%!shared x, table
%! setenv ("CPGPU_INTERPRET", "1");
%! unsetenv ("CPGPU_DUMP_DIR");
%! [x, table] = deal ([0.3 0.9 0.2 0.8 0.7], [0.5 -1 2 0.25 1]);

%!test with_loops ("always", @assert_gradient, @mixed, {x, table}, "order", 2);

%!test
%! slopes = @(setting) with_loops (setting, @descend, gpuarray (x), gpuarray (table));
%! assert ({slopes("always"), slopes("1")}, {slopes("0"), slopes("0")});

%!test
%! for leak = 1:3
%!   assert (with_loops ("always", @refusal, leak), with_loops ("0", @refusal, leak));
%! endfor

%!test
%! cpgpu.profile ("on");
%! with_loops ("1", cpgpu.grad (@leaks), 1:4, 0);
%! cpgpu.profile ("off");
%! assert (any (strcmp ({cpgpu.profile("report").loops.what}, "taken")));
