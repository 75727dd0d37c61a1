#!/usr/bin/env bash
# setup.sh [--keep FOLDER] [--no-kernel]
# What the notebook's first cell runs: it installs Octave, cpgpu, commands that start them, and a
# Jupyter kernel for them. What is already there is left alone, so a second run is quick.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
root=${here%/*/*}
data=${XDG_DATA_HOME:-$HOME/.local/share}
launchers=$data/cpgpu/bin
unset MAKEFLAGS MAKELEVEL

fail() { echo "cpgpu: $1" >&2 && exit 1; }
in_octave() { octave-cli --norc --no-history --quiet --eval "$1" </dev/null; }

# That of the Octave that is installed, or else of the one that apt would install.
system_version() {
  if command -v octave-cli >/dev/null; then
    octave-cli --version
  else
    apt-cache policy octave | grep Candidate
  fi 2>/dev/null | grep -om 1 '[0-9][0-9]*\.' | tr -d . | sed -n 1p
}

# launcher NAME PROGRAM
# conda-forge's folder cannot go on the notebook's PATH, as its python would hide the image's.
launcher() {
  local name
  {
    echo '#!/usr/bin/env bash'
    for name in OCTAVE_HOME CC CXX CXXLD; do
      [[ -z ${!name:-} ]] || printf 'export %s=%q\n' "$name" "${!name}"
    done
    [[ $1 != cpgpu ]] || printf 'export OCTAVE=%q\n' "$(command -v octave-cli)"
    printf 'exec %q "$@"\n' "$2"
  } >"$launchers/$1"
  chmod +x "$launchers/$1"
}

install_kernel() {
  # In a folder of its own, so that the image's Python packages keep their versions.
  local modules=$data/cpgpu/kernel kernel=${JUPYTER_DATA_DIR:-$data/jupyter}/kernels/cpgpu
  [[ -d $modules/octave_kernel ]] || "$python" -m pip install --quiet --target "$modules" octave_kernel
  mkdir -p "$kernel"
  PYTHONPATH=$modules OCTAVE_EXECUTABLE=$(command -v octave-cli) "$python" - >"$kernel/kernel.json" <<'END'
import json, os, sys
names = ["PATH", "PYTHONPATH", "OCTAVE_EXECUTABLE", "OCTAVE_HOME"]
print(json.dumps({"argv": [sys.executable, "-m", "octave_kernel", "-f", "{connection_file}"],
                  "display_name": "Octave with cpgpu", "language": "octave",
                  "env": {name: os.environ[name] for name in names if name in os.environ}}))
END
  echo 'Jupyter has the kernel "Octave with cpgpu". Reload the page if it is not listed.'
}

options=("$@") keep='' wants_kernel=yes python=''
while (($#)); do
  case $1 in
    --keep) [[ ${2:-} ]] || fail '--keep needs a folder' && keep=$2 && shift ;;
    --no-kernel) wants_kernel= ;;
    --octave-is-chosen) python=$2 && shift ;;
    *) fail "setup.sh takes --keep FOLDER and --no-kernel, not $1" ;;
  esac
  shift
done

if [[ $keep ]]; then
  # Not its parents: making those would stand in the way of mounting Drive there.
  [[ -d $keep ]] || mkdir -- "$keep" ||
    fail "the folder $keep cannot be made. If it is on Drive, mount that first."
fi

if [[ -z $python ]]; then
  # Those of an earlier run are not the system's Octave.
  IFS=: read -ra folders <<<"$PATH"
  others=
  for folder in "${folders[@]}"; do
    [[ $folder -ef $launchers ]] || others+=:$folder
  done
  PATH=${others#:}
  bash "$root/tools/install-missing" make
  # conda-forge's Octave brings a Python of its own, which has no pip.
  python=$(command -v python3)
  major=$(system_version || true)
  if ((${major:-0} < 7)); then
    bash "$root/tools/install-missing" compilers
    exec bash "$root/tools/with-conda" octave=10.3 bash "$0" --octave-is-chosen "$python" "${options[@]}"
  fi
  bash "$root/tools/install-missing" build
  bash "$root/tools/install-missing" plots
fi

PATH=${python%/*}:$PATH bash "$root/tools/install-missing" cudss
package=$(bash "$here/install.sh" "$keep")

mkdir -p "$launchers"
launcher octave "$(command -v octave-cli)"
launcher octave-cli "$(command -v octave-cli)"
launcher mkoctfile "$(command -v mkoctfile)"
launcher cpgpu "$package/bin/cpgpu"

in_octave 'pkg load cpgpu; printf ("Octave %s has cpgpu, on the %s back end.\n", version (), cpgpu.backend ())'
[[ -z $wants_kernel ]] || install_kernel
