## A = cp.load (FILE, "max_header_size", 10000)
##
## Read an array from a .npy file of any version, byte order and memory order, or a
## struct of them from a .npz archive.  Long doubles become float64.
##
## Python objects are never unpickled, and records, strings and dates are refused:
## such a member of an archive is left out, with a warning.  "mmap_mode",
## "allow_pickle", "fix_imports" and "encoding" have no effect.
##
## Example:
##   file = [tempname(), ".npy"]; cp.save (file, magic (3)); cp.load (file), delete (file)

function a = load (file, varargin)
  [~, ~, ~, ~, longest] = read_keywords ("load", varargin, "mmap_mode", "", "allow_pickle", false,
    "fix_imports", true, "encoding", "ASCII", "max_header_size", 10000);
  longest = one_number ("load", '"max_header_size"', longest, 0);
  [stream, closer, path] = opened_file ("load", file);
  try
    start = fread (stream, [1, 4], "*char");
    if (strcmp (start, "PK\5\6"))
      a = struct ();  # libarchive does not know an archive with no members
    elseif (strncmp (start, "PK", 2))
      a = read_archive (file, path, longest);
    else
      a = read_npy (stream, longest);
    endif
  catch problem
    error (struct ("message", sprintf ("cp.load: %s: %s", file, problem.message),
                   "identifier", problem.identifier));
  end_try_catch
endfunction

## As in NumPy, a member that is no .npy file gives its bytes.
function arrays = read_archive (file, path, longest)
  arrays = struct ();
  reader = __cpgpu__ ("numpy open zip", path);
  members = 0;
  while (true)
    [found, name, bytes] = __cpgpu__ ("numpy next in zip", reader);
    members += found;
    if (members == 0)
      ## The file begins with a member, but libarchive goes by the list at its end.
      error ("the archive's list of members is damaged");
    elseif (! found)
      break;
    elseif (isempty (name))
      error ("the name of a member cannot be read");
    elseif (name(end) == "/")
      continue;
    endif
    name = name(1:end - 4 * (endsWith (name, ".npy") && numel (name) > 4));
    if (! strncmp (char (bytes(1:min (end, 6))), "\223NUMPY", 6))
      arrays.(name) = bytes;
      continue;
    endif
    try
      arrays.(name) = read_npy (bytes, longest);
    catch problem
      if (! endsWith (problem.message, {"cannot be loaded", "never loaded"}))
        error (struct ("message", [name, ": ", problem.message], "identifier", problem.identifier));
      endif
      warning ("cpgpu:npz-member", 'cp.load: %s: "%s" is left out: %s', file, name,
               problem.message);
    end_try_catch
  endwhile
endfunction
