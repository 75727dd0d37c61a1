## TF = cp.issubdtype (DTYPE, KIND)
##
## Whether DTYPE is KIND, or one of the dtypes that KIND stands for: cp.integer,
## cp.floating, cp.number and so on.
##
## Example:
##   cp.issubdtype ("int8", cp.integer)

function tf = issubdtype (dtype, kind)
  [inner, outer] = deal (members (dtype), members (kind));
  tf = all (ismember (inner, outer));
endfunction

function dtypes = members (name)
  letters = struct ("generic", "buifc", "number", "uifc", "integer", "ui", "signedinteger", "i",
                    "unsignedinteger", "u", "inexact", "fc", "floating", "f",
                    "complexfloating", "c");
  if (ischar (name) && isfield (letters, name))
    dtypes = {npy_types().dtype};
    dtypes = dtypes(startsWith (dtypes, num2cell (letters.(name))));
  else
    dtypes = {__cpgpu_dtype__("issubdtype", name)};
  endif
endfunction
