#!/usr/bin/env bash
# Text as people save it means what clean text does.
# shellcheck source=tests/support/cli.sh
# shellcheck disable=SC1111,SC1112,SC2016 # the curly quotes and the fences are meant
source "$(dirname "$0")/support/cli.sh"

cat >clean.leap <<'END'
title Café
let n = 2
board grid 3x2
start
  é é .
  1 2 -
goal count é on a2:b2 <= {n*1 - 1}
# A comment
rule slide right up-left: é . -> . é
rule swap at a1 b1: ?1..2 -> ?2 ?1
rule turn:
  1 2 -> 2 1
END

# Standard input is shown just as clean.leap is, with no warning but of a guessed encoding.
is_read_as_clean() {
    cat >saved.leap
    exits 0 show clean.leap
    mv out wanted
    exits 0 show saved.leap
    reads out <wanted
    sed -i '/was read as Windows-1252/d' err
    is_empty err
}

respelt() { is_read_as_clean < <(sed "$1" clean.leap); }
encoded() { iconv -f UTF-8 -t "$1"; }

test_encodings() {
    for encoding in UTF-16LE UTF-16BE ISO-8859-1; do
        is_read_as_clean < <(encoded "$encoding" <clean.leap)
    done
    for encoding in UTF-8 UTF-16LE UTF-16BE; do
        is_read_as_clean < <(sed $'1s/^/\xef\xbb\xbf/; s/$/\r/' clean.leap | encoded "$encoding")
    done
    is_read_as_clean < <(sed 's/->/–>/; s/1\.\.2/1…2/; s/3x2/3×2/' clean.leap | encoded CP1252)
    is_read_as_clean < <(tr '\n' '\r' <clean.leap)
    is_read_as_clean < <(cat clean.leap && printf '\x1a')
}

test_spaces_and_invisible_characters() {
    for space in $'\t' $'\xc2\xa0' $'\xe2\x80\x89' $'\xe3\x80\x80' $'\xe2\x80\x8b ' $' \xe2\x80\x8d'; do
        respelt "s/ /$space/g"
    done
    respelt $'s/é/e\xcc\x81/'
}

test_indents_and_fences() {
    respelt 's/^/    /'
    respelt $'s/^/\t/'
    respelt '1s/^/```leap\n/; $s/$/\n```\n/'
    sed 's/^/    /; s/grid/gird/' clean.leap >saved.leap
    exits 2 show saved.leap
    complains "saved.leap:3:11:"
}

test_typographic_signs() {
    for arrow in → ⟶ ⇒ '–>' '—>' '-->' '=>'; do
        respelt "s/->/$arrow/"
    done
    respelt 's/3x2/3 × 2/; s/n\*1 - 1/n×1 − 1/; s/<=/≤/; s/up-left/up–left/; s/1\.\.2/1...2/'
    respelt 's/^board grid/BOARD Grid/; s/^goal count/Goal count/; s/^rule/Rule/'
}

test_signs_may_be_names() {
    printf '%s\n' 'start → × 1×2 ≤ .' 'rule s: → × -> × →' 'rule t: ≤ . -> . ≤' >names.leap
    exits 0 show names.leap
    prints '→ × -> × →'
    prints '1×2'
    sed -i 's/->/→/' names.leap
    exits 2 show names.leap
    complains 'several arrows'
}

test_doubtful_text_is_explained() {
    for picture in ' A – .|the dash' ' A….|the ellipsis' $'\tA .\n\t\tA|both tabs and spaces' \
        $'   蛙\n 蛙蛙蛙.|a wide character'; do
        printf 'start\n%s\nrule s: any . -> . any\n' "${picture%|*}" >doubt.leap
        exits 0 show doubt.leap
        complains "${picture#*|}"
    done
    exits 2 show - < <(printf 'title é\nnote \xe9\n')
    complains 'line 2 holds invalid UTF-8'
    exits 2 show - < <(printf 'title a\nnote \0 and so on\n')
    complains 'line 2 holds a zero byte'
}

test_wide_characters_line_up_by_count_or_by_eye() {
    exits 0 show - <<<$'start\n    蛙\n  蛙 蛙 .\nrule s: any . -> . any'
    mv out wanted
    exits 0 show - <<<$'start\n     蛙\n  蛙 蛙 .\nrule s: any . -> . any'
    reads out <wanted
}

test_batch_files() {
    printf '%s\n' '# starts' '1 2 3 4 5 6 7 . 8' '' '1 2 3 4 5 6 . 7 8' >starts
    exits 0 solve eight-puzzle --batch starts
    mv out wanted
    tr '\n' '\r' <starts >mac
    encoded UTF-16BE <starts >bare
    sed $'1s/^/\xef\xbb\xbf/; s/$/\r/' starts | encoded UTF-16LE >windows
    sed $'s/ /\xc2\xa0/g; s/^1.*/“&”/; $s/$/\\n\x1a/' starts >pasted
    for file in mac bare windows pasted; do
        exits 0 solve eight-puzzle --batch "$file"
        reads out <wanted
    done
}

test_move_lists() {
    printf '%s\n' 'board line 4' 'start é 🐸 . .' 'goal . . é 🐸' 'rule s right: any . -> . any' >row.leap
    exits 0 replay row.leap - < <(printf '🐸\r\n🐸 e\xcc\x81\r\né\x1a' | encoded UTF-16)
    exits 0 replay row.leap - < <(printf '2–3 3—>4\xc2\xa0é é' | encoded CP1252)
    exits 0 replay row.leap $'2⟶3\xe2\x80\x893⇒4 \xe2\x80\x8b1−2−3'
}

test_edge_lists_from_spreadsheets() {
    exits 0 show - <<<$'sep=,\nOur roads,,\n,,\nTo,From\nOslo,New York\nNew York , Lima\nLima,Oslo'
    prints 'cells Oslo New_York Lima'
    exits 0 show --from edges - <<<$'a,source\nsource,target\ntarget,a'
    prints 'cells a source target'
    exits 2 show --from edges - <<<$'a–>b\nb–>c'
    complains 'an arrow gives a direction'
}

test_other_formats() {
    for text in $'IBB...\nI..LDD\nJAAL..\nJ.KEEM\nFFK..M\nGGHHHM' $'8 6 7\n2 5 4\n3 0 1' \
        $'é -- b\nb -- c\nc -- é'; do
        exits 0 show - <<<"$text"
        mv out wanted
        exits 0 show - < <(printf '```\n%s\n```\n' "$text" |
            sed $'s/^/  /; s/ /\xc2\xa0/g; s/é$/e\xcc\x81/; s/$/\r/' | encoded UTF-16)
        reads out <wanted
    done
}

test_certificates() {
    exits 0 prove clean.leap -o proof.json
    encoded UTF-16 <proof.json >saved.json
    encoded UTF-16 <clean.leap >saved.leap
    program=$program-verify
    exits 0 saved.leap saved.json
}

run_tests
