## SEEN = assert_invisible (BODY)
## SEEN = assert_invisible (BODY, OPTION, VALUE, ...)
##
## Run the lines of the cell BODY as a function, whose argument `to` moves an array: with loops left
## to Octave, taken when they are hot, taken at once, and on the host.  Fail unless each prints the
## same, ends with the same error and stack, and leaves the same bits in every variable.  SEEN has
## those of the first run.
##
## "functions"  Lines that follow the function in its file.
## "host"       Whether the host's run must agree too.  The default is true.
## "to"         The default is @gpuarray.
function seen = assert_invisible (body, varargin)
  options = struct ("functions", {{}}, "host", true, "to", @gpuarray);
  for k = 1:2:numel (varargin)
    options.(varargin{k}) = varargin{k+1};
  endfor
  [~, name] = fileparts (tempname ("", "loop_"));
  text = strjoin ([{["function [left__, failure__] = " name " (to)"], "failure__ = [];", "try"}, ...
                   body(:)', {"catch failure__", "end", "left__ = struct ();", ...
                   "for name__ = who ()'", "if (! any (regexp (name__{1}, '__$|^to$')))", ...
                   "left__.(name__{1}) = eval (name__{1});", "end", "end", "end"}, ...
                   options.functions(:)', {""}], "\n");
  kept = on_path ({[name ".m"], text});
  ## Parsing may warn, and starting the device may print a notice.
  evalc ("nargin (name); wait (gpuDevice ());");
  seen = with_loops ("0", @observed, name, options.to, true);
  ## From Octave 10, `lastwarn` also has those that are off, as from a file's first parsing.
  if (! isempty (strfind (seen.warning, " of file ")))
    seen = with_loops ("0", @observed, name, options.to, true);
  endif
  for setting = {"1", "always"}
    expect (with_loops (setting{1}, @observed, name, options.to, true), seen, setting{1}, text);
  endfor
  if (options.host)
    expect (with_loops ("0", @observed, name, @(x) x, false),
            with_loops ("always", @observed, name, options.to, false), "the host", text);
  endif
endfunction

## Only a strict run tells where a value is, and what kind of NaN or zero.
function seen = observed (name, to, is_strict)
  rand ("state", 1);
  warning ("off", "backtrace", "local");
  lastwarn ("");
  output = evalc ("[left, failure] = feval (name, to);");
  seen = struct ("output", output, "warning", lastwarn (), "error", {{}});
  if (! is_strict && isempty (strfind (output, seen.warning)))
    seen.warning = "";
  endif
  if (! isempty (failure))
    stack = failure.stack(1:find (strcmp ({failure.stack.name}, name), 1, "last"));
    seen.error = {failure.identifier, failure.message, [stack.line]};
    if (is_strict)
      seen.error(end+1:end+2) = {{stack.name}, [stack.column]};
    endif
  endif
  seen.variables = described (left, is_strict);
endfunction

function y = described (x, is_strict)
  if (isstruct (x) && isscalar (x))
    y = structfun (@(field) described (field, is_strict), x, "UniformOutput", false);
  elseif (iscell (x))
    y = cellfun (@(item) described (item, is_strict), x, "UniformOutput", false);
  elseif (isnumeric (x) || islogical (x))
    host = gather (x);
    y = struct ("value", host, "class", class (host), "is_complex", iscomplex (host));
    if (is_strict)
      y.is_device = isa (x, "gpuarray");
    endif
    if (is_strict && isfloat (host))
      y.bits = typecast (full (host(:)), "uint8");
    endif
  elseif (ischar (x))
    y = x;
  else
    y = class (x);
  endif
endfunction

function expect (got, wanted, way, text)
  if (isequaln (got, wanted))
    return;
  endif
  differs = @(a, b) fieldnames (a)(cellfun (@(f) ! (isfield (b, f) && isequaln (a.(f), b.(f))),
                                            fieldnames (a)))';
  parts = [differs(got, wanted), differs(got.variables, wanted.variables)];
  told = @(seen) [disp(seen.error), seen.warning, "\n"];
  error ("assert_invisible: with %s, these differ: %s\n%s\n%s%s", way, strjoin (parts, ", "), text,
         told (got), told (wanted));
endfunction
