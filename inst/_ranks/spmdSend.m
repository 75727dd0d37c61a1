## spmdSend (X, DESTINATIONS)
## spmdSend (X, DESTINATIONS, TAG)
##
## Send X to each of the ranks DESTINATIONS, with the whole number TAG, which is 0
## by default.
##
## X is an array of any kind, a function handle, an object, or cells and structs of
## those.  A classdef object other than a containers.Map must have only public
## properties.  Device arrays go from device to device.  The call may wait until
## the destination is in some spmd function, but never for the matching receive.
##
## Example:
##   spmdSend (gpuarray (1:3), mod (spmdIndex (), spmdSize ()) + 1);
##   x = spmdReceive ()
##
## See also: spmdReceive, spmdSendReceive, spmdProbe.

function spmdSend (varargin)
  __cpgpu_ranks__ ("spmdSend", varargin{:});
endfunction
