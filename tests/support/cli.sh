# shellcheck shell=bash
# For tests of the program. Source it, define functions named test_*, and end with `run_tests`.
set -uo pipefail

program=$(readlink -f "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit 1
export XDG_CACHE_HOME=$scratch/cache
touch arguments out err

fail() {
    printf '  %s\n  after: leapfrog %s\n' "$1" "$(<arguments)"
    head -n 30 out | cut -c 1-300 | sed 's/^/  out: /'
    head -n 30 err | cut -c 1-300 | sed 's/^/  err: /'
    exit 1
}

# exits STATUS ARGS...: runs the program, leaving what it wrote in the files `out` and `err`.
exits() {
    local wanted=$1 status=0
    shift
    echo "$*" >arguments
    "$program" "$@" >out 2>err || status=$?
    ((status == wanted)) || fail "the exit status is $status, not $wanted"
}

prints() { grep -qF -- "$1" out || fail "standard output lacks: $1"; }
complains() { grep -qF -- "$1" err || fail "standard error lacks: $1"; }
is_empty() { [[ ! -s $1 ]] || fail "$1 should be empty"; }

# The file is exactly what is on standard input.
reads() { diff -u - "$1" || fail "$1 differs"; }

# The output is one JSON value, for which the jq filter is true.
json() { json_lines "length == 1 and (.[0] | $1)"; }
# The filter is true of the array of all the output's values.
json_lines() { jq -es "$1" out >/dev/null || fail "not true of the output: $1"; }

run_tests() {
    local name passed=0 failed=0
    for name in $(compgen -A function test_); do
        if ("$name") </dev/null; then
            passed=$((passed + 1))
        else
            echo "FAILED: $name"
            failed=$((failed + 1))
        fi
    done
    echo "$passed passed, $failed failed"
    ((passed > 0 && failed == 0))
}
