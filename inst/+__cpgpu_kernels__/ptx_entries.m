## The kernels of a PTX text: each one's SYMBOL, the BYTES of its parameters, and for a mangled
## symbol its NAME and parameter LIST in C.  LIST is [] if it is not known.

function entries = ptx_entries (ptx)
  entries = struct ("symbol", {}, "bytes", {}, "name", {}, "list", {});
  ptx(ptx > 127) = " ";
  ptx = regexprep (ptx, '//[^\n]*', "");
  for found = regexp (ptx, '\.entry\s+([\w$]+)(\s*\([^)]*\)|\s)', "tokens")
    [symbol, declared] = found{1}{:};
    bytes = cellfun (@parameter_bytes, regexp (declared, '\.param[^,)]*', "match"));
    [name, list] = demangled (symbol);
    entries(end+1) = struct ("symbol", symbol, "bytes", bytes, "name", name, "list", list);
  endfor
endfunction

function bytes = parameter_bytes (declaration)
  bits = regexp (declaration, '(?<=\.[bsuf])\d+', "match", "once");
  count = regexp (declaration, '(?<=\[)\d+', "match", "once");
  bytes = str2double (bits) / 8 * max (str2double (count), 1);
endfunction

function [name, list] = demangled (symbol)
  name = symbol;
  list = [];
  if (strncmp (symbol, "_Z", 2))
    text = __cpgpu__ ("demangle", symbol);
    opening = find (text == "(" & cumsum ((text == "(") - (text == ")")) == 1, 1, "last");
    if (! isempty (opening))
      name = regexprep (text(1:opening-1), '^void ', "");
      list = text(opening+1:end-1);
    endif
  endif
endfunction
