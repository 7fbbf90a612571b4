#!/usr/bin/env bash
# For `./dev tsan`: each use of threads, on work that is large enough to be shared out.
set -uo pipefail

program=$1
status=0
export TSAN_OPTIONS=exitcode=99
# ThreadSanitizer cannot start among the random addresses of some kernels.
launcher=()
"$program" --version >/dev/null 2>&1 || launcher=(setarch -R)

# race NAME ARGS...: the puzzle may be `-`, with its text on standard input. A limit may end it.
race() {
    local name=$1 ended=0
    shift
    "${launcher[@]}" "$program" "$@" --threads 3 --memory "${memory:-512M}" >/dev/null || ended=$?
    echo "$name: exit status $ended"
    ((ended == 0 || ended == 3)) || status=1
}

race "layered, from the start" census fore-and-aft --engine layered
race "layered, from both ends" count fore-and-aft --engine both-ends
race "layered, with symmetry" count fore-and-aft --engine layered --symmetry
race bitmap census - --engine bitmap \
    <<<$'board grid 2x5\nstart 1..9 .\nrule slide: any . -> . any'
race deepening count prisoners-free --engine deepening --no-cache
race guided count toads-and-frogs-5x5 --engine guided --no-cache --time 30
race pegs solve english-solitaire --engine pegs
race quick solve twenty-four-puzzle --quick --no-cache
race certificates prove eight-puzzle -o -
race frontier count knights-tour --set w=6 --set h=7
race walk count - <<<$'board grid 6x6\ntour open knight\nvisit a1 first\nvisit c4 at 30'
race longest solve uncrossed-knight --set n=7
race mates solve forsaken-king
race helpmates solve opening-helpmates
race perft perft - 5 <<<"chess start"

folders=$(mktemp -d)
trap 'rm -rf "$folders"' EXIT
memory=24M race "bitmap, on disk" census - --workdir "$folders/bitmap" \
    <<<$'board grid 4x3\nstart . 1..11\nrule slide: any . -> . any'
memory=16M race "layered, on disk" census - --engine layered --workdir "$folders/layered" \
    <<<$'board grid 2x5\nstart 1..9 .\nrule slide: any . -> . any'
memory=24M race "pegs, on disk" census english-solitaire --engine pegs --workdir "$folders/pegs"
memory=8M race "frontier, on disk" count - --workdir "$folders/frontier" \
    <<<$'board grid 6x8\ntour closed knight'
race "deepening, saved" count prisoners-free --engine deepening --no-cache --workdir "$folders/ida"
exit $status
