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
    ## A rank is known by its files, since its number may be another machine's, or used again.
    'kill_ranks() {'
    '  left=false'
    '  for file in pid.*; do'
    '    read -r wrapper octave <"$file" || continue'
    '    [ "/proc/$wrapper/cwd" -ef . ] || [ "/proc/$octave/fd/2" -ef "err.${file#*.}" ] || continue'
    '    left=true && kill -KILL "$octave"'
    '  done'
    '}'
    'ranks_are_gone() { kill_ranks; ! $left; }'
    'launcher_is_gone() { kill_ranks; [ -e ended ]; }'
    'await() {'
    '  tries=${2:-250}'
    '  until "$1"; do [ $((tries -= 1)) -gt 0 ] && sleep 0.02 || return; done'
    '}'
    'if read -r _; then'
    '  "$@" </dev/null >launcher 2>&1 3<&- &'
    '  launcher=$!'
    '  {'
    '    read -r _ <&3'
    '    : >stop'
    '    await ranks_are_gone'
    '    await launcher_is_gone 15 || kill -TERM $launcher'
    '    await launcher_is_gone || kill -KILL $launcher'
    '    await ranks_are_gone'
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
