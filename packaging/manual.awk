# Turns the output of --help into roff. `part` says what is wanted: "names" (of the commands, as
# plain words), "options" (each with its meaning) or "command" (all of one command's help).

function escaped(text,    i, character, result) {
    for (i = 1; i <= length(text); i++) {
        character = substr(text, i, 1)
        result = result (character in ESCAPES ? ESCAPES[character] : character)
    }
    return "\\&" result
}

BEGIN {
    ESCAPES["\\"] = "\\e"
    ESCAPES["-"] = "\\-"
    ESCAPES["'"] = "\\(aq"
    ESCAPES["\""] = "\\(dq"
}

/^[A-Z][a-z]*:$/ {
    section = $1
    if (part == "command")
        print (section == "Options:" ? ".PP\nOptions:" : ".PP\n.RS 4\n.EX")
    next
}

NF == 0 { section = ""; next }

part == "names" && section == "Commands:" { print $1 }

part == "options" && section == "Options:" {
    value = $2 ~ /^"?[A-Z][^a-z]*$/ ? $2 : ""
    print ".TP\n\\fB" escaped($1) "\\fR" (value == "" ? "" : " \\fI" escaped(value) "\\fR")
    sub(value == "" ? "^ *[^ ]+ +" : "^ *[^ ]+ +[^ ]+ +", "")
    print escaped($0)
}

part == "command" {
    if (sub(/^Usage: /, ""))
        print ".SS " escaped($0)
    else if (section == "Options:")
        print "\\fB\\%" escaped($1) "\\fR"
    else
        print escaped(section == "" ? $0 : substr($0, 3))
}

END {
    if (part == "command")
        print ".EE\n.RE"
}
