#!/usr/bin/env bash
# Counts of tours with a work folder, over ranks, and their estimates.
here=$(readlink -f "$(dirname "$0")")
# shellcheck source=tests/support/cli.sh
source "$here/support/cli.sh"
# shellcheck source=tests/support/long_runs.sh
source "$here/support/long_runs.sh"

# tour NAME SIZE TERMS
tour() { printf 'board grid %s\ntour %s\n' "$2" "$3" >"$1.leap"; }
tour knight 6x8 'closed knight'
tour wide 12x12 closed
tour one-way 9x9 'closed orthogonal up-right'

# The number before these words in what the program said.
figure() { grep -oE "[0-9]+$1" err | head -n 1 | grep -oE '^[0-9]+'; }

test_a_sweep_too_large_for_memory_spills() {
    exits 3 count knight.leap --memory 3M --threads 1
    exits 0 count knight.leap --memory 3M --threads 1 --workdir spilt --verbose
    prints 55,488,142
    grep -qE 'and read [0-9]{7}' err || fail "little was read back"
    ! compgen -G 'spilt/*.pack' >/dev/null || fail "the disk was not given back"
    exits 0 count knight.leap --workdir spilt --verbose
    complains "The work folder has this search's answer."
    prints 55,488,142
}

test_a_small_sweep_is_not_saved() {
    tour small 6x6 'closed knight'
    exits 0 count small.leap --workdir small
    prints 9,862
    ! compgen -G 'small/*.state' >/dev/null || fail "it has a journal"
}

test_each_sweep_of_a_one_way_count_has_its_own_journal() {
    tour long 6x400 'closed orthogonal up-right'
    exits 0 count long.leap && mv out alone
    for _ in first again; do
        exits 0 count long.leap --workdir both
        reads out <alone
    done
    (($(compgen -G 'both/*.state' | wc -l) == 2)) || fail "there should be two journals"
}

test_ranks_print_what_one_process_does() {
    needs_mpi
    local name
    for name in knight one-way; do
        exits 0 count $name.leap --memory 32M && mv out alone
        ranks_exit 2 0 count $name.leap --memory 32M --threads 1 --verbose
        reads out <alone
        (($(figure ' bytes\.') > 0)) || fail "nothing was sent"
    done
    ranks_exit 3 0 count wide.leap --threads 1 --verbose
    prints 1,076,226,888,605,605,706
    ((4 * $(figure ' of the') < $(figure ' layers'))) || fail "too many layers were dealt"
}

test_a_sweep_goes_on_with_other_ranks() {
    needs_mpi
    local run status=3
    for ((run = 2; status == 3 && run < 100; run++)); do
        "${mpirun[@]}" -np $((1 + run % 3)) "$mpi_program" count knight.leap --threads 1 \
            --memory $((3 + run % 2))M --workdir passed \
            --time "$((run / 20)).$(printf %02d $((run % 20 * 5)))" >out 2>err
        status=$?
    done
    prints 55,488,142
}

test_estimates_are_within_a_factor_of_three() {
    local name states
    for name in knight wide one-way; do
        exits 0 count $name.leap --verbose --memory 64M
        states=$(figure ' states')
        exits 0 count $name.leap --estimate --json
        json ".estimate | (.at_most | not) and
            (.positions | tonumber | . < 3 * $states and 3 * . > $states)"
    done
    tour hopeless 12x12 'closed knight'
    exits 0 count hopeless.leap --estimate --json
    json '.estimate.positions | tonumber > 1e13'
}

run_tests
