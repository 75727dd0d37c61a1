## TF = spmdProbe ()
## TF = spmdProbe (SOURCE)
## TF = spmdProbe (SOURCE, TAG)
## [TF, SOURCE, TAG] = spmdProbe (...)
##
## Whether a message has come that spmdReceive would take with these arguments.
## If none has, SOURCE and TAG are [].
##
## Example:
##   while (spmdProbe ())
##     disp (spmdReceive ());
##   endwhile
##
## See also: spmdReceive, spmdSend.

function [tf, source, tag] = spmdProbe (varargin)
  [tf, source, tag] = __cpgpu_ranks__ ("spmdProbe", varargin{:});
endfunction
