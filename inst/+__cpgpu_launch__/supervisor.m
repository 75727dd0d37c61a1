## [TO, FROM, PID] = __cpgpu_launch__.supervisor (FOLDER, COMMAND)
##
## Start a shell that makes the private FOLDER, and then prints a line on FROM.  When it gets a line
## on TO, it runs the cell COMMAND there.  When TO is closed, it ends the command and the ranks,
## removes the folder, and exits.  The system closes TO however this Octave ends, and the shell has
## a session of its own, so no signal to the caller can leave anything behind.
##
## The command prints to the file "launcher", and "ended" gets its status.

function [to, from, pid] = supervisor (folder, command)
  script = strjoin ({
    'trap : PIPE'
    'folder=$1 && shift'
    'mkdir -m 700 -- "$folder" 2>&1 && cd "$folder" || exit'
    'exec 2>/dev/null 3<&0'
    'echo'
    ## A rank's process is known by its folder, since its number may be another machine's, or reused.
    'end_ranks() {'
    '  for file in pid.*; do'
    '    read -r wrapper octave <"$file" && [ "/proc/$wrapper/cwd" -ef . ] && kill -KILL "$octave"'
    '  done'
    '}'
    'await_launcher() {'
    '  tries=$1'
    '  while [ ! -e ended ] && [ $((tries -= 1)) -ge 0 ]; do sleep 0.02; end_ranks; done'
    '  [ -e ended ]'
    '}'
    'if read -r _; then'
    '  "$@" </dev/null >launcher 2>&1 3<&- &'
    '  launcher=$!'
    '  {'
    '    read -r _ <&3'
    '    : >stop'
    '    end_ranks'
    '    await_launcher 25 || { kill -TERM $launcher; await_launcher 200; } || kill -KILL $launcher'
    '    end_ranks'
    '  } &'
    '  wait $launcher'
    '  echo $? >ending && mv ending ended'
    '  wait'
    'fi'
    'cd / && rm -rf -- "$folder"'}', "\n");
  [to, from, pid] = popen2 ("setsid", [{"sh", "-c", script, "cpgpu.spmd", folder}, command], true);
  ## A process that this Octave starts meanwhile must not keep the pipe open.
  fcntl (to, F_SETFD (), 1);
endfunction
