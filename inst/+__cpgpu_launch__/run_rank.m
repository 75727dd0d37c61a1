## __cpgpu_launch__.run_rank ()
##
## What each Octave that cpgpu.spmd starts does.  It reads the file "job" in the folder that it
## starts in, and leaves "result.RANK" or "error.RANK" there.  A line in "events" then says how it
## ended, so the first line that tells of a failure is the cause of the others.

function run_rank ()
  crash_dumps_octave_core (false);
  [folder, rank] = deal (pwd (), getenv ("CPGPU_SPMD_RANK"));
  leaving = onCleanup (@() note (folder, rank, "exit"));
  try
    results = run_job (load ("-binary", "job"));
    save ("-binary", [folder "/result." rank], "results");
    note (folder, rank, "result");
  catch problem
    failure = struct ("message", problem.message, "identifier", problem.identifier,
                      "stack", problem.stack);
    save ("-binary", [folder "/error." rank], "failure");
    note (folder, rank, "error");
    ## The caller ends all ranks.  Leaving sooner would only make the others fail too.
    pause (30);
    exit (1);
  end_try_catch
endfunction

function results = run_job (job)
  __cpgpu_launch__.surroundings (job.surroundings);
  spmdBarrier ();
  if (spmdSize () != job.count)
    error ("cpgpu:spmd:launch", ["%d ranks were started, but this one counts %d; ", ...
                                 "mpirun must belong to the MPI library that cpgpu.doctor shows"],
           job.count, spmdSize ());
  endif
  call = __cpgpu_launch__.unpacked (job.call);
  results = __cpgpu_launch__.packed (outputs_of (call{1}, call(2:end), job.outputs));
endfunction

function outputs = outputs_of (f, args, count)
  outputs = {};
  if (count == 0 || (count == 1 && gives_nothing (f)))
    f (args{:});
    if (exist ("ans", "var"))
      outputs = {ans};
    endif
  elseif (count == 1)
    outputs = {f(args{:})};  # a built-in function may give none
  else
    [outputs{1:count}] = f (args{:});
  endif
endfunction

function yes = gives_nothing (f)
  try
    yes = nargout (f) == 0;
  catch
    yes = false;
  end_try_catch
endfunction

function note (folder, rank, event)
  fflush (stdout ());
  stream = fopen ([folder "/events"], "a");
  if (stream >= 0)
    fprintf (stream, "%s %s 0\n", rank, event);
    fclose (stream);
  endif
endfunction
