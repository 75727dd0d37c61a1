## A LinearOperator of cupyx.scipy.sparse.linalg.  Its work is done by the helpers of cp, which a
## class cannot see, so it is given a handle to them.  See operator_of and operator_served.

classdef linear_operator
  properties (Access = private)
    state
    serve
  endproperties

  methods
    function self = linear_operator (state, serve)
      self.state = state;
      self.serve = serve;
    endfunction

    function y = mtimes (a, b)
      y = served (a, b, "mtimes");
    endfunction

    function y = times (a, b)
      y = served (a, b, "times");
    endfunction

    function y = plus (a, b)
      y = served (a, b, "plus");
    endfunction

    function y = minus (a, b)
      y = served (a, b, "minus");
    endfunction

    function y = mrdivide (a, b)
      y = served (a, b, "mrdivide");
    endfunction

    function y = mpower (a, b)
      y = served (a, b, "mpower");
    endfunction

    function y = uminus (self)
      y = self.serve ("uminus", self, []);
    endfunction

    function y = transpose (self)
      y = self.serve ("transpose", self, []);
    endfunction

    function y = ctranspose (self)
      y = self.serve ("ctranspose", self, []);
    endfunction

    function y = subsref (self, places)
      y = self.serve ("subsref", self, places);
    endfunction

    function varargout = size (self, varargin)
      [varargout{1:max (nargout, 1)}] = size (sparse (self.state.shape(1), self.state.shape(2)),
                                              varargin{:});
    endfunction

    function disp (self)
      printf ("  LinearOperator of shape %s and dtype %s\n", mat2str (self.state.shape),
              self.state.dtype);
    endfunction
  endmethods

  methods (Hidden)
    function op = state_of (self)
      op = self.state;
    endfunction

    function y = served (a, b, name)
      if (isa (a, "__cpgpu_objects__.linear_operator"))
        y = a.serve (name, a, b);
      else
        y = b.serve (name, a, b);
      endif
    endfunction
  endmethods
endclassdef
