## On each of two ranks: an array of more than 2^31 bytes, which MPI cannot count.

function check_large ()
  count = 2 ^ 31 + 5;
  places = [1, 2 ^ 30, 2 ^ 30 + 1, 2 ^ 31, 2 ^ 31 + 1, count];
  if (spmdIndex () == 1)
    x = zeros (count, 1, "uint8", "gpuArray");
    x(places) = 1:6;
    spmdSend (x, 2);
    spmdBroadcast (1, x);
  else
    for move = {@() spmdReceive(1), @() spmdBroadcast(1)}
      x = with_no_download (move{1});
      assert ({size(x), gather(x(places)), gather(x(places(2:end) - 2))},
              {[count, 1], uint8(1:6)', zeros(5, 1, "uint8")});
      clear x;
    endfor
  endif
endfunction
