## X = __cpgpu_random__.draw (NAME, STREAM, ARGUMENTS)
##
## Call rand or one of its kin for a gpuarray, with a parallel.gpu.RandStream as the
## global stream.

function x = draw (name, stream, given)
  if (! isa (stream, "parallel.gpu.RandStream"))
    error ("%s: the stream must be the first argument", name);
  elseif (! isempty (given) && any (strcmp (given{1}, {"seed", "state", "twister"})))
    error ("%s: a stream is seeded by reset, or through its State", name);
  endif
  if (numel (given) > 1 && ischar (given{end - 1}) && strcmp (given{end - 1}, "like"))
    given{end} = gpuArray (given{end}([]));
  elseif (numel (given) > 1 && ischar (given{end}) && strcmpi (given(end - 1), "gpuArray"))
    given(end - 1:end) = given([end, end - 1]);
  elseif (! any (strcmpi (given, "gpuArray")))
    given{end + 1} = "gpuArray";
  endif
  shared = __cpgpu__ ("global_random_stream", stream_of (stream));
  unwind_protect
    x = feval (name, given{:});
  unwind_protect_cleanup
    [~] = __cpgpu__ ("global_random_stream", shared);
  end_unwind_protect
endfunction
