## [DTYPE, VALUE1, ...] = read_raw_keywords (CALLER, GIVEN, NAME1, DEFAULT1, ...)
##
## As read_keywords, after a "dtype" that is left as it is spelt, so that it keeps
## its byte order.

function [dtype, varargout] = read_raw_keywords (caller, given, varargin)
  names = [{"dtype"}, varargin(1:2:end)];
  first = find ([cellfun(@(x) ischar (x) && any (strcmp (x, names)), given), true], 1);
  place = [ones(1, first > 1), first + find(strcmp (given(first:2:end-1), "dtype"), 1) * 2 - 1];
  dtype = "float64";
  if (! isempty (place))
    [dtype, given{place(1)}] = deal (given{place(1)}, []);
  endif
  [~, varargout{1:numel (names) - 1}] = read_keywords (caller, given, "dtype", "", varargin{:});
endfunction
