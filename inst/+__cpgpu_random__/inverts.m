## TF = __cpgpu_random__.inverts (CALLER, ENGINE, TRANSFORM)
##
## Whether a NormalTransform asks for inversion.  "" is the engine's default.

function tf = inverts (caller, engine, transform)
  tf = ischar (transform) && strcmpi (transform, "Inversion");
  if (! (tf || (ischar (transform) && (isempty (transform) || (strcmpi (transform, "BoxMuller")
                                                               && strcmp (engine, "philox"))))))
    error ('%s: NormalTransform must be "Inversion", or for Philox "BoxMuller"', caller);
  endif
endfunction
