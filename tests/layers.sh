#!/usr/bin/env bash
# Holds the shape of the source: what each layer may use, and how large a folder may be.
set -u
# shellcheck source=/dev/null
. tests/support/check.sh

layers=(kernels core/include core/base core/device core/graph core/rules core/ops mex) # lowest first

# Prints "FILE HEADER" for each header of the project's that a file in the folder $1 includes.
includes() {
  local file name folder
  grep -rE '^\s*#\s*include\s*["<]' "$1" | sed -E 's/:[^"<]*["<]([^">]*).*/ \1/' |
    while read -r file name; do
      for folder in "${file%/*}" . core/include; do
        [[ -f $folder/$name ]] || continue
        name=$folder/$name
        [[ $name != *..* ]] || name=$(realpath --relative-to=. "$name")
        echo "$file ${name#./}"
        break
      done
    done
}

# The folder $1 includes only from the folders that follow it.
includes_only() {
  local found allowed
  found=$(includes "$1")
  allowed=$(IFS='|' && echo "${*:2}")
  [[ $found ]] && ! grep -vE " ($allowed)/" <<<"$found"
}

# Prints the global symbols, chosen by nm's option $1, of the C files in the folders that follow.
symbols() {
  find "${@:2}" -name '*.c' | while read -r file; do
    [[ ! -f build/objects/$file.o ]] || nm -gP "$1" "build/objects/$file.o"
  done | cut -d ' ' -f 1 | sort -u
}

# The public headers declare every layer's functions, so includes alone would not show such a call.
calls_nothing_in() {
  local called
  called=$(symbols --undefined-only "$1")
  [[ $called ]] && ! comm -12 - <(symbols --defined-only "${@:2}") <<<"$called" | grep .
}

folders_are_small() {
  ! find core inst kernels mex tests tools -type f ! -name '*.pyc' -printf '%h\n' |
    grep -vxE 'inst/(@gpuarray|cp)' | sort | uniq -c | awk '$1 > 30' | grep .
}

for ((k = 0; k < ${#layers[@]} - 1; k++)); do
  check includes_only "${layers[k]}" "${layers[@]:0:k+1}"
done
check includes_only mex mex core/include kernels/compat
check calls_nothing_in core/base core/device core/graph core/rules core/ops
check calls_nothing_in core/device core/graph core/rules core/ops
check folders_are_small
check_summary
