#!/usr/bin/env bash
# Installs the build as it stands in a scratch folder, and uses what was installed.
root=$PWD
# shellcheck source=tests/support/cli.sh
source "$(dirname "${BASH_SOURCE[0]}")/support/cli.sh"

build=$(dirname "$program")
if ! grep -q leapfrog.pc "$build/cmake_install.cmake"; then
    echo "skipped: this build installs no library"
    exit 0
fi

# Naming the component leaves alone the manifest of a real installation. The files are then moved,
# so that anything which remembers its prefix fails.
for component in Unspecified mpi; do
    DESTDIR=$scratch/staged cmake --install "$build" --prefix /opt/frog --component $component >out ||
        fail "the installation failed"
    find staged -name 'leapfrog-mpi*' >$component.mpi-files
done
prefix=$scratch/prefix
mv staged/opt/frog "$prefix"
program=$prefix/bin/leapfrog
PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name leapfrog.pc)")
export PKG_CONFIG_PATH PATH=$prefix/bin:$PATH
lib=$(dirname "$PKG_CONFIG_PATH")
examples=$prefix/share/doc/leapfrog/examples

runs() { "$@" >out 2>err || fail "this failed: $*"; }
needs_shared_library() { readelf -d "$1" | grep 'NEEDED.*\[libleapfrog\.so\.[0-9]*\]' >/dev/null; }

solves_four_frogs() {
    runs "$@"
    [[ $(tail -n 1 out) == '16. '* ]] || fail "$* did not give the 16 moves"
}

# The first word of each row under that heading of a program's help.
listed() { "$1" --help | sed -n "/^$2:/,/^\$/s/^  \([^ ]*\).*/\1/p"; }

test_programs() {
    exits 0 solve four-frogs --metric moves --json
    json '.length == 16'
    exits 0 prove four-frogs -o frogs.json
    runs leapfrog-verify four-frogs frogs.json
    if grep -q LEAPFROG_HAS_PAGE "$build/compile_commands.json"; then
        exits 0 play four-frogs -o frogs.html
        grep -q importmap frogs.html || fail "the page has no script"
    fi
}

test_no_file_names_the_build() {
    ! grep -rIlF -e "$build/" -e "$root/include" -e /opt/frog "$prefix" --exclude='*.md' >out ||
        fail "these name a folder that may be gone"
}

test_libraries_export_only_names_of_the_header() {
    cc -E -P "$prefix/include/leapfrog.h" | grep -v '^typedef' | grep -oE '\blf_[a-z0-9_]+\(' |
        tr -d '(' | sort -u >declared
    nm -D --defined-only "$lib/libleapfrog.so" | awk '{ print $3 }' | sort >shared
    nm -g --defined-only "$lib/libleapfrog.a" | awk 'NF == 3 { print $3 }' | sort >static
    reads static <shared
    grep -qx lf_solve shared || fail "lf_solve is not exported"
    comm -13 declared shared >out
    is_empty out
}

test_pkg_config_shared() {
    local flags
    read -ra flags < <(pkg-config --cflags --libs leapfrog)
    runs cc -Wall -Wextra -Werror "$examples/solve.c" "${flags[@]}" -o solve
    needs_shared_library solve || fail "the library is not needed by its versioned name"
    solves_four_frogs env LD_LIBRARY_PATH="$lib" ./solve
    exits 0 --version
    prints "$(pkg-config --modversion leapfrog)"
}

test_pkg_config_static_beside_the_same_names() {
    local flags
    read -ra flags < <(pkg-config --cflags --libs --static leapfrog)
    echo 'int budget_init, arena_free, parse_puzzle;' >clash.c
    runs cc "$examples/solve.c" clash.c "${flags[@]/#-lleapfrog/-l:libleapfrog.a}" -o solve
    solves_four_frogs ./solve
}

test_find_package() {
    runs cmake -S "$examples" -B example -DCMAKE_PREFIX_PATH="$prefix" \
        -G "$(sed -n 's/^CMAKE_GENERATOR:INTERNAL=//p' "$build/CMakeCache.txt")"
    runs cmake --build example
    needs_shared_library example/solve || fail "leapfrog::leapfrog is not shared"
    ! needs_shared_library example/solve-static || fail "leapfrog::static is not static"
    solves_four_frogs example/solve
    solves_four_frogs example/solve-static
}

test_man_pages() {
    local name word
    for name in leapfrog leapfrog-verify; do
        runs groff -man -ww -Tascii -P-cbou "$prefix/share/man/man1/$name.1"
        is_empty err
        for word in $(listed $name Commands); do prints "   leapfrog $word "; done
        for word in $(listed $name Options); do
            grep -qE -- "^ {7}$word( |\$)" out || fail "$name.1 lacks $word"
        done
        prints '--set NAME=N'
    done
}

# The Debian package is made of the first component alone.
test_mpi_is_a_component_of_its_own() {
    is_empty Unspecified.mpi-files
    ! readelf -d "$program" "$lib/libleapfrog.so" | grep 'NEEDED.*mpi' >out || fail "MPI is needed"
    [[ -x $build/leapfrog-mpi ]] || return 0
    [[ -x $prefix/bin/leapfrog-mpi ]] || fail "leapfrog-mpi was not installed"
    runs cmp "$prefix"/share/bash-completion/completions/leapfrog{,-mpi}
    runs groff -man -ww -Tascii -P-cbou "$prefix/share/man/man1/leapfrog-mpi.1"
    is_empty err
    prints 'mpirun -n N leapfrog-mpi'
}

# bash_offers WORD...: leaves in `out` the completions of the last word.
bash_offers() {
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
    echo "(completing) $*" >arguments
    _leapfrog "$1" "${*: -1}" "${*: -2:1}"
    printf '%s\n' "${COMPREPLY[@]}" >out
}

test_bash_completion() {
    # shellcheck source=packaging/completion.bash
    source "$prefix/share/bash-completion/completions/leapfrog"
    touch four-of-mine.leap
    bash_offers leapfrog '' && reads out < <(listed leapfrog Commands)
    bash_offers leapfrog - && reads out < <(listed leapfrog Options)
    bash_offers leapfrog prove --co && reads out <<<--coq
    bash_offers leapfrog solve --set n = 5 --json four- && prints four-frogs && prints of-mine.leap
    bash_offers leapfrog draw klotski --view an && reads out <<<animation
    bash_offers leapfrog solve --metric = pl && reads out <<<plays
    bash_offers leapfrog solve --without parity,v && reads out <<<parity,vectors
    bash_offers leapfrog draw klotski -o four- && reads out <<<four-of-mine.leap
    bash_offers leapfrog-mpi cens && reads out <<<census
    mkdir -p spill-folder && touch spill-file
    bash_offers leapfrog census klotski --workdir spill && reads out <<<spill-folder
    bash_offers leapfrog-verify four-f && prints four-frogs
    bash_offers leapfrog-verify four-frogs four- && reads out <<<four-of-mine.leap
}

# Zsh completes only at a terminal, so each line is typed into one, with a tab at its end.
test_zsh_completion() {
    cat >typist.zsh <<'END'
zmodload zsh/zpty
zpty shell zsh -fi
zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -uD; bindkey -e"
zpty -w shell 'keep() { print -r -- ${=BUFFER} >>lines; BUFFER= }; zle -N keep; bindkey "^T" keep'
zpty -w shell 'echo READY$?' && zpty -r shell seen '*READY0*'
for line in ${@:2}; do zpty -wn shell $line$'\t\C-t'; done
zpty -w shell 'echo DONE$((1 + 1))' && zpty -r shell seen '*DONE2*'
zpty -d shell
END
    mkdir -p spill-folder && touch spill-file
    runs timeout 120 zsh -f typist.zsh "$prefix/share/zsh/site-functions" 'leapfrog cens' \
        'leapfrog solve --set n=5 klots' 'leapfrog prove --co' 'leapfrog draw --view an' \
        'leapfrog solve --without=parity,v' 'leapfrog-verify klotski typi' \
        'leapfrog-mpi census --workdir spill'
    reads lines <<'END'
leapfrog census
leapfrog solve --set n=5 klotski
leapfrog prove --coq
leapfrog draw --view animation
leapfrog solve --without=parity,vectors
leapfrog-verify klotski typist.zsh
leapfrog-mpi census --workdir spill-folder/
END
}

run_tests
