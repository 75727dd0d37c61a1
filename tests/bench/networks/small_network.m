function [loss, gradients, state] = small_network (p, state, X, T)
  ## The loss of two blocks of convolution, normalisation and pooling, and a linear layer.
  ## against_torch.py has the same network.
  Y = dlconv (X, p.conv1.Weights, p.conv1.Bias, "Padding", "same");
  [Y, state.mean1, state.variance1] = batchnorm (Y, p.norm1.Offset, p.norm1.Scale, state.mean1,
                                                 state.variance1);
  Y = maxpool (relu (Y), 2, "Stride", 2);
  Y = dlconv (Y, p.conv2.Weights, p.conv2.Bias, "Padding", "same");
  [Y, state.mean2, state.variance2] = batchnorm (Y, p.norm2.Offset, p.norm2.Scale, state.mean2,
                                                 state.variance2);
  Y = maxpool (relu (Y), 2, "Stride", 2);
  loss = crossentropy (softmax (fullyconnect (Y, p.last.Weights, p.last.Bias)), T);
  gradients = dlgradient (loss, p);
endfunction
