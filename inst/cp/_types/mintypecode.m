## CODE = cp.mintypecode (CODES, "typeset", "GDFgdf", "default", "d")
##
## The letter of the smallest type in "typeset" that holds those of CODES, which is
## a string of NumPy's letters or a cell of letters and arrays.
##
## Example:
##   cp.mintypecode ("fF")

function code = mintypecode (codes, varargin)
  [allowed, code] = read_keywords ("mintypecode", varargin, "typeset", "GDFgdf", "default", "d");
  if (iscell (codes))
    types = npy_types ();
    for k = find (! cellfun ("ischar", codes))
      codes{k} = types(strcmp ({types.dtype}, cp.asarray (codes{k}).dtype)).names{1};
    endfor
    codes = [codes{:}];
  endif
  widest_first = "GDFgdfQqLlIiHhBb?";
  present = widest_first(ismember (widest_first, codes) & ismember (widest_first, allowed));
  if (all (ismember ("Fd", present)))
    code = "D";
  elseif (! isempty (present))
    code = present(1);
  endif
endfunction
