## spmdSend (X, DESTINATIONS)
## spmdSend (X, DESTINATIONS, TAG)
##
## Send X to each of the ranks DESTINATIONS, with the whole number TAG, which is 0
## by default.
##
## X is an array of any kind, a string, a function handle, a containers.Map, an
## object of an old-style class, or cells and structs of those.  Device arrays go
## from device to device.  The call may wait until the destination is in some spmd
## function, but never for the matching spmdReceive.
##
## Example:
##   spmdSend (gpuarray (1:3), mod (spmdIndex (), spmdSize ()) + 1);
##   x = spmdReceive ()
##
## See also: spmdReceive, spmdSendReceive, spmdProbe.

function spmdSend (varargin)
  __cpgpu_ranks__ ("spmdSend", varargin{:});
endfunction
