## A matrix of cupyx.scipy.sparse.  Its work is done by the helpers of cp, which a class
## cannot see, so it is given handles to them.  See sparse_state and sparse_object.

classdef sparse_matrix
  properties (Access = private)
    state
    helpers
  endproperties

  methods
    function self = sparse_matrix (state, helpers)
      self.state = state;
      self.helpers = helpers;
    endfunction

    function y = mtimes (a, b)
      if (isnumeric (b))
        y = a;
        x = b;
        axis = 0;
      elseif (isnumeric (a))
        y = b;
        x = a;
        axis = 1;
      else
        y = served (a, b, "mtimes");
        return;
      endif
      m = y.state;
      if (! m.is_vector)
        [product, is_made] = __cpgpu__ ("matrix_apply", m.engine, m.dtype, x, axis);
        if (is_made)
          y = product;
          return;
        endif
      endif
      if (isgpuarray (x) || issparse (x) || ! isscalar (x))
        y = served (a, b, "mtimes");
      else
        y.state = y.helpers.scaled (m, x);
      endif
    endfunction

    function y = plus (a, b)
      y = served (a, b, "plus");
    endfunction

    function y = minus (a, b)
      y = served (a, b, "minus");
    endfunction

    function y = times (a, b)
      y = served (a, b, "times");
    endfunction

    function y = rdivide (a, b)
      y = served (a, b, "rdivide");
    endfunction

    function y = ldivide (a, b)
      y = served (a, b, "ldivide");
    endfunction

    function y = power (a, b)
      y = served (a, b, "power");
    endfunction

    function y = mrdivide (a, b)
      y = served (a, b, "mrdivide");
    endfunction

    function y = mldivide (a, b)
      y = served (a, b, "mldivide");
    endfunction

    function y = mpower (a, b)
      y = served (a, b, "mpower");
    endfunction

    function y = eq (a, b)
      y = served (a, b, "eq");
    endfunction

    function y = ne (a, b)
      y = served (a, b, "ne");
    endfunction

    function y = lt (a, b)
      y = served (a, b, "lt");
    endfunction

    function y = le (a, b)
      y = served (a, b, "le");
    endfunction

    function y = gt (a, b)
      y = served (a, b, "gt");
    endfunction

    function y = ge (a, b)
      y = served (a, b, "ge");
    endfunction

    function y = uminus (self)
      y = self.helpers.served ("uminus", self.state);
    endfunction

    function y = uplus (self)
      y = self.helpers.served ("uplus", self.state);
    endfunction

    function self = transpose (self)
      self.state = self.helpers.transposed (self.state, false);
    endfunction

    function self = ctranspose (self)
      self.state = self.helpers.transposed (self.state, true);
    endfunction

    function y = abs (self)
      y = self.helpers.served ("abs", self.state);
    endfunction

    function y = real (self)
      y = self.helpers.served ("real", self.state);
    endfunction

    function y = imag (self)
      y = self.helpers.served ("imag", self.state);
    endfunction

    function y = conj (self)
      y = self.helpers.served ("conj", self.state);
    endfunction

    ## What loops ask for most has a short way.
    function varargout = subsref (self, places)
      name = places(1).subs;
      used = 1;
      if (! ischar (name))
        name = "";
      endif
      if (strcmp (name, "T"))
        varargout = {transpose(self)};
      elseif (strcmp (name, "shape") || strcmp (name, "dtype"))
        varargout = {self.state.(name)};
      elseif (strcmp (name, "dot") && numel (places) > 1 && strcmp (places(2).type, "()")
              && isscalar (places(2).subs))
        varargout = {mtimes(self, places(2).subs{1})};
        used = 2;
      else
        [varargout{1:max (nargout, 1)}] = self.helpers.served ("subsref", self.state, places,
                                                               nargout == 0);
        return;
      endif
      if (numel (places) > used)
        [varargout{1:max (nargout, 1)}] = subsref (varargout{1}, places(used+1:end));
      endif
    endfunction

    function self = subsasgn (self, places, value)
      self = self.helpers.served ("subsasgn", self.state, places, value);
    endfunction

    function last = end (self, k, ~)
      last = [self.state.shape, 1](min (k, numel (self.state.shape) + 1)) - 1;
    endfunction

    function y = horzcat (varargin)
      error ("horzcat: to join matrices of cupyx.scipy.sparse, use its hstack");
    endfunction

    function y = vertcat (varargin)
      error ("vertcat: to join matrices of cupyx.scipy.sparse, use its vstack");
    endfunction

    ## Octave's questions are answered as for the gathered matrix.

    function varargout = gather (varargin)
      varargout = varargin;
      for k = 1:nargin
        if (isa (varargin{k}, "__cpgpu_objects__.sparse_matrix"))
          m = state_of (varargin{k});
          varargout{k} = gather (m.engine);
          if (m.dtype(1) == "c")
            varargout{k} = complex (varargout{k});
          endif
        else
          varargout{k} = gather (varargin{k});
        endif
      endfor
    endfunction

    function a = gpuarray (self)
      a = self.state.engine;
    endfunction

    function a = full (self)
      a = self.helpers.served ("toarray", self.state);
    endfunction

    function varargout = size (self, varargin)
      [varargout{1:max (nargout, 1)}] = size (self.state.engine, varargin{:});
    endfunction

    function yes = isequal (varargin)
      [varargin{:}] = gather (varargin{:});
      yes = isequal (varargin{:});
    endfunction

    function n = rows (self)
      n = rows (self.state.engine);
    endfunction

    function n = columns (self)
      n = columns (self.state.engine);
    endfunction

    function n = nnz (self)
      n = gather (nnz (self.state.engine));
    endfunction

    function yes = isempty (self)
      yes = isempty (self.state.engine);
    endfunction

    function yes = iscomplex (self)
      yes = self.state.dtype(1) == "c";
    endfunction

    function yes = isreal (self)
      yes = self.state.dtype(1) != "c";
    endfunction

    function yes = issparse (~)
      yes = true;
    endfunction

    function disp (self)
      m = self.state;
      printf ("  %s_%s of shape %s and dtype %s, with %d nonzero elements\n", m.format,
              merge (m.is_array, "array", "matrix"), mat2str (m.shape), m.dtype, nnz (self));
    endfunction
  endmethods

  methods (Hidden)
    function m = state_of (self)
      m = self.state;
    endfunction

    function y = served (a, b, name)
      if (isa (a, "__cpgpu_objects__.sparse_matrix"))
        y = a.helpers.served (name, a, b);
      else
        y = b.helpers.served (name, a, b);
      endif
    endfunction
  endmethods
endclassdef
