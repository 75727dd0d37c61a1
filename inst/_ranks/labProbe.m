## TF = labProbe ()
## TF = labProbe (SOURCE)
## TF = labProbe (SOURCE, TAG)
## [TF, SOURCE, TAG] = labProbe (...)
##
## The older name of spmdProbe.
##
## Example:
##   while (labProbe ())
##     disp (labReceive ());
##   endwhile
##
## See also: spmdProbe.

function [tf, source, tag] = labProbe (varargin)
  [tf, source, tag] = __cpgpu_ranks__ ("labProbe", varargin{:});
endfunction
