## Parse each file named on the command line, and print FAIL for one that draws a
## warning.  This stands in for a linter: MISS_HIT cannot read Octave's own syntax.

for id = {"assign-as-truth-value", "deprecated-syntax", "function-name-clash", ...
          "missing-semicolon", "possible-matlab-short-circuit", "variable-switch-label"}
  warning ("on", ["Octave:" id{1}]);
endfor
warning ("off", "backtrace");
## A class is parsed with those that it inherits from.
addpath (fullfile (fileparts (mfilename ("fullpath")), "..", "inst"));

for file = argv ()'
  try
    ## Octave mistakes the name after "catch" for a statement without its semicolon.
    lines = strsplit (fileread (file{1}), "\n", "CollapseDelimiters", false);
    catches = find (! cellfun ("isempty", regexp (lines, '^\s*catch \w+$', "once")));
    faults = regexp (evalc ("__parse_file__ (file{1})"), '[^\n]+', "match");
    for k = catches
      faults(startsWith (faults, sprintf ("warning: missing semicolon near line %d,", k))) = [];
    endfor
  catch problem
    faults = {problem.message};
  end_try_catch
  for k = find (! cellfun ("isempty", regexp (lines, '\t|\s$', "once")))
    faults{end+1} = sprintf ("line %d has a tab or a trailing space", k);
  endfor
  if (! isempty (faults))
    printf ("%s\n", faults{:}, ["FAIL " file{1}]);
  endif
endfor
