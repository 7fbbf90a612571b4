#!/usr/bin/env bash
# Tables over parameters, their conjectures and their claims.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/support/cli.sh"

test_toads_and_frogs() {
    exits 0 sweep toads-and-frogs n=1..6 m=1..6
    prints 'Conjecture: length = n*m + n + m'
    prints 'Conjecture: solutions = 2 for n >= 2, m >= 2'
    prints 'a(m) = a(m-1) + a(m-2) for n = 1, m >= 3'
    prints '1,089'
    prints 'holds throughout, on 36 rows'
}

test_six_frogs_by_parity() {
    exits 0 sweep six-frogs n=2..9 --columns length --json
    json '[.conjectures[] | [.formula, .condition]] ==
          [["(n*n + n)/2", "n even"], ["(n*n + 3*n - 8)/2", "n odd"]]'
    json '.checks[0].verdict == "confirmed" and .rows[4].length == 21'
}

test_a_claim_that_fails() {
    exits 0 sweep grasshoppers m=2..6 --columns length
    prints 'first fails at m = 2 (it gives -1; found 3); holds on 2 of 5 rows, and on all from m = 5'
    exits 0 sweep grasshoppers m=3..5 --json
    json '.checks[0].first_failure == {"m": 3} and .conjectures == []'
    printf 'let n = 1\nboard line 2\nstart A .\ngoal . A\nrule step: A . -> . A\n' >short.leap
    echo 'claim length {n-2}' >>short.leap
    exits 0 test short.leap
    prints refuted
}

test_ranges_and_csv() {
    exits 0 sweep toads-and-frogs n=5..1:2 --set m=2 --csv
    reads out <<END
n,length,solutions,positions,status
5,17,2,93,solved
3,11,2,40,solved
1,5,3,11,solved
END
}

test_bfile() {
    exits 0 sweep toads-and-frogs n=3..1 --bfile
    printf '1 7\n2 11\n3 15\n' | reads out
    exits 0 sweep knights-tour w=9..10 --set h=3 --bfile
    printf '9 0\n10 16\n' | reads out
}

test_odd_rows_do_not_stop_the_rest() {
    printf 'let n = 1\nboard line {n+1}\nstart A .*{n}\ngoal .*{n} A\n' >leap.leap
    echo 'rule hop right: A . . -> . . A' >>leap.leap
    exits 0 sweep leap.leap n=-1..8 --json
    json '[.rows[0, 3, 4].status] == ["error", "solved", "impossible"]'
    json '.conjectures[0] | .formula == "n/2" and (.condition | startswith("n even"))'
    exits 0 sweep leap.leap n=2..8 --bfile
    printf '2 1\n# no term for n = 3: impossible\n' | reads out
}

test_a_limit_leaves_a_gap() {
    exits 3 sweep six-frogs n=12..2:10 --columns positions --memory 4M --json
    json '.limit == "memory" and [.rows[].positions] == [null, "6"]'
}

test_bad_usage() {
    local arguments
    for arguments in n n=1.. n=1..3:0 n=1..3:-1 "n=1..2 n=1..2" n=1..99999 k=1..3 \
        "n=1..2 m=1..2 --bfile" "n=1..5:2 --bfile" "n=1..2 --bfile --columns length,solutions"; do
        # shellcheck disable=SC2086
        exits 2 sweep toads-and-frogs $arguments
        is_empty out
    done
    exits 2 sweep knights-tour w=3..4 --columns positions
    complains 'no positions'
}

run_tests
