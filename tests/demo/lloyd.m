## Lloyd's k-means, in plain Octave: finds the K centres C of the rows of X.
C = X(1:k,:);
for step = 1:10
  D = sum (X .^ 2, 2) - 2 * (X * C') + sum (C .^ 2, 2)';
  [~, label] = min (D, [], 2);
  member = double (label == 1:k);
  C = (member' * X) ./ max (sum (member, 1)', 1);
endfor
