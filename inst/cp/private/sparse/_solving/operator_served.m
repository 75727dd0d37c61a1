## Y = operator_served (NAME, A, B)
##
## The operator NAME of __cpgpu_objects__.linear_operator.

function y = operator_served (name, a, b)
  caller = "cupyx.scipy.sparse.linalg.LinearOperator";
  is_number = @(x) (isnumeric (x) || islogical (x)) && ! issparse (x) && cp.ndim (x) == 0;
  is_array = @(x) (isnumeric (x) || islogical (x)) && ! issparse (x);
  if (strcmp (name, "subsref"))
    y = referenced (caller, a, b);
    return;
  elseif (any (strcmp (name, {"mtimes", "times"})) && is_number (a))
    [a, b] = deal (b, a);
  elseif (strcmp (name, "mtimes") && is_array (a))
    y = applied (caller, state_of (b.'), cp.asarray (a).T).T;
    return;
  endif
  p = operator_of (caller, a);
  switch (name)
    case "ctranspose"
      y = made (p.shape([2, 1]), p.dtype, p.back, p.forth);
    case "transpose"
      y = made (p.shape([2, 1]), p.dtype, @(x) conjugated (p.back (conjugated (x))),
                @(x) conjugated (p.forth (conjugated (x))));
    case "uminus"
      y = a * -1;
    case {"mtimes", "times", "mrdivide"}
      if (is_number (b))
        if (strcmp (name, "mrdivide"))
          b = 1 ./ b;
        endif
        y = made (p.shape, cp.result_type (p.dtype, b), @(x) b .* p.forth (x),
                  @(x) b' .* p.back (x));
      elseif (! strcmp (name, "mtimes"))
        error ("%s: only a scalar can scale or divide it", caller);
      elseif (is_array (b))
        y = applied (caller, p, b);
      else
        q = operator_of (caller, b);
        expect (caller, p.shape(2) == q.shape(1), p, q);
        y = made ([p.shape(1), q.shape(2)], cp.result_type (p.dtype, q.dtype),
                  @(x) p.forth (q.forth (x)), @(x) q.back (p.back (x)));
      endif
    case {"plus", "minus"}
      q = operator_of (caller, b);
      expect (caller, isequal (p.shape, q.shape), p, q);
      join = str2func (name);
      y = made (p.shape, cp.result_type (p.dtype, q.dtype), @(x) join (p.forth (x), q.forth (x)),
                @(x) join (p.back (x), q.back (x)));
    case "mpower"
      expect (caller, p.shape(1) == p.shape(2), p, p);
      n = whole_numbers (caller, "the power", b, 0, 1);
      y = made (p.shape, p.dtype, @(x) repeated (p.forth, n, x), @(x) repeated (p.back, n, x));
    otherwise
      error ("%s: it has no operator %s", caller, name);
  endswitch
endfunction

function a = made (shape, dtype, forth, back)
  a = operator_object (struct ("shape", shape, "dtype", dtype, "matrix", [], "forth", forth,
                               "back", back));
endfunction

function expect (caller, conform, p, q)
  if (! conform)
    error ("Octave:nonconformant-args", "%s: the shapes %s and %s do not conform", caller,
           mat2str (p.shape), mat2str (q.shape));
  endif
endfunction

function x = repeated (f, n, x)
  for k = 1:n
    x = f (x);
  endfor
endfunction

function y = applied (caller, op, x)
  x = with_rank (caller, x, 1, 2);
  expect (caller, x.shape(1) == op.shape(2), op, x);
  y = op.forth (x);
endfunction

function y = referenced (caller, a, places)
  if (strcmp (places(1).type, "()"))
    places = [substruct(".", "dot"), places];
  elseif (! strcmp (places(1).type, "."))
    error ("%s: '{' is undefined", caller);
  endif
  name = places(1).subs;
  is_called = (numel (places) > 1 && strcmp (places(2).type, "()")
               && ! any (strcmp (name, {"shape", "dtype", "ndim", "T", "H"})));
  switch (name)
    case {"shape", "dtype"}
      y = state_of (a).(name);
    case "ndim"
      y = 2;
    case {"T", "transpose"}
      y = a.';
    case {"H", "adjoint"}
      y = a';
    case {"dot", "matvec", "matmat", "rmatvec", "rmatmat"}
      if (! is_called || numel (places(2).subs) != 1)
        error ("%s: %s takes one argument", caller, name);
      elseif (name(1) == "r")
        a = a';
      endif
      x = places(2).subs{1};
      if (name(1) == "d")
        y = a * x;
      else
        y = applied (caller, state_of (a), with_rank (caller, x, 1 + (name(end) == "t")));
      endif
    otherwise
      error ('%s: there is no attribute or method "%s"', caller, name);
  endswitch
  if (numel (places) > 1 + is_called)
    y = subsref (y, places(2 + is_called:end));
  endif
endfunction
