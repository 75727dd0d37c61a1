## Decide the types and the broadcast shape for an ElementwiseKernel or a ReductionKernel.
##
## CALL has the arguments GIVEN and their PLAN for launch_kernel; whether they follow NUMPY's rules;
## the SHAPE, if HAS_SHAPE; and the SHAPES of the outputs given.  With REDUCES, those do not count
## towards the shape.  The caller gives the other outputs their shape, and sets the common rank.

function call = bind_operands (who, parameters, given, reduces)
  persistent types = __cpgpu_kernels__.element_types ();
  output = [parameters.output];
  raw = [parameters.raw];
  count = numel (given);
  if (count != nnz (! output) && count != numel (output))
    error ("%s: the kernel takes %d arguments, or %d with its outputs, not %d", who,
           nnz (! output), numel (output), count);
  endif
  facts = __cpgpu__ ("describe_arguments", given{:});
  if (! all (facts(1, :)))
    error ("%s: %s must be a full numeric or logical array", who,
           parameters(find (! facts(1, :), 1)).name);
  endif
  is_array = facts(2, :) | facts(4, :) != 1 | output(1:count);
  numpy = any (facts(3, :)) || ! any (is_array);
  if (numpy && ! all (facts(3, is_array)))
    given(is_array) = cellfun (@cp.asarray, given(is_array), "UniformOutput", false);
    facts = __cpgpu__ ("describe_arguments", given{:});
  endif

  chosen = choose_types (who, parameters, given, facts(1, :), is_array, numpy);
  plan = [merge(output, 4, 0); chosen; zeros(size (chosen)); numpy(ones (size (chosen)))];
  call = struct ("numpy", numpy, "shape", zeros (1, 0), "has_shape", false, "shapes", {{}});
  for k = 1:count
    if (! is_array(k))
      given{k} = __cpgpu_kernels__.as_value (who, parameters(k).name, given{k}, chosen(k));
      continue;
    elseif (! __cpgpu_kernels__.has_type (given{k}, facts(1, k), chosen(k), numpy))
      error ("%s: %s must be an array of %s, not %s", who, parameters(k).name,
             types.name{chosen(k)}, types.name{facts(1, k)});
    endif
    shape = facts(6:5+facts(5, k), k)';
    plan([1, 3], k) = [merge(output(k), 3, 2 - raw(k)), facts(5, k)];
    if (! raw(k) && output(k))
      call.shapes{end+1} = shape;
    endif
    if (! raw(k) && ! (reduces && output(k)))
      call.shape = broadcast (who, call.shape, shape, numpy);
      call.has_shape = true;
    endif
  endfor
  if (any (raw(count+1:end)))
    error ("%s: a raw output has no shape of its own, so it must be passed", who);
  endif
  call.plan = plan;
  call.given = given;
endfunction

## A placeholder takes its type from an output, else from an input array, else from a scalar.
function chosen = choose_types (who, parameters, given, actual, is_array, numpy)
  persistent types = __cpgpu_kernels__.element_types ();
  chosen = [parameters.type];
  letters = {parameters.cuda};
  count = numel (given);
  output = [parameters(1:count).output];
  for k = [find(output), find(is_array & ! output), find(! is_array)]
    if (parameters(k).type == 0
        && (chosen(k) == 0 || (! numpy && is_array(k) && types.complex(chosen(k)) == actual(k))))
      chosen(strcmp (letters, letters{k})) = actual(k);
    endif
  endfor
  if (! all (chosen))
    error ("%s: no argument decides the type %s; pass the outputs too", who,
           letters{find(! chosen, 1)});
  endif
endfunction

function shape = broadcast (who, a, b, numpy)
  given = {a, b};
  extra = numel (b) - numel (a);
  if (numpy)
    a = [ones(1, extra), a];
    b = [ones(1, -extra), b];
  else
    a = [a, ones(1, extra)];
    b = [b, ones(1, -extra)];
  endif
  if (any (a != b & a != 1 & b != 1))
    error ("Octave:nonconformant-args", "%s: the shapes %s and %s cannot be broadcast together",
           who, mat2str (given{1}), mat2str (given{2}));
  endif
  shape = merge (a == 1, b, a);
endfunction
