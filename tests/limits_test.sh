#!/usr/bin/env bash
# A limit or an interrupt ends the work cleanly, with what is known so far.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/support/cli.sh"

# Solvable, and far out of reach.
cat >huge.leap <<'END'
board grid 7x7
start 48..1 .
goal  1..48 .
rule slide: any . -> . any
END

test_time_limit() {
    local question
    for question in solve count; do
        exits 3 $question huge.leap --time 0.2 --json
        json '.status == "unknown" and .limit == "time" and (.lower_bound | type) == "number"'
    done
    exits 3 census huge.leap --time 200ms
    prints "Stopped at the time limit."
}

test_memory_limit() {
    exits 3 census huge.leap --memory 8M --json
    json '.status == "unknown" and .limit == "memory" and .depths[0:3] == ["1", "2", "4"]'
    exits 3 solve huge.leap --memory 8M --engine plain
    prints "Stopped at the memory limit. Any solution takes at least"
    exits 3 solve huge.leap --memory 1K --json
    json '.limit == "memory"'
}

test_a_limit_applies_to_each_line_of_a_batch() {
    exits 3 solve huge.leap --time 2 --batch - <<<$'48..1 .\n1..47 . 48'
    json_lines '[.[].status] == ["unknown", "solved"]'
}

test_an_undecided_claim_passes_and_an_undecided_expectation_does_not() {
    cat huge.leap - >claimed.leap <<<"claim length 350"
    exits 0 test claimed.leap --time 0.1
    prints "undecided"
    cat huge.leap - >expected.leap <<<"expect length 350"
    exits 3 test expected.leap --time 0.1 --json
    json '.status == "unknown" and .puzzles[0].checks[0].verdict == "undecided"'
}

# The first answer of a batch shows that the program is ready for the signal.
test_interrupt() {
    local status=0 answers solver
    mkfifo answers
    "$program" solve huge.leap --batch - >answers 2>err <<<$'1..48 .\n48..1 .\n48..1 .' &
    solver=$!
    exec {answers}<answers
    read -r -u "$answers"
    sleep 0.3
    kill -INT "$solver"
    cat <&"$answers" >out
    wait "$solver" || status=$?
    ((status == 3)) || fail "the exit status is $status"
    json_lines 'length <= 1 and all(.status == "unknown" and .limit == "interrupt")'
}

# AddressSanitizer cannot start under such a cap.
if ! grep -q __asan_init "$program"; then
    test_the_default_cap_respects_the_address_space() {
        ulimit -v 100000
        exits 3 census huge.leap --json
        json '.limit == "memory" and (.depths | length) > 5'
        # There is no room for this many stacks.
        exits 3 census huge.leap --threads 200 --json
        json '.limit == "memory"'
    }
fi

run_tests
