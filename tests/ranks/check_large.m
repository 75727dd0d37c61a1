## On each of two ranks: an array of more than 2^31 bytes, which MPI cannot count.

function check_large ()
  count = 2 ^ 31 + 5;
  places = [1, 2 ^ 30, 2 ^ 30 + 1, 2 ^ 31, 2 ^ 31 + 1, count];
  if (spmdIndex () == 1)
    x = zeros (count, 1, "uint8", "gpuArray");
    x(places) = 1:6;
    spmdSend (x, 2);
  else
    x = with_no_download (@spmdReceive, 1);
  endif
  assert ({size(x), gather(x(places)), gather(x(places([2, 4, 6]) - 1))},
          {[count, 1], uint8(1:6)', zeros(3, 1, "uint8")});
  ## The host takes seconds to map each copy.
  if (strcmp (cpgpu.backend (), "cuda"))
    assert (gather (spmdPlus (x)(places)), uint8 (2:2:12)');
    assert (gather (spmdBroadcast (2, x)(places)), uint8 (1:6)');
  endif
endfunction
