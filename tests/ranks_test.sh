#!/usr/bin/env bash
# leapfrog-mpi on the loopback interface, against one process.
here=$(readlink -f "$(dirname "$0")")
# shellcheck source=tests/support/cli.sh
source "$here/support/cli.sh"
# shellcheck source=tests/support/long_runs.sh
source "$here/support/long_runs.sh"

test_one_two_and_three_ranks_agree() {
    needs_mpi
    local line count
    for line in "${SEARCHES[@]}"; do
        take_search "$line"
        for count in 1 2 3; do
            ranks_exit $count 0 "${search[@]}"
            reads answer <out
        done
    done
}

test_other_commands_and_statuses() {
    needs_mpi
    ranks_exit 2 1 solve fourteen-fifteen
    [[ $(grep -c 'There is no solution' out) == 1 ]] || fail "only the leader should speak"
    ranks_exit 2 2 solve no-such-puzzle
    ranks_exit 2 2 census --no-such-option
    ranks_exit 3 0 census - --json <2x5.leap
    json '.positions == "1814400"'
    ranks_exit 2 0 --version
    prints 'leapfrog-mpi '
}

# The processes at the ends of the tree below this one.
leaves_of() {
    local child children
    children=$(ps -o pid= --ppid "$1") || { echo "$1" && return; }
    for child in $children; do leaves_of "$child"; done
}

test_a_lost_rank_and_another_number_of_ranks() {
    needs_mpi
    local line launcher
    for line in "${SEARCHES[@]}"; do
        take_search "$line"
        "${mpirun[@]}" -np 2 "$mpi_program" "${search[@]}" --memory "$cap" --workdir work >out 2>err &
        launcher=$!
        if await_saved_layer $launcher; then kill -KILL "$(leaves_of $launcher | tail -n 1)"; fi
        wait $launcher
        ! grep -q '"solved"' out || grep '"solved"' out | reads answer
        ranks_exit 3 0 "${search[@]}" --workdir work --verbose
        reads answer <out
        grep -qE "^Resuming from layer|has this search's answer" err || fail "it began again"
    done
}

run_tests
