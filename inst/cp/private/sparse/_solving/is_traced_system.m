## YES = is_traced_system (NAME, A, B)
##
## Whether A is a matrix, not an operator, and it or B is traced.

function yes = is_traced_system (name, a, b)
  caller = ["cupyx.scipy.sparse.linalg." name];
  matrix = operator_of (caller, a, solver_vector (caller, "B", b)).matrix;
  yes = ! is_none (matrix) && __cpgpu_tape__ ("traced", matrix, b);
endfunction
