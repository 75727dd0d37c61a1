## What cp.get_array_module gives: a value that stands for a package.

classdef module
  properties (Access = private)
    name
  endproperties

  methods
    function self = module (name)
      self.name = name;
    endfunction

    function varargout = subsref (self, index)
      if (! (strcmp (index(1).type, ".") && isvarname (index(1).subs)))
        error ("%s: a module takes only the name of a function, as in xp.sum (a)", self.name);
      endif
      name = [self.name, ".", index(1).subs];
      index(1) = [];
      if (strcmp (name, [self.name, ".__name__"]))
        result = self.name;
      elseif (! isempty (meta.package.fromName (name)))
        result = __cpgpu_objects__.module (name);
      elseif (! isempty (index) && strcmp (index(1).type, ".") && isvarname (index(1).subs))
        ## A ufunc's method, as in xp.add.at.
        result = eval (sprintf ("@(varargin) %s.%s (varargin{:})", name, index(1).subs));
        index(1) = [];
      elseif (isempty (index) || ! strcmp (index(1).type, "()"))
        result = feval (name);
      elseif (isscalar (index))
        [varargout{1:nargout}] = feval (name, index.subs{:});
        return;
      else
        result = feval (name, index(1).subs{:});
        index(1) = [];
      endif
      varargout = {result};
      if (! isempty (index))
        [varargout{1:max (nargout, 1)}] = subsref (result, index);
      endif
    endfunction

    function tf = eq (a, b)
      tf = strcmp (class (a), class (b)) && strcmp (a.name, b.name);
    endfunction

    function tf = ne (a, b)
      tf = ! (a == b);
    endfunction

    function disp (self)
      printf ("  the module %s\n", self.name);
    endfunction
  endmethods
endclassdef
