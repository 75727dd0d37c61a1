# The package with other versions of Octave and CUDA, which come from conda-forge. Each is built
# from the tarball, in a folder of its own.
#
# make test-octave-8.2   runs the tests under that Octave
# make test-cuda-12.8    builds with that toolkit, runs the tests, and compiles their kernels

ELSEWHERE = build/versions/$@
UNPACK = mkdir -p $(ELSEWHERE) && $(MAKE) -s dist TARBALL=$(ELSEWHERE).tar.gz && \
         tar xzf $(ELSEWHERE).tar.gz -C $(ELSEWHERE) --strip-components=1

test-octave-%: FORCE
	@$(UNPACK)
	@bash tools/with-conda octave=$* $(MAKE) --no-print-directory -C $(ELSEWHERE) test

TOOLKIT_PACKAGES := cuda-nvcc-impl cuda-cccl $(addprefix cuda-,cudart-dev driver-dev nvrtc-dev nvtx-dev) \
                    $(patsubst %,libcu%-dev,blas fft solver sparse)

test-cuda-%: FORCE
	@$(UNPACK)
	@bash tools/with-conda "cuda-version=$* $(TOOLKIT_PACKAGES)" \
	  $(MAKE) --no-print-directory -C $(ELSEWHERE) test compile-kernels
