# The test programs, which link a second copy of the core built under the sanitizers.

SANITIZE := -O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all
PROGRAMS := $(patsubst tests/core/%.c,build/programs/%,$(filter tests/core/%.c, \
            $(or $(FILES),$(wildcard tests/core/*.c))))

.PHONY: programs
programs: $(PROGRAMS) $(if $(TOOLKIT),build/programs/compile_kernels)

$(PROGRAMS): build/programs/%: $(call objects,sanitized,tests/core/%.c $(CORE) $(GENERATED)/texts.c)
	$(call say,LINK,$@) $(CC) $(SANITIZE) '-Wl,-rpath,$$ORIGIN' -o $@ $^ $(LDFLAGS) $(CORE_LIBS)
	@ln -sf $(addprefix ../inst/,libcpgpu_cub.so prebuilt cpgpu-compiler find-cuda) $(@D)

build/sanitized/%.c.o: %.c $(GENERATED)/options
	$(call say,CC,$< sanitized) $(CC) -std=gnu11 $(SANITIZE) -Itests/support/native $(COMPILE)

build/programs/compile_kernels: build/objects/tests/support/native/compile_kernels.c.o
	$(call say,LINK,$@) $(CC) -o $@ $< -l:libnvrtc.so.$(call of_toolkit,major) \
	  $(foreach folder,$(call of_toolkit,libraries),-L$(folder) -Wl,-rpath,$(folder))

.PHONY: compile-kernels architectures notebook table memcheck racecheck
# Failed calls of the driver are expected, as for an allocation that is too large. tests/faults is
# left out, since it faults on purpose and replaces the driver and the allocator.
SANITIZER = compute-sanitizer --tool $@ --error-exitcode 9 --target-processes all \
            --report-api-errors no --launch-timeout 120
# NVIDIA's own kernels are slow to check for races.
racecheck: SANITIZER += --kernel-name kns=cpg_
memcheck racecheck: all
	@PATH="$$PATH:$(TOOLKIT)/bin" CPGPU_BACKEND=cuda TEST_UNDER='$(SANITIZER)' bash tests/run \
	  $(or $(FILES),$(shell ls -S $(filter-out tests/faults/%,$(wildcard tests/*/*.tst)) tests/*.txt inst/*-tst))

# With a GPU the tests have compiled their kernels, and with no toolkit they leave none.
compile-kernels:
	@test ! -d build/kernels || CPGPU_DUMP_DIR=build/kernels TEST_JOBS=$${TEST_JOBS:-$$(nproc)} \
	  build/programs/compile_kernels

architectures: programs
	@TOOLKIT='$(TOOLKIT)' NVCC='$(NVCC)' bash tests/support/native/compile_for_each_card.sh

notebook:
	@bash tests/notebook/run.sh

table: all
	CPGPU_BACKEND=cpu $(RUN_OCTAVE) --path "$$PWD/$(OUT)" --path "$$PWD/tests/table" \
	  --path "$$PWD/tests/support" --eval 'puts (function_table ());' >build/functions.md
	cp build/functions.md docs

include tests/versions.mk
