function time_implicit (host_steps = 20, only = ".", m = 512, program = "", side = "")
  ## Time twenty implicit steps on an M by M grid, the first included, beside plain Octave.
  ##
  ## Plain Octave's steps all cost the same, so fewer HOST_STEPS may stand for them.  ONLY is a
  ## pattern for the rows.  Each side runs in a process of its own, from an empty kernel cache.
  if (! isempty (program))
    take_steps (program, side, m, host_steps);
    return;
  endif
  ## name, program, side, environment
  rows = {"new step size",         "step_size",    "device", "";
          "new coefficients",      "coefficients", "device", "";
          "new triplets",          "triplets",     "device", "";
          "host matrix",           "step_size",    "mixed",  "";
          "cpgpu.auto",            "step_size",    "auto",   "";
          "unchanged",             "unchanged",    "device", "";
          "unchanged, no cuDSS",   "unchanged",    "device", "CPGPU_CUDSS=0";
          "likewise, cpgpu.auto",  "unchanged",    "auto",   "CPGPU_CUDSS=0"};
  printf ("\n%-22s %9s %9s %7s %9s %9s %9s\n", "20 implicit steps", "Octave s", "cpgpu s", "times",
          "first ms", "second", "last");
  plain = struct ();
  for row = rows(! cellfun ("isempty", regexp (rows(:,1), only, "once")),:)'
    [name, program, side, environment] = row{:};
    if (! isfield (plain, program))
      plain.(program) = in_process ("", host_steps, m, program, "plain");
    endif
    [host, ours] = deal (plain.(program), in_process (environment, host_steps, m, program, side));
    seconds = [20 * mean(host(2:end)), sum(ours(2:end))];
    printf ("%-22s %9.2f %9.2f %7.2f %9.1f %9.1f %9.1f%s\n", name, seconds, seconds(1) / seconds(2),
            1e3 * ours([2, 3, end]), merge (abs (ours(1) / host(1) - 1) < 1e-10, "", "  WRONG"));
    fflush (stdout);
  endfor
endfunction

function numbers = in_process (environment, host_steps, m, program, side)
  quoted = @(text) ["'" strrep(text, "'", "'\\''") "'"];
  paths = ["--path " quoted(fileparts (mfilename ("fullpath")))];
  if (! strcmp (side, "plain"))
    paths = [paths " --path " quoted(fileparts (which ("__cpgpu__")))];
  endif
  code = sprintf ('time_implicit (%d, "", %d, "%s", "%s")', host_steps, m, program, side);
  [~, output] = system (sprintf (['cache=$(mktemp -d) && CPGPU_CACHE_DIR=$cache %s octave-cli --norc ' ...
                                  '--no-history --quiet %s --eval %s; rm -rf "$cache"'],
                                 environment, paths, quoted (code)));
  numbers = sscanf (output, "%f");
  if (isempty (numbers))
    numbers = NaN (3, 1);
  endif
endfunction

## Prints a checksum of the solution after the host's last step, and the seconds of each step.
function take_steps (program, side, m, host_steps)
  [n, dt] = deal (m ^ 2, 0.5);
  [L, I, u] = deal (gallery ("poisson", m), speye (m ^ 2), spread (m ^ 2, 1));
  [i, j, v] = find (L);
  [steps, finish] = deal (host_steps, @() []);
  if (! strcmp (side, "plain"))
    [steps, finish] = deal (20, @() wait (gpuDevice ()));
  endif
  switch (side)
    case "device"
      [L, I, u, i, j, v] = deal (cellfun (@gpuarray, {L, I, u, i, j, v}, "UniformOutput", false){:});
    case "mixed"
      u = gpuarray (u);
    case "auto"
      cpgpu.auto ("on");
  endswitch
  A = I + dt * L;
  finish ();
  seconds = zeros (1, steps);
  for k = 1:steps
    start = tic ();
    switch (program)
      case "step_size"
        A = I + dt * 1.1 ^ k * L;
      case "coefficients"
        A = speye (n) + dt * spdiags (1 + u .^ 2, 0, n, n) * L;
      case "triplets"
        A = sparse (i, j, (i == j) + dt * (1 + k / 10) * v, n, n);
    endswitch
    u = A \ u;
    finish ();
    seconds(k) = toc (start);
    if (k == host_steps)
      compared = u;
    endif
  endfor
  printf ("%.17g\n", double (sum (compared .* spread (n, 2))), seconds);
endfunction
