## VALUE = python_literal (TEXT)
##
## Parse a Python literal, with no evaluation.  A string is text, True and False
## are logical, and an integer is a double.  A tuple, list or dictionary is a
## struct of its opening bracket and a cell of its items, where keys and values
## alternate.  Anything else gives [].

function value = python_literal (text)
  quoted = '''''''.*?''''''|""".*?"""|''(\\.|[^''\\\n])*+''|"(\\.|[^"\\\n])*+"';
  tokens = regexp (text, ['#[^\n]*|\\\r?\n|[uUrR]?(', quoted, ')|\w+|\S'], "match");
  tokens(cellfun (@(t) t(1) == "#" || (t(1) == "\\" && numel (t) > 1), tokens)) = [];
  [value, k] = parsed ([tokens, {"", ""}], 1, 0);
  if (k != numel (tokens) + 1)
    value = [];
  endif
endfunction

## K is that of the next token, or 0 after a mistake.
function [value, k] = parsed (tokens, k, depth)
  most_depth = 32;
  token = tokens{k++};
  value = [];
  if (is_string (token))
    value = unquoted (token);
    while (is_string (tokens{k}))
      value = [value, unquoted(tokens{k++})];
    endwhile
  elseif (any (strcmp (token, {"True", "False"})))
    value = token(1) == "T";
  elseif (any (strcmp (token, {"(", "[", "{"})) && depth < most_depth)
    [value, k] = bracketed (token, tokens, k, depth + 1);
  else
    if (strcmp (token, "+"))
      token = tokens{k++};
    endif
    value = integer_of (token);
    ## Python 2 wrote an L after a long integer.
    k = (k + strcmp (tokens{k - isempty(token)}, "L")) * ! isempty (value);
  endif
endfunction

function [value, k] = bracketed (opening, tokens, k, depth)
  closing = ")]}"(opening == "([{");
  value = struct ("bracket", opening, "items", {{}});
  while (! strcmp (tokens{k}, closing))
    [value.items{end+1}, k] = parsed (tokens, k, depth);
    is_key = opening == "{" && mod (numel (value.items), 2) == 1;
    if (k > 0 && strcmp (tokens{k}, merge (is_key, ":", ","))
        && ! (is_key && strcmp (tokens{k + 1}, "}")))
      k += 1;
    elseif (k == 0 || is_key || ! strcmp (tokens{k}, closing))
      k = 0;
      return;
    elseif (opening == "(" && isscalar (value.items))
      value = value.items{1};
    endif
  endwhile
  k += 1;
endfunction

function tf = is_string (token)
  tf = numel (token) > 1 && any (token(end) == "'\"");
endfunction

function text = unquoted (token)
  is_raw = any (token(1) == "rR");
  token = token(find (token == token(end), 1):end);
  quotes = merge (numel (token) >= 6 && all (token(1:3) == token(1)), 3, 1);
  text = token(quotes + 1:end - quotes);
  if (! is_raw && any (text == "\\"))
    [codes, between] = regexp (text, '\\(x[\da-fA-F]{2}|u00[\da-fA-F]{2}|[0-7]{1,3}|\n)', "match",
                               "split");
    text = [[between; cellfun(@escaped, codes, "UniformOutput", false), {""}]{:}];
  endif
endfunction

function text = escaped (code)
  text = "";
  if (code(2) != "\n")
    number = merge (isdigit (code(2)), base2dec (code(2:end), 8), base2dec (code(3:end), 16));
    text = merge (number < 127, char (min (number, 127)), "$");
  endif
endfunction

function value = integer_of (token)
  value = [];
  digits = lower (strrep (regexprep (token, 'L$', ""), "_", ""));
  if (regexp (token, '^(0(_?0)*|[1-9](_?\d)*+)L?$', "once"))
    value = str2double (digits);
    value = merge (isnan (value), Inf, value);
  elseif (regexp (token, '^0([xX](_?[\da-fA-F])++|[oO](_?[0-7])++|[bB](_?[01])++)L?$', "once"))
    value = base2dec (digits(3:end), [16 8 2](digits(2) == "xob"));
  endif
endfunction
