## [FLAG1, ...] = read_flags (CALLER, GIVEN, NAME1, ...)
##
## As read_keywords, for keywords that are false unless they are given.

function varargout = read_flags (caller, given, varargin)
  defaults = [varargin; repmat({false}, size (varargin))];
  [varargout{1:numel (varargin)}] = read_keywords (caller, given, defaults{:});
  for k = 1:numel (varargin)
    if (! (isscalar (varargout{k}) && (islogical (varargout{k}) || isnumeric (varargout{k}))))
      error ('%s: "%s" must be true or false', full_name_of (caller), varargin{k});
    endif
    varargout{k} = gather (varargout{k} != 0);
  endfor
endfunction
