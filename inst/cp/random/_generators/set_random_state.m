## cp.random.set_random_state (RS)
##
## Have the functions of cp.random draw from RS, which cp.random.RandomState or
## cp.random.get_random_state gave.  With the first, a script that calls
## cp.random.seed gets CuPy's numbers.  Octave's rand and its kin are not affected.
##
## Example:
##   usual = cp.random.get_random_state ();
##   cp.random.set_random_state (usual);
##
## See also: cp.random.RandomState.

function set_random_state (varargin)
  rs = read_keywords ("random.set_random_state", varargin, "rs", []);
  if (! is_generator (rs, "RandomState"))
    error ("cp.random.set_random_state: takes a generator from cp.random.RandomState");
  endif
  [~] = __cpgpu__ ("numpy_random_stream", stream_of (rs));
endfunction
