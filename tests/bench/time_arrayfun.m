function time_arrayfun (side = 2048, most = 500)
  ## Time Mandelbrot through arrayfun, and the same loop in CUDA C.  It needs a GPU.
  [x, y] = meshgrid (linspace (-2, 0.6, side), linspace (-1.3, 1.3, side));
  x = gpuarray (x);
  y = gpuarray (y);
  loops = {"real", @in_parts, ["double re = 0, im = 0;", ...
                               "while (count < most && re * re + im * im <= 4) {", ...
                               "  const double next = re * re - im * im + a;", ...
                               "  im = 2 * re * im + b; re = next; count++; }"];
           "complex", @in_complex, ["double re = a, im = b;", ...
                                    "for (; count < most && hypot (re, im) <= 2; count++) {", ...
                                    "  const double next = re * re - im * im + a;", ...
                                    "  im = re * im + im * re + b; re = next; }"]};
  for loop = loops'
    [name, f, body] = loop{:};
    code = ['extern "C" __global__ void escape (const double *x, const double *y, double *out,', ...
            "double most, int n) { const int k = blockIdx.x * blockDim.x + threadIdx.x;", ...
            "if (k >= n) return; const double a = x[k], b = y[k]; double count = 0;", ...
            body, "out[k] = count; }"];
    in_octave = @() arrayfun (f, x, y, most);
    ## Only with no fused multiply-add does CUDA C round as Octave does.
    for fused = {"false", "true"}
      kernel = cp.RawKernel (code, "escape", "options", {["--fmad=" fused{1}]});
      in_c = @() kernel (ceil (numel (x) / 256), 256, {x, y, x, most, numel(x)});
      differing = gather (nnz (in_octave () != in_c ()));
      ms = 1e3 * [gputimeit(in_octave), gputimeit(in_c)];
      printf ("%-8s fmad=%-5s  arrayfun %.3f ms  CUDA C %.3f ms  ratio %.2f  %d points differ\n",
              name, fused{1}, ms, ms(1) / ms(2), differing);
    endfor
  endfor
endfunction

function count = in_parts (a, b, most)
  re = im = count = 0;
  while (count < most && re * re + im * im <= 4)
    next = re * re - im * im + a;
    im = 2 * re * im + b;
    re = next;
    count++;
  endwhile
endfunction

function count = in_complex (a, b, most)
  z = c = complex (a, b);
  count = 0;
  while (count < most && abs (z) <= 2)
    z = z * z + c;
    count++;
  endwhile
endfunction
