## Seeded random programs of nested loops: taken, not taken, and on the host.

%!shared
%! addpath (fullfile (pwd (), "tests", "loops"));

%!function check (seeds, varargin)
%!  for seed = seeds
%!    [body, functions, is_exact] = random_loops (seed);
%!    assert_invisible (body, "functions", functions, "host", is_exact, varargin{:});
%!  endfor
%!endfunction

%!test check (1:24);
%!test automatically (16, @check, 25:28, "to", @(x) x + 0, "host", false);
