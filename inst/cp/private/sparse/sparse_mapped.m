## M = sparse_mapped (M, F, PLACES)
##
## The matrix like M that has F (its elements at PLACES) there, and zeros elsewhere.  PLACES
## rise, and are by default those at which it stores an element.

function m = sparse_mapped (m, f, places = __cpgpu__ ("matrix_places", m.engine))
  values = f (__cpgpu__ ("matrix_elements", m.engine, m.dtype, places));
  m.dtype = sparse_dtype (values.dtype);
  m.engine = __cpgpu__ ("matrix_from_rising", rows (m.engine), columns (m.engine), places,
                        cp.astype (values, m.dtype));
  m.lists = {};
endfunction
