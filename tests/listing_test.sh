#!/usr/bin/env bash
# Lists, samples and notations from the command line.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/support/cli.sh"

# Each of $1 different lines was drawn, with a chi-square below $2.
is_uniform() {
    sed '$d' out | sort | uniq -c | awk -v kinds="$1" -v most="$2" '
        { seen[NR] = $1; total += $1 }
        END {
            for (i in seen) chi += (seen[i] - total / kinds) ^ 2 / (total / kinds)
            exit !(NR == kinds && chi < most)
        }' || fail "the sample is not uniform"
}

test_a_listed_line_replays() {
    exits 0 solve four-frogs --all --limit 2
    prints "2 solutions listed; there may be more."
    exits 0 replay four-frogs "$(sed -n 2p out)"
}

test_notations() {
    exits 0 solve toads-and-frogs --set n=2 --set m=2 --all --as hole
    LC_ALL=C sort out >sorted
    reads sorted <<<$'2 solutions in all.\nlRrLLrRl\nrLlRRlLr'
    exits 0 solve toads-and-frogs --set n=2 --set m=2 --as initials --json
    json '.initials == "SJSJJSJS"'
    exits 0 replay toads-and-frogs --set n=1 --set m=1 lRl --as pieces
    prints "F T F"
    exits 0 solve eight-puzzle --start "1 2 3 / . 4 6 / 7 5 8" --as hole
    prints rdr
    exits 2 solve four-frogs --as hole
    complains "the hole's path"
    exits 2 solve knights-tour --as initials
}

test_letters_are_read_back() {
    exits 0 replay toads-and-frogs --set n=2 --set m=2 2-3 JSJJSJS
    exits 2 replay toads-and-frogs --set n=2 --set m=2 SJSJJSJS
    complains ambiguous
    exits 1 replay toads-and-frogs lL
    prints "Move 2, L, is illegal"
}

test_any_length() {
    exits 0 count two-pawns
    prints "2,100 solutions, of 10 to 12 moves."
    exits 0 show two-pawns
    prints "solutions all"
    exits 2 count fifteen-puzzle --any-length --start "1..12 . 13 14 15"
    complains "infinitely many"
}

test_counts_pass_64_bits() {
    printf 'board line 101\nstart o .*100\ngoal o on 101\nsolutions all\n' >stairs.leap
    printf 'rule step right: o . -> . o\nrule leap right: o . . -> . . o\n' >>stairs.leap
    exits 0 count stairs.leap --json
    json '.solutions == "573147844013817084101" and .length == 50 and .longest == 100'
    # A share of 0.618 begins with a step.
    exits 0 solve stairs.leap --sample 400 --as initials
    steps=$(grep -c '^S' out)
    ((steps > 215 && steps < 280)) || fail "$steps of 400 begin with a step"
}

test_samples_are_uniform_and_repeatable() {
    exits 0 solve toads-and-frogs --set n=1 --set m=6 --sample 2100 --seed 5 --threads 1
    is_uniform 21 45
    mv out first
    exits 0 solve toads-and-frogs --set n=1 --set m=6 --sample 2100 --seed 5 --threads 2
    reads out <first
    exits 0 solve toads-and-frogs --set n=1 --set m=6 --sample 2100 --seed 6
    ! cmp -s out first || fail "the seed changes nothing"
}

test_samples_of_tours() {
    printf 'board grid 4x3\ntour open knight\n' >small.leap
    exits 0 solve small.leap --sample 1600
    is_uniform 16 38
}

run_tests
