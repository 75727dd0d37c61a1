# shellcheck shell=bash
# For tests written in shell. "check COMMAND..." counts the command as passed or failed, and shows
# its output if it failed. "check_summary" prints the counts, and fails if any check did.
passed=0 failed=0

check() {
  local output
  if output=$("$@" 2>&1); then
    ((passed += 1))
  else
    ((failed += 1))
    printf '%s\n%s failed\n' "$output" "$*"
  fi
}

check_summary() {
  echo "$passed passed, $failed failed"
  ((failed == 0))
}
