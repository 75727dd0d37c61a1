#!/usr/bin/env bash
# Which toolkit and which cards the build chooses, among empty imitations of each layout.
set -u
# shellcheck source=/dev/null
. tests/support/check.sh
top=$(mktemp -d)
trap 'rm -rf "$top"' EXIT

# The machine's own toolkit is kept out: the script gets a path of a few tools, and other places.
mkdir "$top/bin"
for tool in grep readlink sed sh sort tail tr; do ln -s "$(command -v $tool)" "$top/bin"; done
sed "s,/usr/local/cuda,$top/usual,g; s,/opt/cuda,$top/opt,g; s,/usr/lib,$top/lib,g" tools/find-cuda >"$top/find-cuda"
finds() { env -i PATH="$top/bin" "${@:3}" sh "$top/find-cuda" ${2:+$2} 2>&1 | tr '\n' ' ' | grep -Ex -- "$1 ?"; }

program() { printf '#!/bin/sh\n%s\n' "$2" >"$1" && chmod +x "$1"; }
card() { program "$top/bin/nvidia-smi" "case \$1 in *cap) printf '%s\n' $1 ;; *) echo $2 ;; esac"; }

# headers FOLDER VERSION
headers() {
  mkdir -p "$1/crt" "$1/../lib"
  echo "#define CUDA_VERSION $2" >"$1/cuda.h"
  touch "$1"/{nvrtc,crt/host_defines,cublas_v2,cufft,cusolverDn,cusparse}.h
}

check finds '' ''

wheels=$top/site/nvidia
headers "$wheels/cuda_runtime/include" 12080
mkdir -p "$wheels"/{cublas,cudnn}/{include,lib}
program "$top/bin/python3" "echo $top/site"
rm "$wheels/cuda_runtime/include/cublas_v2.h"
check finds " cpgpu: $wheels is not used, since it has no cublas_v2.h.*" ''
touch "$wheels/cublas/include/cublas_v2.h"
check finds "$wheels" ''
check finds "$wheels/cuda_runtime/lib $wheels/cublas/lib" "libraries $wheels"
check finds 'sm_60 sm_75 sm_80 sm_90' "cards $wheels"
headers "$wheels/cu13/include" 13000
check finds "$wheels/cu13" ''
check finds 'sm_75 sm_80 sm_90' "cards $wheels/cu13"

conda=$top/conda
headers "$conda/targets/x86_64-linux/include" 12080
mkdir -p "$conda"/{bin,include}
program "$conda/bin/nvcc" "printf 'sm_%s\n' 50 60 70 75 80 89 90 120"
check finds "$conda" '' CONDA_PREFIX="$conda"
check finds "$conda" '' PATH="$top/bin:$conda/bin"
check finds "$conda/targets/x86_64-linux/include" "includes $conda"

headers "$top/usual/include" 13000
headers "$top/old/include" 11080
headers "$top/two words/include" 12080
check finds "$top/usual" ''
check finds "$conda" '' CUDA_HOME="$conda/"
for case in 'absent:there is no such folder' 'bin:it has no cuda.h' 'old:it is CUDA 11' 'two words:make cannot'; do
  check finds "$top/usual cpgpu: CUDA_HOME .* is not used, since ${case#*:}.* Using $top/usual." '' \
    CUDA_HOME="$top/${case%:*}"
done

# A P100, an old driver, and an old display card beside a new one.
card 6.0 580.1
check finds "$wheels" ''
check finds "$wheels cpgpu: CUDA_HOME .* too old for CUDA 13.*" '' CUDA_HOME="$top/usual"
card 7.5 550.54
check finds "$wheels" ''
card '3.5 12.0 8.9' 580.1
check finds "$top/usual" ''
check finds 'sm_60 sm_75 sm_80 sm_90 sm_120' "cards $conda"
card 7.0 550.54
check finds 'sm_60 sm_75 sm_80 sm_90 sm_70' "cards $conda"
card 5.0 550.54
check finds 'sm_60 sm_75 sm_80 sm_90' "cards $conda"

# cuDSS, from a wheel, from conda, and from the set-up.
own=$top/.local/share/cpgpu/cudss-0.7/cu13/nvidia/cu13/lib
finds_nothing() { ! finds '.*' "$@"; }
check finds_nothing 'cudss 13' HOME="$top"
mkdir -p "$own" "$conda/lib" "$wheels/cu12/lib"
touch "$conda/lib/libcudss.so.0" "$wheels/cu12/lib/libcudss.so.0"
check finds "$conda/lib $wheels/cu12/lib" 'cudss 12' HOME="$top" CONDA_PREFIX="$conda"
check finds_nothing 'cudss 13' HOME="$top"
touch "$own/libcudss.so.0"
check finds "$own" 'cudss 13' HOME="$top" CONDA_PREFIX="$conda"

# The set-up asks pip for it only with a GPU, and goes on if that fails.
ln -s "$(command -v dirname)" "$top/bin"
cp tools/install-missing "$top"
program "$top/bin/python3" "[ \$1 != -m ] || { echo \$* && exit 1; }"
installs() {
  local said
  said=$(env -i PATH="$top/bin" HOME="$top" "${@:2}" "$BASH" "$top/install-missing" cudss 2>&1) &&
    tr '\n' ' ' <<<"$said" | grep -Ex -- "$1 "
}
program "$top/bin/nvidia-smi" 'exit 9'
check installs ''
program "$top/bin/nvidia-smi" 'echo GPU 0'
check installs ".*--target ${own%/nvidia/*} nvidia-cudss-cu13==0.7.1.6 .*could not be installed.*"
check installs '' CPGPU_CUDSS=0
check installs '' CUDA=no
mkdir "$own/../include" && echo '#define CUDSS_VERSION_MINOR 7' >"$own/../include/cudss.h"
check installs ''

rm -r "$wheels"
check finds "$top/usual" ''
check_summary
