## HEADER = npy_header (TEXT)
##
## Read the Python dictionary at the start of a .npy file.  HEADER has the fields
## type, fortran_order and shape.

function header = npy_header (text)
  if (any (text < 32 & ! any (text == "\t\n\r\f".', 1)))
    error ("the header is not plain text");
  endif
  ## Outside a comment, these can only be in the name of a record's field.
  text(text > 126) = "$";
  value = python_literal (text);
  fields = struct ();
  if (is_bracketed (value, "{") && iscellstr (value.items(1:2:end)))
    for k = 1:2:numel (value.items)
      fields.(["_", value.items{k}]) = value.items{k + 1};
    endfor
  endif
  if (! isempty (setxor (fieldnames (fields), {"_descr", "_fortran_order", "_shape"})))
    error ("the header is not a dictionary of descr, fortran_order and shape");
  elseif (! islogical (fields._fortran_order))
    error ("the header must have True or False for fortran_order");
  endif
  header = struct ("type", read_type (fields._descr), "fortran_order", fields._fortran_order,
                   "shape", read_shape (fields._shape));
endfunction

function tf = is_bracketed (value, bracket)
  tf = isstruct (value) && value.bracket == bracket;
endfunction

function type = read_type (descr)
  if (is_bracketed (descr, "["))
    error ("arrays of records cannot be loaded");
  elseif (is_bracketed (descr, "(") && numel (descr.items) == 2
          && (isequal (descr.items{2}, 1) || (is_bracketed (descr.items{2}, "(")
                                              && all (read_shape (descr.items{2}) == 1))))
    ## Each element is a subarray of one number.
    type = read_type (descr.items{1});
    return;
  elseif (! ischar (descr))
    error ("the header must have the name of a dtype for descr");
  endif
  descr = regexprep (descr, '^([<>|=]?)(\(\)|1|\((1, ?)+1?\)) ?(?=\D)', "$1");
  type = npy_types (descr);
  code = regexprep (descr, '^[<>|=]', "");
  if (strncmpi (code, "O", 1))
    error ("the array holds pickled Python objects, which are never loaded");
  elseif (isempty (type))
    error ('the dtype "%s" cannot be loaded', code(1:min (end, 20)));
  endif
endfunction

function shape = read_shape (tuple)
  most_axes = 32;
  if (! (is_bracketed (tuple, "(") && all (cellfun ("isclass", tuple.items, "double"))))
    error ("the shape is not a tuple of lengths");
  endif
  shape = [zeros(1, 0), tuple.items{:}];
  if (numel (shape) > most_axes)
    error ("the shape has %d axes, but may have at most %d", numel (shape), most_axes);
  elseif (! (prod (shape(shape != 0)) < flintmax ()))
    error ("the shape is too large");
  endif
endfunction
