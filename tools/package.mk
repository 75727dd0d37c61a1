# The archives that `pkg install` takes.

.PHONY: dist binary binary-name into-inst

dist:
	tar czf $(TARBALL) --sort=name --owner=0 --group=0 --transform 's,^,$(RELEASE)/,' \
	  --exclude=inst/include --exclude='*.so' --exclude='*.oct' --exclude='*.mex' --exclude=__pycache__ \
	  $(addprefix --exclude=,$(BUILT_BESIDE)) \
	  $(wildcard Makefile DESCRIPTION COPYING INDEX PKG_* README.md p*_install.m bin core docs inst \
	  kernels mex tests tools .ci .clang-* .gitignore)

# The name of the built package changes with whatever the build depends on, so one that was kept
# under this name is not stale. It must not match cpgpu-*.tar.gz, which is taken for the sources.
BUILD_SETTINGS = $(CFLAGS) $(CXXFLAGS) $(call of_toolkit,major) $(CARDS) $(if $(HAS_CUB),CUB) \
                 $(if $(HAS_NVCC),$(shell $(TOOLKIT)/bin/nvcc --version | grep -o 'V[0-9.]*$$'))
BINARY_NAME = $(shell OCTAVE='$(OCTAVE)' bash tools/binary/name '$(BUILD_SETTINGS)')
BINARY ?= build/$(BINARY_NAME)

binary:
	@$(MAKE) $(PARALLEL) all WERROR=
	@OCTAVE='$(OCTAVE)' bash tools/binary/pack $(OUT) '$(subst ','\'',$(BINARY))'

binary-name:
	@echo $(BINARY_NAME)

# For pre_install.m: pkg installs what it finds in inst/, and adds PKG_ADD and PKG_DEL itself.
# It can be given a checkout, which must lose no file. A copy of a helper there would be taken for
# a source, so post_install.m puts those in place.
into-inst: all
	cp -R $(OUT)/. inst && rm -f inst/PKG_ADD inst/PKG_DEL $(if $(wildcard .git),,$(SUPERSEDED))
	cd inst && rm -f $(PRIVATE_HELPERS) \
	  $(foreach file,$(wildcard inst/[@+]*/_*/*.m),$(patsubst $(OUT)/%,%,$(call installed,$(file))))
