## Files of arrays, and of text.

%!function result = through_file (read, bytes)
%!  file = tempname ();
%!  remover = onCleanup (@() delete (file));
%!  stream = fopen (file, "w");
%!  fwrite (stream, bytes);
%!  fclose (stream);
%!  result = read (file);
%!endfunction

%!function bytes = bytes_from (write)
%!  file = tempname ();
%!  write (file);
%!  bytes = reshape (uint8 (fileread (file)), 1, []);
%!  delete (file);
%!endfunction

%!testif ; fusion_is_on ()
%! assert_as_numpy ("text");

%!test  # gzip, a byte order mark, another encoding, and bytes that are no UTF-8
%! file = [tempname(), ".gz"];
%! remover = onCleanup (@() delete (file));
%! cp.savetxt (file, magic (3));
%! assert (double (fileread (file)(1:2)), [31 139]);
%! [x, ~, z] = cp.loadtxt (file, "unpack", true);
%! assert ([gather(x); gather(z)], [8 3 4; 6 7 2]);
%! assert (gather (through_file (@cp.loadtxt, "\357\273\2771 2 # caf\351\r3 4")), [1 2; 3 4]);
%! wide = unicode2native ("1 2\n", "UTF-16");
%! assert (gather (through_file (@(file) cp.loadtxt (file, "encoding", "UTF-16"), wide)), [1 2]);
%! fail ("through_file (@cp.loadtxt, wide)", 'give its "encoding"');
%!error <line 3, column 1: "2,5" is no float64> cp.loadtxt ({"1 2", "", "1 2,5"})
%!error <line 2 has 1 columns, but line 1 has 2> cp.loadtxt ({"1 2", "3"})
%!warning <skipped 1 ragged lines> cp.genfromtxt ({"1 2", "3"}, "invalid_raise", false);

%!testif ; fusion_is_on ()  # NumPy reads an archive that was written here
%! file = [tempname(), ".npz"];
%! remover = onCleanup (@() delete (file));
%! code = ["import sys, numpy; print([(k, v.dtype.name, v.shape, complex(v.sum())) ", ...
%!         "for k, v in numpy.load(sys.argv[1]).items()] == [('arr_0', 'float64', (99, 99), 99), ", ...
%!         "(chr(233) + '/x', 'complex64', (), 2j), ('none', 'int8', (0,), 0)])"];
%! sizes = [];
%! for write = {@cp.savez, @cp.savez_compressed}
%!   write{1} (file(1:end-4), eye (99), "\303\251/x", single (2i), struct ("none", int8 (1:0)));
%!   [~, output] = system (sprintf ('"$(sh tools/python test)" -c "%s" "%s"', code, file));
%!   assert (output, "True\n");
%!   assert (gather (cp.load (file).arr_0), full (eye (99)));
%!   sizes(end+1) = stat (file).size;
%! endfor
%! assert (sizes(2) < sizes(1) / 20);
%! cp.savez (file);
%! assert (cp.load (file), struct ());
%!error <"../x" cannot name a member> cp.savez (tempname (), "../x", 1)
%!error <"arr_0" is given twice> cp.savez (tempname (), 1, "arr_0", 2)
%!error <cp.savez: cannot write> cp.savez (fullfile (tempname (), "a"), 1)

%!testif ; fusion_is_on ()
%! assert_as_numpy ("files");

%!function a = load_header (text)
%!  a = load_bytes ([147, double("NUMPY"), 1, 0, mod(numel (text), 256), fix(numel (text) / 256), ...
%!                   double(text), 1:16]);
%!endfunction

%!function a = load_fields (descr, shape)
%!  a = load_header (sprintf ("{'descr': %s, 'fortran_order': False, 'shape': %s}", descr, shape));
%!endfunction

%!assert (gather (load_header ("{\"shape\":(2L,2L,),\t'fortran_order':True,'descr':'u1'}\n")),
%!        uint8 ([1 3; 2 4]))
%!assert (gather (load_bytes (saved_bytes (NaN (1, 2)))), NaN (1, 2))
%!assert (gather (load_bytes (saved_bytes (cp.asarray (NaN, "float16")))), single (NaN))

%!error <promises 8000000000000 bytes of data, but 16 follow> load_fields ("'<f8'", "(1000000, 1000000)")
%!error <shape is too large> load_fields ("'<f8'", "(0, 4294967296, 4294967296)")
%!error <shape is too large> load_fields ("'<f8'", ["(", repmat("9", 1, 400), ",)"])
%!error <has 40 axes> load_fields ("'<f8'", ["(", repmat("1,", 1, 40), ")"])
%!error <not a tuple> load_fields ("'<f8'", "(2)")
%!error <not a dictionary> load_fields ("'<f8'", "(-1,)")
%!error <not a dictionary> load_fields ("'<f8'", "(1 + 1,)")
%!error <pickled Python objects> load_fields ("'|O'", "(1,)")
%!error <records> load_fields ("[('a', '<f8')]", "(1,)")
%!error <dtype "U3" cannot be loaded> load_fields ("'<U3'", "(1,)")
%!error <header claims 4294967295 bytes> load_bytes ([147, double("NUMPY"), 2, 0, 255, 255, 255, 255])
%!error <version 4.0> load_bytes ([147, double("NUMPY"), 4, 0, 0, 0])
%!error <not a .npy file> load_bytes ([])
%!error <cp.load: .*archive> load_bytes ("PK\003\004")
%!error <Python pickle> load_bytes ([128, 4, 75, 1, 46])
%!error <cp.load: cannot open .* not a regular file> cp.load (tempdir ())
%!error <cp.load: cannot open> cp.load (tempname ())
%!error <cp.save: cannot write> cp.save (fullfile (tempname (), "a"), 1)

%!testif ; fusion_is_on ()  # a damaged header gives an array that the file can hold, or a reason
%! original = saved_bytes (int16 ([1 2 3; 4 5 6]));
%! alphabet = uint8 ([double("{}()[],:'\" \n\\09L-<>TO%"), 0, 200]);
%! reasons = "header|dtype|shape|truncated|version|not a .npy|records|pickle";
%! state = rand ("state");
%! restore = onCleanup (@() rand ("state", state));
%! rand ("state", 1);
%! for k = 1:200
%!   bytes = original;
%!   places = randi (75, 1, randi (2));
%!   bytes(places) = alphabet(randi (numel (alphabet), size (places)));
%!   try
%!     count = load_bytes (bytes).size;
%!   catch problem
%!     assert (! isempty (regexp (problem.message, ["^cp.load: .*(", reasons, ")"])), problem.message);
%!     continue;
%!   end_try_catch
%!   assert (count <= 6);
%! endfor

%!function remove_folder (folder)
%!  confirm_recursive_rmdir (false, "local");
%!  rmdir (folder, "s");
%!endfunction

%!testif ; fusion_is_on ()  # saving follows a link and keeps the mode; a failure changes nothing
%! folder = tempname ();
%! mkdir (folder);
%! remover = onCleanup (@() remove_folder (folder));
%! [file, link] = deal (fullfile (folder, "a.npy"), fullfile (folder, "link.npy"));
%! mask = umask (77);
%! cp.save (fullfile (folder, "a"), 1);
%! umask (mask);
%! symlink (file, link);
%! cp.save (link, [1 2]);
%! assert (stat (file).modestr(1:10), "-rw-------");
%! ## A limit on the size of files stands for a full disk.
%! code = sprintf ("try, cp.save ('%s', zeros (1, 300)); catch e, disp (e.message); end", file);
%! [~, output] = system (sprintf ("trap '' XFSZ; ulimit -f 1; '%s' -qf -p '%s' --eval \"%s\" 2>&1",
%!                                fullfile (OCTAVE_HOME (), "bin", "octave-cli"),
%!                                __cpgpu_package__.folder (), code));
%! assert (! isempty (strfind (output, "not all of it was written")), output);
%! assert (gather (cp.load (file)), [1 2]);
%! assert (readdir (folder), {"."; ".."; "a.npy"; "link.npy"});

%!test  # a damaged list of members does not pass for an empty archive
%! file = [tempname(), ".npz"];
%! remove = onCleanup (@() delete (file));
%! cp.savez (file, "a", 1:3);
%! bytes = strrep (fileread (file), "PK\1\2", "XX\1\2");
%! stream = fopen (file, "w");
%! fwrite (stream, bytes);
%! fclose (stream);
%! fail ("cp.load (file)", "list of members is damaged");
