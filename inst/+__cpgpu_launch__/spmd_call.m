## The body of cpgpu.spmd, whose file has the help.

function varargout = spmd_call (n, f, varargin)
  if (nargin < 2)
    error ("Octave:invalid-fun-call", "cpgpu.spmd: give the number of ranks and a function");
  elseif (! (isnumeric (n) && isreal (n) && isscalar (n) && n >= 1 && n == fix (n) && n < 2^31))
    error ("cpgpu.spmd: N must be a positive whole number");
  elseif (ischar (f) && isrow (f) && all (cellfun (@isvarname, ostrsplit (f, "."))))
    f = __cpgpu_launch__.function_from (["@" f], struct ());
  elseif (! is_function_handle (f))
    error ("cpgpu.spmd: F must be a function handle or the name of a function");
  endif
  if (is_rank ())
    error ("cpgpu:spmd:nested", "cpgpu.spmd: a rank cannot start ranks; call the function itself");
  endif

  [n, folder] = deal (double (gather (n)), make_absolute_filename (tempname (tempdir (), "cpgpu-")));
  [launcher, settings] = __cpgpu_launch__.launcher (n, folder);
  job = struct ("count", n, "outputs", nargout, "surroundings", __cpgpu_launch__.surroundings (),
                "call", __cpgpu_launch__.packed ([{f}, varargin]));
  command = [{"env"}, stale_settings(n), settings, launcher, {"sh", [folder "/rank"]}];
  [to, from, pid] = __cpgpu_launch__.supervisor (folder, command);
  ## Unlike unwind_protect, this also runs if the caller exits.
  ending = onCleanup (@() stop (to, from, pid));
  said = fread (from, 1, "*char");
  if (! strcmp (said, "\n"))
    error ("cpgpu:spmd:launch", "cpgpu.spmd: no temporary folder could be made: %s",
           strtrim ([said, fread(from, [1 Inf], "*char")]));
  endif
  save ("-binary", [folder "/job"], "-struct", "job");
  job = [];
  stream = fopen ([folder "/rank"], "w");
  fputs (stream, __cpgpu_launch__.rank_script ());
  fclose (stream);
  fputs (to, "\n");
  fflush (to);
  __cpgpu_launch__.follow (folder, n);

  outputs = cell (nargout, n);
  for rank = 1:n
    results = __cpgpu_launch__.unpacked (load ("-binary", sprintf ("%s/result.%d", folder, rank)).results);
    used = 1:min (numel (results), max (nargout, 1));
    outputs(used, rank) = results(used);
  endfor
  outputs(:,end+1:n) = {[]};
  varargout = num2cell (outputs, 2)';
endfunction

## An interactive job of Slurm's is a task too, but has no peers.
function yes = is_rank ()
  yes = (! isempty ([getenv("CPGPU_SPMD_RANK"), getenv("OMPI_COMM_WORLD_SIZE")]) || spmdSize () > 1);
endfunction

## The options of env that hide from the new ranks the job that the caller may be a task of.
function options = stale_settings (n)
  [~, listing] = system ("env");
  pattern = merge (n == 1 || isempty (getenv ("CPGPU_MPIRUN")), "SLURM_|", "");
  names = regexp (__u8_validate__ (listing), ['^(' pattern 'PMI_|PMIX_(?!MCA_))\w+(?==)'], "match",
                  "lineanchors");
  options = strcat ("--unset=", names);
endfunction

function stop (to, from, pid)
  fclose (to);
  fclose (from);
  waitpid (pid);
endfunction
