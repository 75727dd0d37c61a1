# make         builds the package in build/inst      make core   builds only libcpgpu.so
# make demo    sets up, then runs k-means twice      make test   sets up, then runs every test
# make dist    makes the tarball for pkg install     make lint   runs the linters [on FILES="..."]
# make binary  packs the built package, which then installs with no compiler
# make bench   measures speed [PARTS="workloads cpu ..."] [ONLY=pattern]; see docs/performance.md
#
# CUDA=no builds the cpu back end alone. CUB=no leaves out CUB's sort, the GPU's interpreter and the
# prebuilt kernels, which are slow to compile. CUDA_HOME chooses the toolkit, and CUDA_ARCH the cards
# to prebuild for, as in CUDA_ARCH="sm_75 sm_90". WERROR= lets warnings pass.

OCTAVE ?= octave-cli
MKOCTFILE ?= mkoctfile
WERROR ?= -Werror
CFLAGS ?= -O2 -g1
CXXFLAGS ?= -O2

RELEASE = cpgpu-$(shell sed -n 's/^Version: //p' DESCRIPTION)
TARBALL ?= $(RELEASE).tar.gz
OUT := build/inst
GENERATED := build/generated
RUN_OCTAVE = $(OCTAVE) --norc --no-history --quiet
REQUIRE_OCTAVE = MKOCTFILE='$(MKOCTFILE)' sh tools/require-octave
# Goes before a command that needs Octave, once the set-up has run.
RECENT = $(shell $(REQUIRE_OCTAVE) >/dev/null 2>&1 || echo bash tools/with-conda octave=10.3)
files = $(sort $(shell find $(1) -type f -name '$(2)' 2>/dev/null))
objects = $(patsubst %,build/$(1)/%.o,$(2))
# Leaves the target alone if its text is the same, so that nothing is rebuilt for it.
update = mkdir -p $(@D) && { $(1); } >$@.new && { cmp -s $@.new $@ && rm $@.new || mv $@.new $@; }
PARALLEL = --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))
say = @mkdir -p $(@D) && $(if $(V),set -x,echo '  $(1) $(2)') &&

FIND_CUDA = sh tools/find-cuda
TOOLKIT := $(if $(filter no,$(CUDA)),,$(shell CUDA_HOME='$(CUDA_HOME)' $(FIND_CUDA)))
of_toolkit = $(if $(TOOLKIT),$(shell $(FIND_CUDA) $(1) $(TOOLKIT)))
TOOLKIT_INCLUDES := $(call of_toolkit,includes)
CARDS := $(if $(filter no,$(CUB)),,$(if $(TOOLKIT),$(or $(CUDA_ARCH),$(call of_toolkit,cards))))
# NVIDIA's wheels may have neither.
HAS_NVCC := $(and $(CARDS),$(wildcard $(TOOLKIT)/bin/nvcc))
HAS_CUB := $(and $(HAS_NVCC),$(wildcard $(TOOLKIT_INCLUDES:%=%/cub/cub.cuh)))
PREBUILT := $(OUT)/prebuilt/$(call of_toolkit,major)

CORE := $(filter-out core/device/cuda/$(if $(TOOLKIT),programs/)%,$(call files,core,*.c))
HANDLE := $(call files,mex/handle,*.cc)
# The handle is compiled as one file, which shares Octave's headers and takes a quarter of the time.
HANDLE_OBJECT := $(call objects,objects,$(GENERATED)/handle.cc)
COMMANDS := $(call files,mex/commands,*.c)
GATEWAY := $(strip $(wildcard mex/*.c) $(COMMANDS))
OCTAVE_MAJOR = $(shell $(REQUIRE_OCTAVE) 2>/dev/null)
# Octave has its own from version 8 on.
SUPERSEDED := $(if $(filter 7,$(OCTAVE_MAJOR)),,inst/pagetranspose.m inst/pagectranspose.m)
# The helpers of cp, whatever their subject, go in the one private folder that its functions see.
HELPERS := $(call files,inst/cp/private,*.m)
PRIVATE_HELPERS := $(addprefix private/,$(notdir $(HELPERS)))
# A folder whose name begins with "_" only groups files by subject, and is not installed. The
# functions of cp and cupyx go where genpath does not look, since many have the names of Octave's.
ungrouped = $(subst $() ,/,$(filter-out _%,$(subst /, ,$(dir $(1)))))
installed = $(patsubst inst/%,$(OUT)/%,$(patsubst inst/cupyx/%,inst/private/cupyx/%, \
            $(patsubst inst/cp/%,inst/private/cp/%,$(call ungrouped,$(1))/$(notdir $(1)))))
# `into-inst` leaves these beside their sources.
GROUPED_COPIES := $(addprefix inst/,$(notdir $(wildcard inst/_*/*.m)))
OCTAVE_SOURCES := $(filter-out $(SUPERSEDED) $(GROUPED_COPIES) $(HELPERS) inst/private/cp/% inst/private/cupyx/%, \
                  $(call files,inst,*.m))
SCRIPTS := $(foreach file,$(OCTAVE_SOURCES),$(call installed,$(file))) \
           $(addprefix $(OUT)/,$(PRIVATE_HELPERS)) \
           $(patsubst kernels/compat/%,$(OUT)/include/%,$(call files,kernels/compat,*)) \
           $(addprefix $(OUT)/,$(wildcard PKG_ADD PKG_DEL)) $(OUT)/private/toolboxes.txt
TABLES := $(call files,inst,*.table)
# Empty, but they make Octave look for the functions that mex/handle/compat/packages.cc installs.
PACKAGES := $(sort $(foreach file,$(filter inst/cp/% inst/cupyx/%,$(OCTAVE_SOURCES) $(TABLES)), \
            $(subst /,/+,$(patsubst inst/%,+%,$(call ungrouped,$(file))))))
FORWARDERS = $(patsubst $(GENERATED)/cp/%,$(OUT)/private/%,$(call files,$(GENERATED)/cp,*.m))

# Naming /usr/include would put it ahead of the C++ library's own headers.
system = $(addprefix -isystem ,$(filter-out /usr/include,$(1)))
INCLUDES := -iquote . -Icore/include -I$(GENERATED) $(if $(TOOLKIT),$(call system,$(TOOLKIT_INCLUDES)) \
            -DCPG_WITH_CUDA -DCPG_CUDA_HOME='"$(TOOLKIT)"')
OCTAVE_INCLUDES = $(call system,$(patsubst -I%,%,$(shell $(MKOCTFILE) -p INCFLAGS))) \
                  -DCPG_OCTAVE_MAJOR=$(OCTAVE_MAJOR)
# A fused multiply-add would round differently from Octave.
COMMON := -Wall -Wextra -fPIC -ffp-contract=off -fno-math-errno -fopenmp $(INCLUDES)
COMPILE = $(COMMON) $(WERROR) -MMD -MP -fdebug-prefix-map="$$PWD"=. -c $< -o $@
NVCC = $(TOOLKIT)/bin/nvcc -std=c++17 --fmad=false -diag-suppress 177 -Wno-deprecated-gpu-targets \
       -I. -Icore/include
# An Octave outside the system's folders tells its own compiler runs where its libraries are.
OCTAVE_FOLDERS = $(subst :, ,$(shell $(RUN_OCTAVE) --eval 'disp (getenv ("LIBRARY_PATH"))')) \
                 $(patsubst -L%,%,$(filter -L%,$(shell $(MKOCTFILE) -p LDFLAGS)))
CORE_LIBS = $(foreach folder,$(OCTAVE_FOLDERS),-L$(folder) -Wl,-rpath-link,$(folder)) \
            $(foreach name,LAPACK BLAS FFTW,$(shell $(MKOCTFILE) -p $(name)_LIBS)) -fopenmp -ldl -lm
BUILT_BESIDE := inst/cpgpu-compiler inst/find-cuda inst/prebuilt
BESIDE := -L$(OUT) -lcpgpu '-Wl,-rpath,\$$ORIGIN'

.PHONY: all core scripts setup demo test bench lint clean FORCE
.DELETE_ON_ERROR:
.SUFFIXES:

# The slowest come first, so that a parallel build starts them first.
all: $(HANDLE_OBJECT) $(if $(HAS_CUB),$(OUT)/libcpgpu_cub.so) \
     $(if $(HAS_NVCC),$(CARDS:%=$(PREBUILT)/%/interpreter.cubin)) core $(OUT)/gpuarray.oct \
     $(OUT)/__cpgpu__.mex $(CARDS:%=$(GENERATED)/%.done) scripts
	@$(if $(TOOLKIT),:,echo 'cpgpu: built the cpu back end alone, $(if $(filter no,$(CUDA)),as \
	  CUDA=no asks,as no CUDA 12 or 13 toolkit was found; set CUDA_HOME if you have one).')

core: $(OUT)/libcpgpu.so $(OUT)/find-cuda $(if $(TOOLKIT),$(OUT)/cpgpu-compiler) \
      $(patsubst core/%,$(OUT)/%,$(wildcard core/include/*.h core/include/cpgpu/*.h))

scripts: $(SCRIPTS) $(GENERATED)/cp.done
	@cp -Ru $(GENERATED)/cp/. $(OUT)/private
	@mkdir -p $(addprefix $(OUT)/,$(PACKAGES))
	@rm -f $(filter-out $^ $(FORWARDERS),$(call files,$(OUT),*.m))

setup:
	@bash tools/install-missing build
	@bash tools/install-missing archives || echo 'cpgpu: cp.load and cp.savez will refuse .npz files' >&2
	@CUDA='$(CUDA)' bash tools/install-missing cudss

demo: setup
	@$(RECENT) $(MAKE) $(PARALLEL) all WERROR=
	@$(RECENT) $(RUN_OCTAVE) --path "$$PWD/$(OUT)" --path "$$PWD/tests/demo" --eval kmeans_demo

test: setup
	@sh tools/python test >/dev/null
	@sh tools/python notebook >/dev/null || :
	@OCTAVE='$(OCTAVE)' $(RECENT) bash tools/install-missing packages || \
	  echo 'cpgpu: the tests that need those packages will be skipped' >&2
	@bash tools/install-missing mpi || echo 'cpgpu: the tests of several ranks will be skipped' >&2
	@$(RECENT) $(MAKE) $(PARALLEL) all programs
	@OCTAVE='$(OCTAVE)' $(RECENT) bash tests/run $(FILES)

bench: setup
	@$(RECENT) $(MAKE) $(PARALLEL) all WERROR=
	@$(RECENT) $(RUN_OCTAVE) --path "$$PWD/$(OUT)" --path "$$PWD/tests/bench" \
	  --eval 'run_bench (getenv ("PARTS"), getenv ("ONLY"))'

lint: setup $(GENERATED)/families.h
	@bash tools/install-missing lint
	@OCTAVE='$(OCTAVE)' TOOLKIT='$(TOOLKIT)' bash .ci/lint $(FILES) -- \
	  $(COMMON) $(OCTAVE_INCLUDES) -Itests/support/native -Ikernels/compat

clean:
	rm -rf build cpgpu-*.tar.gz inst/include $(addprefix inst/*.,so oct mex) $(BUILT_BESIDE)

$(OUT)/libcpgpu.so: $(call objects,objects,$(CORE) $(GENERATED)/texts.c) $(GENERATED)/sources
	$(call say,LINK,$@) $(CC) -shared -Wl,-soname,$(@F),-Bsymbolic '-Wl,-rpath,$$ORIGIN' -o $@ \
	  $(filter %.o,$^) $(LDFLAGS) $(CORE_LIBS)

$(OUT)/gpuarray.oct: $(HANDLE_OBJECT) $(GENERATED)/sources | $(OUT)/libcpgpu.so
	$(call say,LINK,$@) $(MKOCTFILE) -o $@ $(filter %.o,$^) -Wl,-soname,$(@F) $(BESIDE)

$(OUT)/__cpgpu__.mex: $(call objects,objects,$(GATEWAY)) $(GENERATED)/sources | $(OUT)/gpuarray.oct
	$(call say,LINK,$@) $(MKOCTFILE) --mex -o $@ $(filter %.o,$^) $(BESIDE) -l:gpuarray.oct

$(OUT)/libcpgpu_cub.so: build/objects/kernels/sort.cu.o
	$(call say,LINK,$@) $(NVCC) -shared -arch=$(firstword $(CARDS)) -o $@ $^ \
	  $(addprefix -L,$(call of_toolkit,libraries))

$(GENERATED)/interpreter_%.ptx: core/device/cuda/interpreter.cu $(GENERATED)/options
	$(call say,NVCC,$<) $(NVCC) -arch=compute_$* -ptx -MMD -MP -MF $(@:.ptx=.d) $< -o $@

# The cards from sm_75 on share one PTX.
$(foreach card,$(CARDS),$(eval $(PREBUILT)/$(card)/interpreter.cubin: \
  $(GENERATED)/interpreter_$(or $(filter 60 61 62 70 72,$(card:sm_%=%)),75).ptx))
$(CARDS:%=$(PREBUILT)/%/interpreter.cubin): $(PREBUILT)/%/interpreter.cubin:
	$(call say,PTXAS,the interpreter for $*) $(NVCC) -arch=$* -cubin $^ -o $@

$(OUT)/find-cuda: tools/find-cuda
	@mkdir -p $(@D) && cp $< $@

$(OUT)/cpgpu-compiler: $(call objects,objects,core/device/cuda/programs/server.c)
	$(call say,LINK,$@) $(CC) -o $@ $^ $(LDFLAGS) -pthread -ldl

build/prebuild: $(call objects,objects,core/device/cuda/programs/prebuild.c) | core
	$(call say,LINK,$@) $(CC) -o $@ $^ $(LDFLAGS) -L$(OUT) -lcpgpu $(CORE_LIBS)

$(GENERATED)/sm_%.done: build/prebuild $(call objects,objects,$(GENERATED)/texts.c \
    core/device/cuda/compiler.c $(wildcard core/device/source/*.c)) | core
	$(call say,NVRTC,kernels for sm_$*) folder=$(PREBUILT)/sm_$*/kernels && rm -rf $$folder && \
	  LD_LIBRARY_PATH="$(subst $() ,:,$(strip $(OUT) $(OCTAVE_FOLDERS))):$$LD_LIBRARY_PATH" \
	  CPGPU_CACHE_DIR=$$folder $< $* && chmod -R go+rX $(OUT)/prebuilt || \
	  { echo 'cpgpu: no kernels were prebuilt for sm_$*, so first runs there will be slower.'; \
	    test -z '$(WERROR)'; }
	@touch $@

$(OUT)/PKG_%: PKG_%
	@mkdir -p $(@D) && cp $< $@

$(OUT)/include/%: kernels/compat/%
	@mkdir -p $(@D) && cp $< $@

$(OUT)/include/%: core/include/%
	@mkdir -p $(@D) && cp $< $@

$(foreach file,$(OCTAVE_SOURCES),$(eval $(call installed,$(file)): $(file)))
$(foreach helper,$(HELPERS),$(eval $(OUT)/private/$(notdir $(helper)): $(helper)))
$(filter %.m,$(filter-out $(OUT)/include/%,$(SCRIPTS))):
	@mkdir -p $(@D) && cp $< $@

$(OUT)/private/toolboxes.txt: FORCE
	@$(call update,echo $(basename $(notdir $(wildcard inst/@gpuarray/_*/*.m))))

build/objects/core/device/variants/%.o: OPTIMIZE := -O3
build/objects/%.c.o: %.c $(GENERATED)/options
	$(call say,CC,$<) $(CC) -std=gnu11 $(CFLAGS) $(OPTIMIZE) $(COMPILE)

build/objects/mex/%.c.o: mex/%.c $(GENERATED)/options | $(GENERATED)/families.h
	$(call say,CC,$<) $(CC) -std=gnu11 $(CFLAGS) $(OCTAVE_INCLUDES) $(COMPILE)

build/objects/%.cc.o: %.cc $(GENERATED)/options | $(GENERATED)/families.h
	$(call say,CXX,$<) $(CXX) -std=gnu++17 $(CXXFLAGS) $(OCTAVE_INCLUDES) $(COMPILE) \
	  -Wno-subobject-linkage

# sm_80 shares the PTX of sm_75. A card with no code compiles the first one's when it first sorts.
build/objects/%.cu.o: %.cu $(GENERATED)/options $(GENERATED)/architecture
	$(call say,NVCC,$<) $(NVCC) -O2 -Xcompiler -fPIC,-Wall,-Wextra -MMD -MP -c $< -o $@ --threads 0 \
	  $(foreach card,$(CARDS:sm_%=%),-gencode arch=compute_$(or $(and $(filter 80,$(card)), \
	    $(filter sm_75,$(CARDS)),75),$(card)),code=sm_$(card)) \
	  $(foreach card,$(firstword $(CARDS:sm_%=%)),-gencode arch=compute_$(card),code=compute_$(card))

$(GENERATED)/handle.cc: FORCE
	@$(call update,printf '#include "%s"\n' $(HANDLE))

$(GENERATED)/options: FORCE
	@$(REQUIRE_OCTAVE) >/dev/null
	@$(call update,echo '$(CC) $(CFLAGS) $(CXXFLAGS) $(TOOLKIT) $(OCTAVE_INCLUDES)')

$(GENERATED)/architecture: FORCE
	@$(call update,echo $(CARDS))

$(GENERATED)/sources: FORCE
	@$(call update,echo $(CORE) $(HANDLE) $(GATEWAY))

$(GENERATED)/families.h: FORCE
	@$(call update,for name in $(subst /,_,$(COMMANDS:mex/commands/%.c=%)); do echo "X($$name)"; done)

$(GENERATED)/cp.done: tools/generate-cp $(TABLES)
	@rm -rf $(GENERATED)/cp && sh $< $(GENERATED)/cp $(TABLES) && touch $@

$(GENERATED)/texts.c: FORCE
	@$(call update,CC='$(CC)' sh tools/embed-kernels)

include tools/package.mk tests/rules.mk
-include $(call files,build,*.d)
