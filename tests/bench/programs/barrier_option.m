function [work, inputs] = barrier_option (small)
  ## Monte Carlo paths against a barrier. The generator is spelt out, so that checksums can agree.
  work = @simulate;
  inputs = {1 + floor(2147483646 * spread (merge (small, 2^12, 2^22), 1))};
endfunction

function payoff = simulate (state)
  m = 2147483647;
  price = lowest = 100 + 0 * state;
  for step = 1:50
    state = mod (16807 * state, m);
    radius = sqrt (-2 * log (state / m));
    state = mod (16807 * state, m);
    price = price .* exp (0.0002 + 0.03 * radius .* cos (2 * pi / m * state));
    lowest = min (lowest, price);
  endfor
  payoff = max (price - 100, 0) .* (lowest > 80);
endfunction
