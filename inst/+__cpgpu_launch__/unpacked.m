## VALUES = __cpgpu_launch__.unpacked (BUNDLE)
##
## The inverse of __cpgpu_launch__.packed.

function values = unpacked (bundle)
  values = bundle.values;
  for k = 1:numel (bundle.places)
    place = bundle.places(k);
    values{place} = put_together (bundle.kinds{k}, values{place});
  endfor
endfunction

function x = put_together (kind, parts)
  if (isstruct (parts))
    parts = __cpgpu_launch__.unpacked (parts);
  endif
  switch (kind)
    case {"plain", "cell"}
      x = parts;
    case "gpuarray"
      x = gpuarray (parts);
    case "resident"
      x = __cpgpu_portable__ ("make_resident", parts);
    case "cp"
      x = cp.reshape (cp.asarray (parts{1:2}), parts{3});
    case "struct"
      [contents, names, shape] = parts{:};
      contents = reshape (__cpgpu_launch__.unpacked (contents), numel (names), prod (shape));
      x = reshape (cell2struct (contents, names, 1), shape);
    case "parts"
      x = __cpgpu_values__.from_parts (parts);
    case "dlarray"
      x = dlarray (parts{1:1 + ! isempty (parts{2})});
    case "object"
      x = __cpgpu_portable__ ("make_object", parts{:});
  endswitch
endfunction
