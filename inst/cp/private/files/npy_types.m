## TYPES = npy_types ()
## TYPE = npy_types (DESCR)
##
## How a file holds each dtype: its code, its other names, and its bytes, which are
## one or two parts of a stored class.  Long doubles are read as doubles.  With
## DESCR, only the type that NumPy spells so, if there is one, and its byte_order.

function types = npy_types (descr)
  persistent known = described ();
  types = known;
  if (nargin == 0)
    types = types(! [types.is_long]);
    return;
  endif
  mark = "=";
  if (numel (descr) > 1 && any (descr(1) == "<>|="))
    [mark, descr] = deal (descr(1), descr(2:end));
  endif
  code = regexprep (descr, '^([biufc]) *\+?0*(\d+)$', "$1$2");
  types = types(cellfun (@(names) any (strcmp (code, names)), {types.names}));
  if (! isempty (types))
    types.byte_order = merge (mark == ">", "ieee-be", "ieee-le");
  endif
endfunction

function types = described ()
  table = {"bool",       "b1",  1,  1, "uint8",  "? bool bool_ bool8";
           "int8",       "i1",  1,  1, "int8",   "b int8 byte";
           "int16",      "i2",  2,  1, "int16",  "h int16 short";
           "int32",      "i4",  4,  1, "int32",  "i int32 intc";
           "int64",      "i8",  8,  1, "int64",  "l q n p int64 int int_ intp long longlong";
           "uint8",      "u1",  1,  1, "uint8",  "B uint8 ubyte";
           "uint16",     "u2",  2,  1, "uint16", "H uint16 ushort";
           "uint32",     "u4",  4,  1, "uint32", "I uint32 uintc";
           "uint64",     "u8",  8,  1, "uint64", "L Q N P uint64 uint uintp ulong ulonglong";
           "float16",    "f2",  2,  1, "uint16", "e float16 half";
           "float32",    "f4",  4,  1, "single", "f float32 single";
           "float64",    "f8",  8,  1, "double", "d float64 float double";
           "complex64",  "c8",  8,  2, "single", "F complex64 csingle";
           "complex128", "c16", 16, 2, "double", "D complex128 complex cdouble";
           "float64",    "f16", 16, 1, "uint64", "g float128 longdouble";
           "complex128", "c32", 32, 2, "uint64", "G complex256 clongdouble"};
  table(:,6) = cellfun (@(code, names) [ostrsplit(names, " "), {code}], table(:,2), table(:,6),
                        "UniformOutput", false);
  table(:,7) = num2cell ([table{:,3}] ./ [table{:,4}] > 8);
  types = cell2struct (table, {"dtype", "code", "bytes", "parts", "stored", "names", "is_long"}, 2);
endfunction
