## [NET, LOSS] = split_training (X, Y, HIDDEN, STEPS)
##
## Fit a network with one hidden layer to the rows of X and Y, on any number of ranks.  Each takes
## the gradient on its share of the rows, and one call adds up the whole struct of them.  All take
## the same step, so their networks stay the same.
##
##   mpirun -n 4 octave --eval 'pkg load cpgpu; split_training'
##   x = randn (1e4, 8);  nets = cpgpu.spmd (4, @split_training, x, sin (x(:, 1)), 32, 100);

function [net, loss] = split_training (x = sin ((1:2^17)' * sqrt (2:65)), y = x(:, 1) .* x(:, 2),
                                       hidden = 256, steps = 200)
  count = rows (x);
  cuts = floor ([spmdIndex() - 1, spmdIndex()] * count / spmdSize ());
  x = gpuarray (x(cuts(1)+1:cuts(2), :));
  y = gpuarray (y(cuts(1)+1:cuts(2), :));
  ## Random weights would differ between ranks; spmdBroadcast could then send the first rank's.
  weights = @(m, n) gpuarray (cos ((1:m)' * (1:n)) / sqrt (m));
  net = struct ("w1", weights (columns (x), hidden), "b1", zeros (1, hidden, "gpuArray"),
                "w2", weights (hidden, columns (y)), "b2", zeros (1, columns (y), "gpuArray"));
  gradient_of = cpgpu.grad (@share_of_loss);
  rate = 0.5 / hidden;

  for step = 1:steps
    g = spmdPlus (gradient_of (net, x, y, count));
    net.w1 -= rate * g.w1;
    net.b1 -= rate * g.b1;
    net.w2 -= rate * g.w2;
    net.b2 -= rate * g.b2;
  endfor

  loss = gather (spmdPlus (share_of_loss (net, x, y, count)));
  net = structfun (@gather, net, "UniformOutput", false);
  if (nargout == 0)
    if (spmdIndex () == 1)
      printf ("mean squared error after %d steps: %.9f\n", steps, loss);
    endif
    clear net;
  endif
endfunction

## Dividing by the count of all rows makes uneven shares add up to the mean.
function loss = share_of_loss (net, x, y, count)
  miss = tanh (x * net.w1 + net.b1) * net.w2 + net.b2 - y;
  loss = sum (miss(:) .^ 2) / count;
endfunction
