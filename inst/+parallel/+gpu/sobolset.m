classdef sobolset
  ## P = parallel.gpu.sobolset (D)
  ## P = parallel.gpu.sobolset (D, "Skip", 0, "Leap", 0, "PointOrder", "standard")
  ##
  ## The Sobol sequence in D dimensions, up to 20000: points that fill the unit cube
  ## more evenly than random ones.  P acts as a matrix with a row for each of them,
  ## whose parts are made on the device when they are asked for.
  ##
  ## net (P, N) gives the first N points as a gpuarray, and P(I, J) some coordinates
  ## of any points.  scramble (P, "MatousekAffineOwen") gives a set with a random
  ## linear scramble and digital shift, drawn from the generator of gpurng, and
  ## scramble (P, "clear") a plain one.
  ##
  ## Skip is how many points are left out at the start, and Leap how many after
  ## each.  PointOrder is "standard" or "graycode", which is SciPy's.  These three
  ## properties can be set.  The others are Type, Dimensions and ScrambleMethod.
  ##
  ## The direction numbers are Joe and Kuo's of 2008, as in SciPy.  They come from
  ## NVIDIA's library cuRAND, which needs no GPU.
  ##
  ## Example:
  ##   try
  ##     p = scramble (parallel.gpu.sobolset (2), "MatousekAffineOwen");
  ##     4 * mean (sumsq (net (p, 4096), 2) < 1)
  ##   catch problem
  ##     disp (problem.message)  # says how to install cuRAND
  ##   end_try_catch
  ##
  ## See also: parallel.gpu.RandStream, cupyx.scipy.stats.qmc.Sobol.

  properties
    Skip = 0;
    Leap = 0;
    PointOrder = "standard";
  endproperties

  properties (SetAccess = private)
    Type = "Sobol";
    Dimensions
    ScrambleMethod = "";
  endproperties

  properties (Access = private)
    directions
  endproperties

  methods
    function p = sobolset (dimensions = [], varargin)
      name = "parallel.gpu.sobolset";
      dimensions = gather (dimensions);
      if (! (isscalar (dimensions) && __cpgpu_random__.is_whole (dimensions, 1, 20000)))
        error ("%s: D must be a whole number from 1 to 20000", name);
      endif
      options = __cpgpu_random__.options (name, varargin,
                                          struct ("Skip", 0, "Leap", 0, "PointOrder", "standard"));
      p.Skip = options.Skip;
      p.Leap = options.Leap;
      p.PointOrder = options.PointOrder;
      p.Dimensions = full (double (dimensions));
      p.directions = __cpgpu__ ("sobol_directions", name, p.Dimensions, 53);
    endfunction

    function p = set.Skip (p, count)
      p.Skip = __cpgpu_random__.point_count ("parallel.gpu.sobolset", "Skip", count, flintmax () - 1);
    endfunction

    function p = set.Leap (p, count)
      p.Leap = __cpgpu_random__.point_count ("parallel.gpu.sobolset", "Leap", count, flintmax () - 1);
    endfunction

    function p = set.PointOrder (p, order)
      if (! (ischar (order) && any (strcmpi (order, {"standard", "graycode"}))))
        error ('parallel.gpu.sobolset: PointOrder must be "standard" or "graycode"');
      endif
      p.PointOrder = lower (order);
    endfunction

    function p = scramble (p, method = p.ScrambleMethod)
      if (! (ischar (method) && any (strcmpi (method, {"MatousekAffineOwen", "clear", ""}))))
        error ('scramble: the method must be "MatousekAffineOwen" or "clear"');
      endif
      scrambles = strcmpi (method, "MatousekAffineOwen");
      p.ScrambleMethod = merge (scrambles, "MatousekAffineOwen", "");
      p.directions = __cpgpu__ ("sobol_directions", "scramble", p.Dimensions, 53,
                                {__cpgpu__("global_random_stream")}{scrambles});
    endfunction

    function x = net (p, count = [])
      x = points (p, ":", __cpgpu_random__.point_count ("net", "N", count, length (p)));
    endfunction

    function count = length (p)
      count = double (idivide (int64 (flintmax () - 1 - p.Skip), int64 (p.Leap + 1), "floor")) + 1;
    endfunction

    function varargout = size (p, dimension = 1:2)
      lengths = [length(p), p.Dimensions, 1](min (dimension, 3));
      varargout = {lengths};
      if (nargout > 1)
        varargout = num2cell ([lengths, ones(1, nargout)](1:nargout));
      endif
    endfunction

    function last = end (p, place, ~)
      last = size (p, place);
    endfunction

    function x = subsref (p, places)
      if (strcmp (places(1).type, "()") && numel (places(1).subs) == 2)
        [rows, columns] = places(1).subs{:};
        rows = gather (rows);
        if (islogical (rows))
          rows = find (rows);
        elseif (! __cpgpu_random__.is_whole (rows, 1, length (p)))
          error ("parallel.gpu.sobolset: rows must be whole numbers from 1 to %d", length (p));
        endif
        if (! (ischar (columns) || islogical (columns)
               || __cpgpu_random__.is_whole (gather (columns), 1, p.Dimensions)))
          error ("parallel.gpu.sobolset: columns must be whole numbers from 1 to %d", p.Dimensions);
        endif
        x = points (p, columns, numel (rows), full (double (rows)) - 1);
      elseif (strcmp (places(1).type, ".") && any (strcmp (places(1).subs, shown (p))))
        x = p.(places(1).subs);
      else
        error ("parallel.gpu.sobolset: takes the subscripts (I, J), or one of the properties %s",
               strjoin (shown (p), ", "));
      endif
      if (numel (places) > 1)
        x = subsref (x, places(2:end));
      endif
    endfunction

    function disp (p)
      printf ("  Sobol point set in %d dimensions (%d points)\n", p.Dimensions, length (p));
      for name = {"Skip", "Leap", "ScrambleMethod", "PointOrder"}
        printf ("%20s: %s\n", name{1}, num2str (p.(name{1})));
      endfor
    endfunction
  endmethods

  methods (Access = private)
    function names = shown (p)
      names = {"Type", "Dimensions", "Skip", "Leap", "ScrambleMethod", "PointOrder"};
    endfunction

    ## The first COUNT points, or those at the places from 0 that follow.
    function x = points (p, columns, count, varargin)
      x = __cpgpu__ ("sobol_points", p.directions(:, columns), strcmp (p.PointOrder, "graycode"),
                     p.Skip, p.Leap + 1, count, varargin{:});
    endfunction
  endmethods
endclassdef
