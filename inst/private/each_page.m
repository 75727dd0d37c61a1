## Call F on one page of each array at a time, and stack its results likewise.

function varargout = each_page (caller, f, varargin)
  pages = broadcast_pages (caller, varargin{:});
  numbers = cellfun (@(x) page_numbers (x, pages), varargin, "UniformOutput", false);
  count = prod (pages);
  ## With no pages, one call on identities shows the size and class of a result.
  results = cell (max (nargout, 1), max (count, 1));
  given = varargin;
  for page = 1:columns (results)
    for k = 1:numel (varargin)
      x = varargin{k};
      if (count > 0)
        given{k} = x(:, :, numbers{k}(page));
      else
        given{k} = resize (x(:, :, []), rows (x), columns (x), 1);
        given{k}(1:rows (x) + 1:rows (x) * min (rows (x), columns (x))) = 1;
      endif
    endfor
    [results{:, page}] = f (given{:});
  endfor

  for k = 1:rows (results)
    if (ndims (results{k, 1}) > 2 || ! size_equal (results{k, :}))
      error ("%s: the function must give a matrix of the same size for every page", caller);
    endif
    stacked = full (cat (3, results{k, :}));
    varargout{k} = reshape (stacked(:, :, 1:count), [size(results{k, 1}), pages]);
  endfor
endfunction
