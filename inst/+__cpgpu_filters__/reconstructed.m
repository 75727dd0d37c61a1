## Y = __cpgpu_filters__.reconstructed (NAME, MARKER, MASK, CHOSEN)
##
## The reconstruction of MARKER under MASK, with the logical connectivity CHOSEN.

function y = reconstructed (name, marker, mask, chosen)
  shape = size (marker);
  ## Nothing spreads along a dimension of length 1.
  kept = cell (1, ndims (chosen));
  kept(:) = {":"};
  kept(size (marker, 1:ndims (chosen)) == 1 & size (chosen) == 3) = {2};
  chosen = chosen(kept{:});
  window = size (chosen, 1:numel (shape));
  chosen((end + 1) / 2) = false;
  y = __cpgpu__ ("neighbourhood_filter", name, marker, window, (window - 1) / 2, shape,
                 find (chosen), ":", 0, 0, "reconstruct", mask);
endfunction
