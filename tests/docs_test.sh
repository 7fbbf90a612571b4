#!/usr/bin/env bash
# Every leapfrog command in the README and the docs is run, and every link in them leads somewhere.
#
# In a code block, a first line "# NAME" or "# more of NAME" makes or extends a file. A line that
# runs the program must not be refused, unless it has a word in capitals for the reader to fill in.
# After "$ ", the lines below it, as far as any "...", must be in its output.
root=$(readlink -f "$(dirname "$0")/..")
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/support/cli.sh"
PATH=$(dirname "$program"):$PATH

# Prints a page's code without its indent, with a form feed on a line of its own for other text.
code_of() {
    awk '/^```/ { fenced = !fenced; print "\f"; next }
         fenced || /^$/ { print; next }
         /^    / { print substr($0, 5); next }
         { print "\f" }' "$1"
}

run_line() {
    local command=${1//build\//}
    echo "[$page] $command" >arguments
    status=0
    bash -c "$command" </dev/null >out 2>err || status=$?
    # The page is an optional part of the build.
    if [[ $command == *.html* ]] && grep -q 'has no page' err; then status=0; fi
    ((status <= 3)) || fail "the exit status is $status"
}

must_not_be_refused() { ((status != 2)) || fail "the command was refused"; }

run_page() {
    local page=$1 line file='' shown='' is_first=1 wanted=''
    local placeholder='[ [](PUZZLE|FILE|COMMAND|FORMAT)\b' names='^# (more of )?([a-z0-9-]+\.[a-z0-9]+)$'
    while IFS= read -r line; do
        if [[ $line == $'\f' || $line == '$ '* ]]; then
            [[ -z $shown || $wanted == *error* ]] || must_not_be_refused
            shown='' wanted=''
        fi
        if [[ $line == $'\f' ]]; then
            file='' is_first=1
            continue
        elif [[ -z $line ]]; then
            continue
        elif ((is_first)) && [[ $line =~ $names ]]; then
            file=${BASH_REMATCH[2]}
            [[ -n ${BASH_REMATCH[1]} ]] || : >"$file"
        elif [[ $line == '$ '* ]]; then
            file='' shown=1
            run_line "${line#\$ }"
        elif [[ -n $file ]]; then
            printf '%s\n' "$line" >>"$file"
        elif [[ -n $shown ]]; then
            wanted+=$line
            line=${line%%...*}
            [[ $line != ' "'* ]] || line=${line# } # JSON that the page has wrapped
            cat out err | grep -qF -- "${line% }" || fail "the output lacks: $line"
        elif [[ $line =~ ^(build/|echo.*\|\ )?leapfrog && ! $line =~ $placeholder ]]; then
            run_line "$line"
            must_not_be_refused
        fi
        is_first=0
    done < <(code_of "$page" && printf '\f\n')
}

test_commands_in_code_blocks() {
    local page
    for page in "$root/README.md" "$root"/docs/*.md; do run_page "$page"; done
    [[ -s lane.svg ]] || fail "the tutorial was not run"
}

# Some of the findings take minutes, and the library's own tests check their figures.
test_commands_among_the_findings() {
    local page=findings.md command count=0
    while read -r command; do
        run_line "leapfrog $command --time 0.02"
        must_not_be_refused
        count=$((count + 1))
    done < <(grep -oE $'`(solve|count|census|goals|test|sweep) [a-z][^`]*`' "$root/docs/$page" |
        tr -d '`' | sort -u)
    ((count > 20)) || fail "only $count commands were found"
}

test_links() {
    local page link
    for page in "$root/README.md" "$root"/docs/*.md; do
        while read -r link; do
            [[ -e $(dirname "$page")/$link ]] || fail "$page links to $link"
        done < <(grep -oE '\]\([a-zA-Z.][^):#]*[)#]' "$page" | sed 's/^..//; s/.$//')
    done
}

run_tests
