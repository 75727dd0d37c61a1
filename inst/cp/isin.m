## TF = cp.isin (A, VALUES, "assume_unique", false, "invert", false)
##
## Whether each element of A is among VALUES, or with "invert" is not.
##
## Example:
##   cp.isin ([1 2; 3 4], [4 1])

function tf = isin (a, values, varargin)
  [~, invert, ~] = read_keywords ("isin", varargin, "assume_unique", false, "invert", false,
                                  "kind", "");
  a = as_operand (a);
  values = as_operand (values);
  dtype = strrep (strrep (cp.result_type (a, values), "bool", "uint8"), "float16", "float32");
  if (a.size == 0 || values.size == 0)
    tf = cp.zeros (a.shape, "bool");
  elseif (dtype(1) != "c" && (isfloat (a) || isfloat (values) || dtype(1) != "f"))
    plain = @(x) __cpgpu_plain__ (cp.astype (x, dtype));
    tf = __cpgpu_numpy__ (__cpgpu__ ("plain_ismember", plain (a), plain (values)), a.shape, "bool");
  else
    table = cp.sort (values, []);
    tf = table(cp.searchsorted (table, a, "right") - 1) == a;
  endif
  if (invert)
    tf = ! tf;
  endif
endfunction
