## assert_on_gpu (F, EXPECTED, TOLERANCE)
##
## Check the outputs of F (), which launches CUDA C, against the host values in the cell EXPECTED.
## With no GPU, check that it gets as far as saying that it needs one: its code compiles, and its
## arguments are accepted.

function assert_on_gpu (f, expected, tolerance = 0)
  results = cell (size (expected));
  try
    [results{:}] = f ();
  catch problem;
    if (strcmp (cpgpu.backend (), "cuda") || isempty (strfind (problem.message, "needs a GPU")))
      rethrow (problem);
    endif
    return;
  end_try_catch
  for k = 1:numel (results)
    assert (isgpuarray (results{k}));
    assert (class (gather (results{k})), class (expected{k}));
    assert (gather (results{k}), expected{k}, tolerance);
  endfor
endfunction
