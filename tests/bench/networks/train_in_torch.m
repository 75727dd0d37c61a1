function rows = train_in_torch (cases)
  ## For each row of arguments of train_small_network, what that gives under PyTorch: the seconds and
  ## then the losses.  It is empty if python3 lacks PyTorch.
  rows = [];
  probe = 'import importlib.util as u; exit(not u.find_spec("torch"))';
  [missing, ~] = system (["python3 -c '" probe "' 2>&1"]);
  if (! missing)
    script = fullfile (fileparts (mfilename ("fullpath")), "against_torch.py");
    [status, output] = system (sprintf ("python3 -B '%s' %s", strrep (script, "'", "'\\''"),
                                        sprintf (" %s,%d,%d,%d,%d,%d", cases'{:})));
    assert (status == 0, "against_torch.py failed");
    rows = reshape (sscanf (output, "%f"), [], size (cases, 1))';
  endif
endfunction
