## Which page of X stands at each place when it is broadcast to PAGES.

function numbers = page_numbers (x, pages)
  own = size (x, 2 + (1:numel (pages)));
  numbers = reshape (1:prod (own), [own, 1]) + zeros ([pages, 1]);
endfunction
