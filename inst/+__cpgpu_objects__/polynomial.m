## What cp.poly1d gives. The highest coefficient comes first, and is not zero unless it is alone.

classdef polynomial
  properties (SetAccess = private)
    coeffs
    variable
  endproperties

  methods
    function self = polynomial (coeffs, variable)
      self.coeffs = coeffs;
      self.variable = variable;
    endfunction

    function result = subsref (self, index)
      c = self.coeffs;
      [kind, given] = deal (index(1).type, index(1).subs);
      index(1) = [];
      if (! strcmp (kind, ".") && numel (given) != 1)
        error ("cp.poly1d: a polynomial takes one argument");
      elseif (strcmp (kind, "()"))
        result = cp.polyval (c, given{1});
      elseif (strcmp (kind, "{}"))
        result = cp.zeros (zeros (1, 0), c.dtype);
        if (given{1} >= 0 && given{1} < c.size)
          result = c(-1 - given{1});
        endif
      elseif (any (strcmp (given, {"deriv", "integ"})))
        options = {};
        if (! isempty (index) && strcmp (index(1).type, "()"))
          [options, index] = deal (index(1).subs, index(2:end));
        endif
        result = feval (given, self, options{:});
      else
        switch (given)
          case {"coeffs", "c", "coef", "coefficients"}
            result = c;
          case {"order", "o"}
            result = c.size - 1;
          case {"roots", "r"}
            result = cp.roots (c);
          case "variable"
            result = self.variable;
          otherwise
            error ('cp.poly1d: there is no property or method "%s"', given);
        endswitch
      endif
      if (! isempty (index))
        result = subsref (result, index);
      endif
    endfunction

    function p = deriv (self, times = 1)
      validateattributes (times, {"numeric"}, {"scalar", "integer", ">=", 0}, "cp.poly1d.deriv");
      c = self.coeffs;
      for k = 1:times
        c = c(":-1") .* cp.arange (c.size - 1, 0, -1);
      endfor
      p = cp.poly1d (c);
    endfunction

    ## There is one constant, or one for each integration.
    function p = integ (self, times = 1, constants = 0)
      validateattributes (times, {"numeric"}, {"scalar", "integer", ">=", 0}, "cp.poly1d.integ");
      if (numel (constants) != 1 && numel (constants) < times)
        error ("cp.poly1d.integ: there must be one constant, or %d", times);
      endif
      c = self.coeffs;
      constants = cp.resize (constants, times);
      for k = 0:times - 1
        c = cp.append (c ./ cp.arange (c.size, 0, -1), constants(k));
      endfor
      p = cp.poly1d (c);
    endfunction

    function p = plus (a, b)
      p = cp.polyadd (a, b);
    endfunction

    function p = minus (a, b)
      p = cp.polysub (a, b);
    endfunction

    function p = mtimes (a, b)
      p = cp.polymul (a, b);
    endfunction

    function p = mrdivide (a, b)
      if (! (isnumeric (b) && isscalar (b)))
        error ("cp.poly1d: a polynomial can be divided only by a scalar");
      endif
      p = cp.poly1d (a.coeffs ./ b);
    endfunction

    function p = mpower (a, n)
      validateattributes (n, {"numeric"}, {"scalar", "integer", ">=", 0}, "cp.poly1d", "the power");
      p = cp.poly1d (1);
      for k = 1:n
        p = cp.polymul (a, p);
      endfor
    endfunction

    function p = uminus (a)
      p = cp.poly1d (-a.coeffs);
    endfunction

    function p = uplus (p)
    endfunction

    function tf = eq (a, b)
      tf = strcmp (class (a), class (b)) && cp.array_equal (a.coeffs, b.coeffs);
    endfunction

    function tf = ne (a, b)
      tf = ! (a == b);
    endfunction

    function disp (self)
      printf ("  poly1d(%s)\n", cp.array2string (self.coeffs, "separator", ", ",
                                                 "prefix", "  poly1d("));
    endfunction
  endmethods
endclassdef
