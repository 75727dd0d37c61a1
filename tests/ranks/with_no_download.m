## Y = with_no_download (F, ...)
##
## Give F (...), which must move nothing between the host and the device.

function y = with_no_download (f, varargin)
  before = cpgpu.stats ();
  y = f (varargin{:});
  after = cpgpu.stats ();
  assert ([after.bytes_downloaded, after.bytes_uploaded],
          [before.bytes_downloaded, before.bytes_uploaded]);
endfunction
