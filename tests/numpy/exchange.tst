## DLPack and the array interface from Octave, and the installed C library. exchange.py has the
## tests with other tools.

%!function bytes = in_use ()
%!  bytes = cpgpu.stats ().bytes_in_use;
%!endfunction

%!test
%! for x = {magic(4), single([1i 2; 3 4]), int8(ones (2, 3, 4)), [true; false], zeros(0, 3)}
%!   a = cp.from_dlpack (cp.to_dlpack (gpuarray (x{1})));
%!   assert (gather (a), x{1});
%! endfor
%! a = cp.from_dlpack (cp.to_dlpack (cp.asarray (1:3, "dtype", "float16"), "stream", 1));
%! assert ({a.shape, a.dtype, gather(a)}, {3, "float16", single(1:3)});
%! assert (gather (cp.from_dlpack (a)), single (1:3));
%! assert (gather (cp.from_dlpack (cp.to_dlpack (sqrt (gpuarray ([-4; 4]))))), [2i; 2]);

## Neither side's assignment shows on the other.
%!test
%! g = gpuarray (magic (4));
%! a = cp.from_dlpack (cp.to_dlpack (g));
%! [theirs, ours] = deal (cp.cuda.array_interface (a), cp.cuda.array_interface (g));
%! assert (theirs.data, ours.data);
%! clear theirs ours
%! g(1) = 0;
%! h = gpuarray (a);
%! clear a
%! h(2) = 0;
%! assert (gather ([g(1:2); h(1:2)]), [0 5; 16 0]);

%!test
%! before = in_use ();
%! c = cp.to_dlpack (gpuarray (magic (10)));
%! assert ({class(c), strtrim(disp (c)), in_use()}, {"capsule", "<DLPack tensor>", before + 800});
%! copy = c;
%! clear c
%! assert (in_use (), before + 800);
%! clear copy
%! assert (in_use (), before);

%!test
%! before = in_use ();
%! address = cp.to_dlpack (gpuarray (magic (10)), "address", true);
%! assert (class (address), "uint64");
%! a = cp.from_dlpack (address, "address", true);
%! assert (gather (a), magic (10));
%! clear a
%! assert (in_use (), before);

%!test
%! before = in_use ();
%! fields = cp.cuda.array_interface (gpuarray (single (magic (4)(:, 1:3))));
%! assert ({fields.shape, fields.strides, fields.typestr, fields.version}, {[4 3], [4 16], "<f4", 3});
%! assert ([fields.stream != 0, in_use()], [canUseGPU(), before + 48]);
%! clear fields
%! assert (in_use (), before);

%!test
%! [c, file] = deal (cp.to_dlpack (gpuarray (1:3)), tempname ());
%! save ("-binary", file, "c");
%! saved = load (file);
%! delete (file);
%! assert (saved.c, []);
%! cp.from_dlpack (c);
%! fail ("cp.from_dlpack (c)", "cp.from_dlpack: the capsule has already been consumed");
%!error <cp.from_dlpack: X must be a capsule> cp.from_dlpack (uint64 (4096))
%!error <there is no tensor at the address 8> cp.from_dlpack (8, "address", true)
%!error <cp.to_dlpack: there is no stream> cp.to_dlpack (gpuarray (1:3), "stream", 77)

%!test
%! where = cpgpu.paths ();
%! program = tempname ();
%! words = strrep ({where.include, where.library, program}, "'", "'\\''");
%! [status, output] = system (sprintf (["cc -std=c11 -Wall -Wextra -Werror docs/examples/share.c -I'%s' " ...
%!                                      "-L'%s' -Wl,-rpath,'%s' -lcpgpu -o '%s' 2>&1 && '%s'"],
%!                                     words{[1 2 2 3 3]}));
%! [~] = unlink (program);
%! assert ({status, output}, {0, "lent 4 elements of 64 bits\nthe sum is 30\n"});
