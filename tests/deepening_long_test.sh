#!/usr/bin/env bash
# IDA* with a work folder, over ranks, and its estimate.
here=$(readlink -f "$(dirname "$0")")
# shellcheck source=tests/support/cli.sh
source "$here/support/cli.sh"
# shellcheck source=tests/support/long_runs.sh
source "$here/support/long_runs.sh"

# puzzle NAME LINE...
puzzle() { printf '%s\n' 'board grid 4x4' "${@:2}" 'rule slide: any . -> . any' >"$1.leap"; }
puzzle goals 'start 9 14 13 12 / 11 15 10 8 / 7 6 5 4 / 3 1 2 .' 'goal 1..15 .' 'goal . 1..15' \
    'goal 1..7 . 8..15' 'goal 1..14 . 15' 'goal 1..13 15 14 .'
puzzle resting 'start 1 14 13 12 / 11 10 9 8 / 7 6 5 4 / 3 2 15 .' 'goal 1..15 .' 'rest 1'

exits 0 solve goals.leap --threads 1 && mv out solved
exits 0 count goals.leap --threads 1 && mv out counted

test_a_count_gets_on_in_instalments() {
    local run status=3
    for ((run = 1; status == 3 && run < 200; run++)); do
        "$program" count goals.leap --threads $((1 + run % 2)) --workdir instalments \
            --time "$((run / 50)).$(printf %02d $((run % 50 * 2)))" >out 2>err
        status=$?
    done
    reads out <counted
    exits 0 solve goals.leap --workdir instalments --verbose --time 1000
    complains "The work folder has this search's answer."
    reads out <solved
}

test_a_damaged_state_is_an_error_under_a_time_limit() {
    exits 0 solve resting.leap --workdir damaged
    for state in damaged/descent-*.state; do printf 'frog' >>"$state"; done
    exits 2 solve resting.leap --workdir damaged --time 1000
    complains 'fails its checksum'
}

test_the_estimate_comes_before_a_long_iteration() {
    printf '%s\n' 'board grid 7x7' 'start 48..1 .' 'goal 1..48 .' 'rule slide: any . -> . any' \
        >reversed.leap
    exits 0 solve reversed.leap --memory 64M --estimate --json
    json '.estimate | (.work | test("IDA")) and (.at_most | not) and
        (.positions | tonumber) >= 1e8 and (.memory | tonumber) <= 64 * 1024 * 1024'
}

test_ranks_print_what_one_process_does() {
    needs_mpi
    ranks_exit 2 0 solve goals.leap --threads 1 --no-cache --workdir ranks
    reads out <solved
    ranks_exit 3 0 count goals.leap --threads 1 --workdir ranks
    reads out <counted
}

test_ranks_with_unequal_means_share_a_variant() {
    needs_mpi
    exits 0 count resting.leap && mv out alone
    "${mpirun[@]}" -np 1 "$mpi_program" count resting.leap --no-cache --threads 1 : \
        -np 1 "$mpi_program" count resting.leap --no-cache --threads 2 : \
        -np 1 "$mpi_program" count resting.leap --no-cache --memory 2M >out 2>err ||
        fail "the ranks failed"
    reads out <alone
}

run_tests
