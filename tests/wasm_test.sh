#!/usr/bin/env bash
# The WebAssembly in the program's own page gives the same answers as the program.
# shellcheck source=tests/support/cli.sh
tests=$(dirname "$(readlink -f "$0")")
source "$tests/support/cli.sh"

if ! command -v node >/dev/null || ! "$program" play --gallery -o gallery.html >out 2>err; then
    echo "skipped: it needs Node.js, and a build with the page"
    cat err
    [[ -z ${CI:-} ]]
    exit
fi
LEAPFROG=$program PAGE=$scratch/gallery.html node --test "$tests/wasm/module.test.js"
