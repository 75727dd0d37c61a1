## WHY = host_difference (GOT, WANT, OPTIONS)
##
## How GOT differs from Octave's own result WANT, or "" if it does not.  Device
## arrays are gathered, also inside cells and structs.  The struct OPTIONS has
## the fields "result", "ulps", "norm" and "signed_zeros": see assert_as_host.

function why = host_difference (got, want, options)
  on_device = strcmp (class (got), "gpuarray");
  if (on_device)
    got = gather (got);
  endif
  numeric = isnumeric (want) || islogical (want);

  why = "";
  if (! strcmp (class (got), class (want)))
    why = sprintf ("class %s, expected %s", class (got), class (want));
  elseif (! size_equal (got, want))
    why = sprintf ("size %s, expected %s", mat2str (size (got)), mat2str (size (want)));
  elseif (isstruct (want))
    why = host_difference ({fieldnames(got), struct2cell(got)},
                           {fieldnames(want), struct2cell(want)}, options);
  elseif (iscell (want))
    for k = 1:numel (want)
      why = host_difference (got{k}, want{k}, options);
      if (! isempty (why))
        why = sprintf ("item %d: %s", k, why);
        return;
      endif
    endfor
  elseif (! numeric)
    if (! isequal (got, want))
      why = sprintf ("%s, expected %s", strtrim (disp (got)), strtrim (disp (want)));
    endif
  elseif (strcmp (options.result, merge (on_device, "host", "device")))
    why = merge (on_device, "it is on the device", "it is not on the device");
  elseif (issparse (got) != issparse (want))
    why = merge (issparse (got), "sparse, expected full", "full, expected sparse");
  elseif (iscomplex (got) != iscomplex (want))
    why = merge (iscomplex (got), "complex, expected real", "real, expected complex");
  else
    wrong = find (! agree (got, want, options));
    if (! isempty (wrong))
      k = wrong(1);
      why = sprintf ("%d of %d values differ; element %d is %s, expected %s", numel (wrong),
                     numel (want), k, in_full (got(k)), in_full (want(k)));
    endif
  endif
endfunction

function same = agree (got, want, options)
  if (! isfloat (want))
    same = got(:) == want(:);
    return;
  endif

  exact = options.ulps == 0 && options.norm == 0;
  signed = options.signed_zeros;
  if (isempty (signed))
    signed = exact && isreal (want);
  endif
  got = full ([real(got)(:), imag(got)(:)]);
  want = full ([real(want)(:), imag(want)(:)]);
  same = got == want | (isnan (got) & isnan (want));
  if (! exact)
    sizes = abs (want);
    sizes(! isfinite (want)) = 0;
    sizes = max (sizes, [], 2);
    allowed = options.ulps * eps (sizes) + options.norm * eps (max ([sizes; 0]));
    same |= abs (got - want) <= allowed;
  endif
  if (signed)
    same &= got != 0 | want != 0 | 1 ./ got == 1 ./ want;
  endif
  same = all (same, 2);
endfunction

function text = in_full (x)
  if (iscomplex (x))
    text = sprintf ("%.17g%+.17gi", real (x), imag (x));
  else
    text = sprintf (merge (isfloat (x), "%.17g", "%d"), x);
  endif
endfunction
