## Whether A stores only its diagonal.

function yes = is_compact_diagonal (a)
  yes = any (strfind (typeinfo (a), "diagonal"));
endfunction
