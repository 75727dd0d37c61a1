## Y = quadrature (X)
##
## The Hilbert transform of each column of the real gpuarray X.

function y = quadrature (x)
  ## The inverse ignores the imaginary parts that this gives the first and middle frequencies.
  spectrum = __cpgpu__ ("spectral_product", __cpgpu__ ("real_fft", x, 1), -1i);
  y = __cpgpu__ ("real_ifft", spectrum, 1, rows (x));
endfunction
