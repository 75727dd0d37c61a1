## TEXT = __cpgpu_launch__.rank_script ()
##
## The shell script that the launcher runs for each rank, in the job's folder.  It starts this very
## Octave, sends what that prints to "out.RANK" and "err.RANK", and adds its exit status to "events".
## Launchers word those things each in their own way, and drop output when they end a job.  The
## script itself succeeds, since the caller ends a job sooner than a launcher does.

function text = rank_script ()
  ## A launcher passes on little of the environment to another machine.
  names = {"OCTAVE_HOME", "OCTAVE_EXEC_HOME", "LD_LIBRARY_PATH", "CUDA_HOME"};
  [~, listing] = system ("env");
  names = [names, regexp(__u8_validate__ (listing), '^(CPGPU|NCCL)_\w+(?==)', "match", "lineanchors")];
  names = names(! cellfun (@(name) isempty (getenv (name)), names));
  settings = cellfun (@(name) [name "=" getenv(name)], names, "UniformOutput", false);
  folders = {fileparts(which ("__cpgpu__")), __cpgpu_package__.folder()};
  octave = [{"env"}, settings, {this_octave(), "--norc", "--no-history", "--quiet", "--path", ...
            strjoin(unique (folders, "stable"), pathsep ()), "--eval", "__cpgpu_launch__.run_rank ()"}];
  text = strjoin ({
    'cd "${0%/*}" && [ ! -e stop ] || exit'
    'rank=$((${OMPI_COMM_WORLD_RANK:-${PMI_RANK:-${PMIX_RANK:-${SLURM_PROCID:-0}}}} + 1))'
    'exec 2>/dev/null'
    ['CPGPU_SPMD_RANK=$rank ' __cpgpu_launch__.quoted(octave) ' >out.$rank 2>err.$rank &']
    'octave=$!'
    'echo $$ $octave >pid.$rank'
    'trap ''kill -KILL $octave; wait; exit 1'' TERM HUP INT'
    'wait $octave'
    'status=$?'
    'echo $rank status $status >>events'
    ## What the rank has started is in its process group.
    '[ $status = 0 ] || { trap "" TERM; kill -TERM -$$ || :; }'
    ''}', "\n");
endfunction

## The program that is running may be the one with windows.
function file = this_octave ()
  file = readlink ("/proc/self/exe");
  if (isempty (regexp (file, '/octave-cli[-.\d]*$', "once")))
    file = file_in_path (fullfile (OCTAVE_EXEC_HOME (), "bin"),
                         {["octave-cli-" OCTAVE_VERSION()], "octave-cli"});
  endif
  if (isempty (file))
    error ("cpgpu:spmd:launch", "cpgpu.spmd: this Octave's octave-cli was not found in %s/bin",
           OCTAVE_EXEC_HOME ());
  endif
endfunction
