## The rows of the states Y that an ode_problem shows to its OutputFcn.

function y = selected (problem, y)
  if (! isempty (problem.OutputSel))
    y = y(problem.OutputSel,:);
  endif
endfunction
