## [...] = sparse_served (NAME, ...)
##
## The operator NAME of __cpgpu_objects__.sparse_matrix.  One of two operands is given them as
## they are; any other, the sparse_state of its first.

function varargout = sparse_served (name, m, varargin)
  if (strcmp (name, "subsref"))
    [varargout{1:nargout}] = referenced (m, varargin{:});
  elseif (strcmp (name, "subsasgn"))
    varargout = {sparse_object(assigned (m, varargin{:}))};
  elseif (isempty (varargin))
    varargout = {sparse_object(sparse_method (m, name, {}))};
  elseif (isa (varargin{1}, "__cpgpu_objects__.linear_operator"))
    varargout = {operator_served(name, m, varargin{1})};
  else
    varargout = {sparse_object(sparse_operated (name, m, varargin{1}))};
  endif
endfunction

function varargout = referenced (m, places, is_statement)
  used = 1;
  if (strcmp (places(1).type, "()"))
    varargout = {sparse_indexed(m, places(1).subs)};
  elseif (! strcmp (places(1).type, "."))
    error ("'{' undefined for a matrix of cupyx.scipy.sparse");
  else
    name = places(1).subs;
    varargout = attribute (m, name);
    if (isempty (varargout))
      given = {};
      if (numel (places) > 1 && strcmp (places(2).type, "()"))
        [given, used] = deal (places(2).subs, 2);
      endif
      is_last = used == numel (places);
      if (is_statement && is_last && would_change (m, name))
        error ("%s: matrices are values, which no method changes; use A = A.%s (...)", name, name);
      endif
      [varargout{1:merge (is_last, nargout, 1)}] = sparse_method (m, name, given);
    endif
  endif
  varargout{1} = sparse_object (varargout{1});
  if (used < numel (places))
    [varargout{1:nargout}] = subsref (varargout{1}, places(used+1:end));
  endif
endfunction

## Whether SciPy's method of this name would change the matrix in place.
function yes = would_change (m, name)
  yes = (strcmp (name, "setdiag")
         || (! isempty (m.lists)
             && any (strcmp (name, {"eliminate_zeros", "sort_indices", "sum_duplicates"}))));
endfunction

## The value in a cell, which is empty if NAME is no attribute.
function found = attribute (m, name)
  switch (name)
    case "format"
      found = {m.format};
    case "ndim"
      found = {numel(m.shape)};
    case {"nnz", "size"}
      found = {sparse_count(m)};
    case {"mT", "H"}
      found = {sparse_transposed(m, name(1) == "H")};
    case {"real", "imag"}
      found = {sparse_method(m, name, {})};
    case {"data", "indices", "indptr", "row", "col", "offsets"}
      [lists, k] = list_named (m, name);
      found = lists(k);
    case "coords"
      found = {list_named(m, "row")(2 + m.is_vector:3)};
    otherwise
      found = {};
  endswitch
endfunction

function [lists, k] = list_named (m, name)
  [lists, names] = sparse_lists (m);
  k = find (strcmp (name, names));
  if (isempty (k))
    error ('cupyx.scipy.sparse: a "%s" matrix has no "%s", but has "%s"', m.format, name,
           strjoin (names, '", "'));
  endif
endfunction

function m = assigned (m, places, value)
  if (isscalar (places) && strcmp (places.type, "()"))
    m = sparse_assigned (m, places.subs, value);
    return;
  elseif (! strcmp (places(1).type, "."))
    error ("assignment: a sparse matrix takes only A(...) = value, and A.data = value and its kin");
  endif
  [lists, k] = list_named (m, places(1).subs);
  if (! isscalar (places))
    value = subsasgn (lists{k}, places(2:end), value);
  endif
  lists{k} = value;
  if (strcmp (m.format, "coo"))
    lists = {lists{1}, lists(2 + m.is_vector:3)};
  endif
  m = sparse_from_lists ("cupyx.scipy.sparse", lists, m.format, m.shape, "", m.is_array);
endfunction
