## What cupyx.scipy.stats.qmc.Sobol returns.

classdef sobol < handle
  properties (SetAccess = private)
    d
    bits
    scramble
    maxn
    num_generated = 0;
  endproperties

  properties (Access = private)
    directions
  endproperties

  methods
    function self = sobol (directions, bits, scramble)
      self.directions = directions;
      self.d = columns (directions);
      self.bits = bits;
      self.scramble = scramble;
      self.maxn = 2 ^ bits;
    endfunction

    function x = random (self, varargin)
      count = count_of (self, "n", varargin, 1);
      x = __cpgpu__ ("sobol_points", self.directions, true, self.num_generated, 1, count);
      x = __cpgpu_numpy__ (x, [count, self.d], "float64");
      self.num_generated += count;
    endfunction

    function x = random_base2 (self, varargin)
      count = 2 ^ count_of (self, "m", varargin, []);
      [fraction, ~] = log2 (self.num_generated + count);
      if (fraction != 0.5)
        error (["cupyx.scipy.stats.qmc.Sobol: %d points would have been made, which is no power ", ...
                "of two and spoils their balance; use random"], self.num_generated + count);
      endif
      x = random (self, count);
    endfunction

    function varargout = fast_forward (self, varargin)
      self.num_generated += count_of (self, "n", varargin, []);
      varargout = repmat ({self}, 1, nargout);
    endfunction

    function varargout = reset (self)
      self.num_generated = 0;
      varargout = repmat ({self}, 1, nargout);
    endfunction

    function disp (self)
      printf ("  <Sobol in %d dimensions, at point %d>\n", self.d, self.num_generated);
    endfunction
  endmethods

  methods (Access = private)
    ## A method's one argument, by position or by keyword.  It is at most the points that are left.
    function count = count_of (self, keyword, given, count)
      name = "cupyx.scipy.stats.qmc.Sobol";
      if (numel (given) == 1 || (numel (given) == 2 && strcmp (given{1}, keyword)))
        count = given{end};
      elseif (! isempty (given))
        error ('%s: the method takes one argument, "%s"', name, keyword);
      endif
      left = min (self.maxn, flintmax ()) - self.num_generated;
      count = __cpgpu_random__.point_count (name, ['"', keyword, '"'], count, left);
    endfunction
  endmethods
endclassdef
