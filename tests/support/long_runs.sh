# shellcheck shell=bash disable=SC2154
# For tests of work folders and ranks. Source it after cli.sh.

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
