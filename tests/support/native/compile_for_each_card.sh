#!/usr/bin/env bash
# Compiles to machine code the kernels that "make test" left in build/kernels, and the two that nvcc
# builds, for each architecture in CUDA_ARCH, or else of the toolkit from sm_60 up. It needs no GPU.
set -u
cd "$(dirname "$0")/../../.." || exit
if [[ -z ${TOOLKIT:-} || ! -d build/kernels ]]; then
  echo 'This needs a CUDA toolkit, and the kernels from "make test" on a machine with no GPU.' >&2
  exit 1
fi
export CPGPU_DUMP_DIR=build/kernels TEST_JOBS=${TEST_JOBS:-$(nproc)}
passed=0 failed=0

compiles_for() {
  local source
  for source in kernels/*.cu core/device/cuda/*.cu; do
    $NVCC -arch="$1" -cubin "$source" -o build/checked.cubin || return
  done
  build/programs/compile_kernels "$1" | grep -v '^[0-9]* passed, '
  return "${PIPESTATUS[0]}"
}

for architecture in ${CUDA_ARCH:-$("$TOOLKIT/bin/nvcc" --list-gpu-code | sort -V)}; do
  ((${architecture//[^0-9]/} >= 60)) || continue
  printf '%s: ' "$architecture"
  if compiles_for "$architecture"; then ((passed += 1)); else ((failed += 1)); fi
done
echo "$passed passed, $failed failed"
((failed == 0 && passed > 0))
