#!/usr/bin/env bash
# tests/sweep.sh [FUNCTION...]
# Calls Octave's numerical functions with device arguments, and compares with the host.
# tests/sweep/functions.txt says which. Each shard has a process and a scratch folder of its own.
#   SWEEP_WIDTH   the number of calls grows with it; 2 by default
#   TEST_JOBS     processes at a time
set -u
cd "$(dirname "$0")/.." || exit
root=$PWD
export SWEEP_WIDTH=${SWEEP_WIDTH:-2}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

in_octave() {
  timeout -k 2 $((120 + 30 * SWEEP_WIDTH)) "${OCTAVE:-octave-cli}" --norc --no-history --quiet \
    --path "$root/build/inst" --path "$root/tests/support" --path "$root/tests/sweep" \
    --eval "$1" </dev/null
}

# A function that crashes or hangs fails, and the rest of its shard starts afresh.
run_shard() {
  cd "$(mktemp -d -p "$scratch")" || return
  ulimit -c 0 -d 4000000
  while (($#)); do
    : >verdicts
    in_octave "sweep_shard ('$*', $SWEEP_WIDTH)" >/dev/null 2>errors
    local status=$? finished
    finished=$(grep -acE '^(agrees|differs) ' verdicts)
    if ((finished < $#)); then
      printf '%s\n    exit status %d: %s\ndiffers %s\n' "$(head -n 1 current)" "$status" \
        "$(tail -n 1 errors)" "${*:finished + 1:1}" >>verdicts
      ((finished++))
    fi
    cat verdicts
    shift "$finished"
  done
}

# Compiling a kernel for each call would take hours.
export root scratch CPGPU_MEMORY_LIMIT=1000000000 CPGPU_INTERPRET=1 OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1
export -f in_octave run_shard
in_octave 'printf ("%s\n", swept_functions (){:})' | grep -xE "$(IFS='|' && echo "${*:-.*}")" |
  xargs -r -n 25 -P "${TEST_JOBS:-$(env -u OMP_NUM_THREADS nproc)}" bash -c 'run_shard "$@"' run_shard |
  awk '/^agrees /{ passed++; next } /^differs /{ failed++; next } { print }
    END { printf "%d passed, %d failed\n", passed, failed; exit failed > 0 }'
