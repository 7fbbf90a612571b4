#!/usr/bin/env bash
# The layered search with less memory than it needs: on a real disk, and over ranks.
here=$(readlink -f "$(dirname "$0")")
# shellcheck source=tests/support/cli.sh
source "$here/support/cli.sh"
# shellcheck source=tests/support/long_runs.sh
source "$here/support/long_runs.sh"

sliding 3 3
echo 'goal 8 7 6 5 4 3 2 1 .' >>3x3.leap
# Three counters that only go forward have more ways across than one word can count.
cat >race.leap <<'END'
board grid 9x9
start A A A .*78
goal .*78 A A A
rule step right down: any . -> . any
END

# spills MEMORY ARGS...: it needs the folder, gives the same output with it, and leaves no pieces.
spills() {
    take_search "$*"
    exits 3 "${search[@]}" --memory "$cap"
    exits 0 "${search[@]}" --memory "$cap" --workdir work --verbose
    complains 'go to disk'
    reads answer <out
    ! compgen -G 'work/*.pack' >/dev/null || fail "pieces are left behind"
}

answers_again() {
    exits 0 "${search[@]}" --workdir work --verbose
    complains "has this search's answer"
    reads answer <out
}

test_a_path_is_traced_from_disk() {
    spills 2M solve 3x3.leap --engine layered --without symmetry
    answers_again
}

test_one_way_rules_and_wide_counts() {
    spills 2M count race.leap --engine layered
    json '.solutions | length > 20'
    answers_again
}

test_a_path_through_many_thin_layers() {
    spills 2M solve tower-of-hanoi --set n=10 --engine layered
    json '.length == 1023'
}

# Discs go only one way round the pegs. A pass over the disk for each layer would take minutes.
test_thin_layers_under_one_way_rules() {
    cat >cyclic.leap <<'END'
board grid 10x3
start 1..10 / .*10 / .*10
rule on clipped: .*9 any / .*10 -> .*10 / .*9 any
rule round clipped: .*10 / -*10 / .*9 any -> .*9 any / -*10 / .*10
END
    spills 3M census cyclic.leap --engine layered
    read -r bytes < <(grep -oP 'and read \K[0-9]+' err)
    ((bytes < 50000000)) || fail "it read $bytes bytes"
}

test_a_search_that_cannot_resume_leaves_nothing() {
    sed 's/^start.*/start . . 1..7/; s/^goal.*/goal 7 6 5 4 ?*5/' 3x3.leap >rest.leap
    echo 'rest 1' >>rest.leap
    spills 3M solve rest.leap --engine layered
    ! compgen -G 'work/*.state' >/dev/null || fail "a state is left behind"
}

test_a_small_search_writes_nothing() {
    exits 0 solve six-frogs --engine layered --workdir small
    ! compgen -G 'small/*.state' >/dev/null || fail "a journal was opened"
}

test_the_estimate_is_near() {
    exits 0 census 2x5.leap --engine layered --memory 64M --estimate --json
    json '.. | .positions? // empty | tonumber | . > 1814400 / 3 and . < 1814400 * 3'
}

test_ranks_hold_more_than_one_process() {
    needs_mpi
    take_search '3M solve 3x3.leap --engine layered --without symmetry'
    exits 3 "${search[@]}" --memory "$cap"
    ranks_exit 2 0 "${search[@]}" --memory "$cap"
    reads answer <out
}

run_tests
