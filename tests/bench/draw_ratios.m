function draw_ratios (file, names, ratios)
  ## Write an SVG bar chart of speed relative to CuPy.
  [ratios, order] = sort (ratios(:)', "descend");
  [left, pitch, scale] = deal (120, 22, 480 / max ([ratios, 1]));
  height = pitch * numel (ratios) + 30;
  svg = fopen (file, "w");
  if (svg < 0)
    error ("draw_ratios: cannot write %s", file);
  endif
  fprintf (svg, ['<svg xmlns="http://www.w3.org/2000/svg" width="660" height="%d" ' ...
                 'font-family="sans-serif" font-size="13">\n' ...
                 '<rect width="660" height="%d" fill="white"/>\n'], height, height);
  for k = find (isfinite (ratios))
    [y, width] = deal (pitch * k, scale * ratios(k));
    fprintf (svg, ['<text x="%d" y="%d" text-anchor="end">%s</text>' ...
                   '<rect x="%d" y="%d" width="%.1f" height="15" fill="#3b6ea5"/>' ...
                   '<text x="%.1f" y="%d">%.2f</text>\n'],
             left - 8, y - 3, names{order(k)}, left, y - 15, width, left + width + 5, y - 3, ratios(k));
  endfor
  fprintf (svg, ['<path d="M%.1f 0V%d" stroke="#c44"/><text x="%.1f" y="%d" fill="#c44">' ...
                 'CuPy''s speed</text>\n</svg>\n'], left + scale, height, left + scale + 5, height - 8);
  fclose (svg);
endfunction
