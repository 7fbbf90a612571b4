#include "import/boards.h"

#include <string.h>

bool slice_is_remark(Slice line) {
    line = slice_trim(line);
    if (line.length == 0 || line.at[0] == ';' || strncmp(line.at, "//", 2) == 0 ||
        strncmp(line.at, "```", 3) == 0)
        return true;
    Slice word;
    if (!slice_word(&line, &word) || !slice_is(word, "#") || line.length == 0 ||
        line.at[line.length - 1] == '#')
        return false;
    while (slice_word(&line, &word))
        if (word.length > 2)
            return true;
    return false;
}

Import import_trial(const char *text, size_t length) {
    return (Import){.text = text, .length = length, .leap.failed = true, .message = ""};
}

void import_add_cell(Import *import, size_t column, size_t row, size_t rows) {
    text_add(&import->leap, " ");
    if (column >= 26)
        text_format(&import->leap, "%c", (int)('a' + column / 26 - 1));
    text_format(&import->leap, "%c%zu", (int)('a' + column % 26), rows - row);
}
