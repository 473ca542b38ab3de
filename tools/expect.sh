# For tests in bash, which end with `exit $((failures > 0))`.
failures=0

# expect WHAT ACTUAL EXPECTED
expect() {
  [[ $2 == "$3" ]] && return
  echo "$1 differs from what is expected:"
  diff <(echo "$2") <(echo "$3") || true
  failures=$((failures + 1))
}
