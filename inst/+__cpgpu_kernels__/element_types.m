## The element types, in the order of cpg_dtype: each one's NumPy name, CUDA type, host class and
## size, its complex form (or 0), and a pattern for the ways in which C spells it.

function table = element_types ()
  persistent kept = make_table ();
  table = kept;
endfunction

function table = make_table ()
  rows = {
    "bool", "bool", "logical", 1, 0, 'bool'
    "int8", "signed char", "int8", 1, 0, '(signed )?char|int8_[tT]'
    "int16", "short", "int16", 2, 0, '(signed )?short( int)?|int16_[tT]'
    "int32", "int", "int32", 4, 0, '(signed )?int|signed|int32_[tT]'
    "int64", "long long", "int64", 8, 0, '(signed )?long( long)?( int)?|int64_[tT]|ptrdiff_t'
    "uint8", "unsigned char", "uint8", 1, 0, 'unsigned char|uchar|uint8_[tT]'
    "uint16", "unsigned short", "uint16", 2, 0, 'unsigned short( int)?|ushort|uint16_[tT]'
    "uint32", "unsigned int", "uint32", 4, 0, 'unsigned( int)?|uint|uint32_[tT]'
    "uint64", "unsigned long long", "uint64", 8, 0, ...
      'unsigned long( long)?( int)?|ulong(long)?|uint64_[tT]|size_t|mwSize|mwIndex'
    "float32", "float", "single", 4, 12, 'float|real32_T'
    "float64", "double", "double", 8, 13, 'double|real(64)?_T'
    "complex64", "complex<float>", "single", 8, 0, 'complex<float>|cu(Float|fft)?Complex'
    "complex128", "complex<double>", "double", 16, 0, 'complex<double>|cu(fft)?DoubleComplex'
    "float16", "float16", "single", 2, 0, 'float16|(__)?half'};
  table = struct ("name", {rows(:, 1)}, "cuda", {rows(:, 2)}, "class", {rows(:, 3)},
                  "bytes", [rows{:, 4}], "complex", [rows{:, 5}], "spelling", {rows(:, 6)});
endfunction
