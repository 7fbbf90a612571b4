#!/usr/bin/env bash
# --symmetry as a user meets it, and the searches that use symmetry without being asked.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/support/cli.sh"

if "$program" census four-frogs --symmetry 2>&1 | grep -q 'without bliss'; then
    echo "skipped: this build has no bliss"
    exit 0
fi

test_census_merges_mirror_images() {
    exits 0 census klotski --symmetry --json
    json '.positions == "13011" and .symmetries == 2'
    exits 0 census klotski --symmetry
    prints 'Mirror images count as one, under 2 symmetries.'
    exits 0 census klotski --json
    json '.positions == "25955" and (has("symmetries") | not)'
}

test_every_engine_finds_the_same_orbits() {
    local engine
    for engine in layered bitmap; do
        exits 0 census eight-puzzle --symmetry --engine $engine --json
        json '.positions == "90792"'
        jq .depths out >$engine
    done
    reads layered <bitmap
}

test_count_takes_a_solution_and_its_mirror_image_as_one() {
    exits 0 count toads-and-frogs --symmetry --json
    json '.solutions == "1" and .symmetries == 2'
    exits 0 count six-frogs --symmetry
    prints '4 shortest solutions'
    prints 'no symmetry'
}

# The counter goes round either side, or straight through the middle, which is its own image.
test_count_keeps_a_solution_that_is_its_own_mirror_image() {
    cat >ways.leap <<'END'
board graph
cells a left middle right z spur
line a left z
line a right z
line a middle z
line middle spur
start o . . . . p
goal o on z
rule step: any . -> . any
END
    exits 0 count ways.leap --symmetry --json
    json '.solutions == "2" and .symmetries == 2'
    echo 'rest 1' >>ways.leap
    exits 0 count ways.leap --symmetry --json
    json '.solutions == "2" and .symmetries == 2'
}

test_count_by_deepening_is_reduced_too() {
    printf 'start 1 2 3 / 4 . 5 / 6 7 8\ngoal 8 7 6 / 5 . 4 / 3 2 1\nrule slide: any . -> . any\n' \
        >turn.leap
    exits 0 count turn.leap --engine plain --json
    local all
    all=$(jq -r .solutions out)
    exits 0 count turn.leap --symmetry --engine deepening --json
    json ".symmetries == 8 and (.solutions | tonumber) * 8 == $all"
}

# Each of the 36 steps of the first counter, and of the second, can be taken in either order.
test_counts_beyond_a_word_survive_the_pruning() {
    printf 'board line 75\nstart o .*73 o\ngoal o on all 37 39\nrule step: o . -> . o\n' >meet.leap
    exits 0 count meet.leap --engine both-ends --json
    json '.solutions == "442512540276836779204"'
    exits 0 count meet.leap --engine layered --symmetry --json
    json '.solutions == "221256270138418389602"'
}

test_too_many_symmetries_is_an_error() {
    printf 'board line 12\nstart .*12\ngoal count o = 2\nrule put: . -> o\n' >loose.leap
    exits 2 count loose.leap --symmetry
    complains 'more than 10,000 symmetries'
    exits 0 count loose.leap --json
    json '.solutions == "132"'
    printf 'board line 3000\nstart .*3000\nrule put: . -> o\n' >vast.leap
    exits 2 census vast.leap --symmetry
    complains 'too large'
}

test_test_ignores_the_option() {
    exits 0 test toads-and-frogs-3x3 --symmetry
}

test_pruning_can_be_switched_off() {
    exits 0 solve klotski --verbose
    complains 'mirror images'
    exits 0 solve klotski --verbose --without symmetry
    prints '81 plays'
    ! grep -q 'mirror images' err || fail 'the search still used symmetry'
}

run_tests
