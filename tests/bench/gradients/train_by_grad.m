function W = train_by_grad (X, Y, W1, W2)
  ## The work of workloads/mlp_train.m, with no derivative worked out by hand.
  rate = 0.1 / rows (X);
  gradients = cpgpu.grad (@cross_entropy, [1 2]);
  for step = 1:20
    [d1, d2] = gradients (W1, W2, X, Y);
    W1 = W1 - rate * d1;
    W2 = W2 - rate * d2;
  endfor
  W = abs (W2);
endfunction

function loss = cross_entropy (W1, W2, X, Y)
  Z = tanh (X * W1) * W2;
  E = exp (Z - max (Z, [], 2));
  loss = -sum ((Y .* log (E ./ sum (E, 2)))(:));
endfunction
