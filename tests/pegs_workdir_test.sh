#!/usr/bin/env bash
# The census of two-valued boards with --workdir and --estimate.
here=$(readlink -f "$(dirname "$0")")
# shellcheck source=tests/support/cli.sh
source "$here/support/cli.sh"
# shellcheck source=tests/support/long_runs.sh
source "$here/support/long_runs.sh"

holds_no_search() { ! compgen -G "$1/pegs-*" >/dev/null || fail "files are left in $1"; }

test_english_solitaire_in_24_megabytes() {
    # The sanitizers' own memory would swamp it.
    ! grep -q __asan_init "$program" || return 0
    command time -f %M -o peak "$program" census english-solitaire --symmetry --engine pegs \
        --memory 24M --threads 16 --workdir english --json >out
    json '.positions == "23475688" and (.depths | length == 32 and .[17] == "3626632")'
    (($(<peak) < 30 * 1024)) || fail "it took $(<peak) KB"
}

test_a_small_census_saves_nothing() {
    exits 0 census triangle-solitaire --engine pegs --workdir small
    holds_no_search small
}

test_bitmaps_that_are_too_sparse_leave_no_files() {
    printf 'board grid 8x8\nstart o*4 .*60\nrule slide: o . -> . o\n' >sparse.leap
    exits 0 census sparse.leap --memory 12M --workdir sparse --verbose --json
    complains 'too sparse to pay'
    json '.positions == "635376"'
    holds_no_search sparse
}

test_estimates() {
    # It has 2,993,979,754 positions, and takes 900 MB.
    exits 0 census french-solitaire --estimate --json --workdir unused
    json '.estimate | (.at_most | not) and (.positions | tonumber | . > 2e9 and . < 1e10)'
    json '.estimate.memory | tonumber | . > 8e8 and . < 1.3e9'
    holds_no_search unused
    printf 'board grid 7x7\nstart o*24 . o*24\nrule jump: o o . -> . . o\n' >square.leap
    exits 0 census square.leap --engine pegs --estimate --json --memory 64M
    json '.estimate | (.work | test("sparse bitmaps")) and (.memory | tonumber > 1e12)'
}

run_tests
