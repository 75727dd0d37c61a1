## YES = fusion_is_on ()
##
## Every file runs with fusion on and off.  A test that counts launches begins
##   %!testif ; fusion_is_on ()

function yes = fusion_is_on ()
  yes = ! strcmp (getenv ("CPGPU_FUSION"), "0");
endfunction
