# shellcheck shell=bash disable=SC2034,SC2154
# For tests of work folders and ranks. Source it after cli.sh.

if "$program" census four-frogs --workdir probe 2>&1 | grep -q 'need zstd'; then
    echo "this build has no work folders"
    [[ -z ${CI:-} ]]
    exit
fi

mpi_program=$(dirname "$program")/leapfrog-mpi
# These keep MPICH to the loopback interface. MPI holds memory to the end, which is no leak of ours.
mpirun=(env HWLOC_COMPONENTS=-gl 'UCX_TLS=self,sm' "ASAN_OPTIONS=${ASAN_OPTIONS:-}:detect_leaks=0"
    mpirun.mpich -launcher fork -hosts 127.0.0.1 -localhost 127.0.0.1 -iface lo)

# Ends the test as passed where there is no MPI, but not in CI.
needs_mpi() {
    [[ -x $mpi_program ]] && command -v mpirun.mpich >/dev/null && return
    [[ -z ${CI:-} ]] || fail "leapfrog-mpi was not built"
    exit 0
}

# ranks_exit COUNT STATUS ARGS...: as `exits`, with so many ranks.
ranks_exit() {
    local count=$1 wanted=$2 status=0
    shift 2
    echo "$* (on $count ranks)" >arguments
    "${mpirun[@]}" -np "$count" "$mpi_program" "$@" >out 2>err || status=$?
    ((status == wanted)) || fail "the exit status is $status, not $wanted"
}

# sliding ROWS COLUMNS: writes the sliding puzzle of that size as ROWSxCOLUMNS.leap.
sliding() {
    printf 'board grid %sx%s\nstart . 1..%s\nrule slide: any . -> . any\n' \
        "$2" "$1" $(($1 * $2 - 1)) >"$1x$2.leap"
}

# One search for each engine that uses a folder, and a cap on memory that makes it spill. Each takes
# a good part of a second then, and has many layers.
sliding 2 5
printf 'board grid 3x3\nstart . 1..8\ngoal 8..1 .\nrule slide: any . -> . any\n' >eight.leap
printf 'board grid 9x9\ntour closed orthogonal diagonal\n' >king.leap
printf 'board triangle 7\nstart . o*27\nrule jump: o o . -> . . o\n' >triangle.leap
SEARCHES=(
    '850K census 2x5.leap --engine bitmap'
    '2M solve eight.leap --engine layered --without symmetry'
    '3M count king.leap'
    '5M census triangle.leap --engine pegs'
)

# take_search LINE: sets $search to its arguments and $cap to its memory, and leaves in the file
# `answer` what one process prints with no folder.
take_search() {
    read -r cap _ <<<"$1"
    read -ra search <<<"${1#* } --threads 1 --no-cache --json"
    rm -rf work
    exits 0 "${search[@]}"
    mv out answer
}

# has_saved_layer: the folder `work` has a commit, and pieces that it needs.
has_saved_layer() { compgen -G 'work/*.state' >/dev/null && compgen -G 'work/*.pack' >/dev/null; }

# await_saved_layer PID: false if that process ends first.
await_saved_layer() {
    until has_saved_layer; do
        kill -0 "$1" 2>/dev/null || return 1
        sleep 0.005
    done
}
