#!/usr/bin/env bash
# Input beyond each stated limit is refused, and in little memory. The limits of formulas, names and
# single rules are in lang_messages_test.c.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/support/cli.sh"

# A program with AddressSanitizer cannot even start under the cap.
if (ulimit -v 2097152 && "$program" --version && true) >/dev/null 2>&1; then
    ulimit -v 2097152
fi

# refused MESSAGE LINE...
refused() {
    exits 2 show - < <(printf '%s\n' "${@:2}")
    complains "$1"
}

test_endless_input() {
    exits 2 show - < <(yes '# a comment')
    complains 'the limit is 64 MB'
    exits 2 replay four-frogs - < <(yes a3-c2)
    complains 'the limit is 16 MB'
    exits 2 solve eight-puzzle --batch - </dev/zero
    complains "a line of '<stdin>' is too long: the limit is 4 MB"
}

test_endless_input_to_the_checker() {
    program=$program-verify
    exits 2 - none.json < <(yes '# a comment')
    complains 'the text is too long'
    [[ $(ulimit -v) != unlimited ]] || return 0
    exits 2 four-frogs - < <(yes '[1, 2, 3],')
    complains 'the limit is 500 MB'
}

test_moving_pieces() {
    refused 'the limit is 65536' 'board grid 257x256'
    refused 'the limit is 65536' 'board graph' 'cells 1..65537'
    refused 'the limit is 1024' 'start A .' "$(seq -f 'group g%g = A' 1025)"
    refused 'the limit is 256' 'start A .' "$(seq -f 'cycle c%g = A .' 257)"
    refused '64' 'start A .' "turns $(seq -s ' ' 65)"
    refused 'the limit is 4 on a side' 'start A .' 'rule s: A* .* A* .* A* -> .* A* .* A* .*'
    refused '2097152' 'board grid 256x256' 'start A*65535 .' \
        "$(seq -f 'rule s%g: any . -> . any' 9)"
}

test_tours() {
    refused 'the limit is 1048576' 'board grid 1025x1024' 'tour open knight'
    refused 'the limit is 256' 'board grid 8x8' 'tour 257 open knight'
    refused 'the limit is 1024' 'board grid 8x8' 'tour open knight' "$(seq -f 'region r%g = a1' 1025)"
}

test_chess() {
    refused 'the limit is 100' 'chess start' 'goal mate in 101'
}

test_trains() {
    local track=('board graph' 'cells 1..200' 'line 1..200')
    refused '2048 cells' 'board graph' 'cells 1..2049' 'line 1..2049' 'engine E heading east' 'start E .*2048'
    refused 'the limit is 4' "${track[@]}" "$(seq -f 'engine E%g heading east' 5)" 'start E1..E5 .*195'
    refused 'the limit is 127' "${track[@]}" 'engine E heading east' 'start E w1..w128 .*71'
}

test_counting() {
    refused 'too many shapes' 'board grid 256x256' 'place any rectangle 1..256x1..256'
}

test_planes() {
    refused '1000000' 'board plane' 'start (0,1000001)' 'rule jump: o o . -> . . o'
    refused '64' 'board plane' 'start (0,0) (0,64)' 'rule jump: o o . -> . . o'
}

run_tests
