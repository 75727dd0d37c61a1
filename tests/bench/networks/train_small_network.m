function [seconds, losses] = train_small_network (type, side, batch, width, steps, rounds)
  ## Train small_network with Adam.  Gives the least time of a step over the ROUNDS, each of so many
  ## STEPS, and the loss of each round's last step.
  made = @(varargin) gpuarray (cast (sin ((1:prod ([varargin{:}])) .^ 2), type));
  weights = @(varargin) dlarray (reshape (made (varargin{:}), varargin{:}) / 8);
  filled = @(value, count) gpuarray (repmat (cast (value, type), count, 1));
  for k = 1:2
    [inputs, outputs] = deal ([1, width](k), k * width);
    p.(sprintf ("conv%d", k)) = struct ("Weights", weights (3, 3, inputs, outputs),
                                        "Bias", dlarray (filled (0, outputs)));
    p.(sprintf ("norm%d", k)) = struct ("Offset", dlarray (filled (0, outputs)),
                                        "Scale", dlarray (filled (1, outputs)));
    state.(sprintf ("mean%d", k)) = filled (0, outputs);
    state.(sprintf ("variance%d", k)) = filled (1, outputs);
  endfor
  p.last = struct ("Weights", weights (10, (side / 4) ^ 2 * 2 * width) / 8,
                   "Bias", dlarray (filled (0, 10)));
  X = dlarray (reshape (made (side, side, batch), side, side, 1, batch), "SSCB");
  T = gpuarray (cast ((0:9)' == mod (0:batch - 1, 10), type));
  [average, squares, iteration, seconds, losses] = deal ([], [], 0, Inf, zeros (1, rounds));
  for round = 1:rounds
    wait (gpuDevice ());
    start = tic ();
    for step = 1:steps
      iteration += 1;
      [loss, gradients, state] = dlfeval (@small_network, p, state, X, T);
      [p, average, squares] = adamupdate (p, gradients, average, squares, iteration);
    endfor
    wait (gpuDevice ());
    seconds = min (seconds, toc (start) / steps);
    losses(round) = gather (extractdata (loss));
  endfor
endfunction
