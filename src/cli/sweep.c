/* The `sweep` command. */
#include "session.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Takes `sign` and a number off the front of the text. */
static bool take_number(const char **text, const char *sign, int64_t *value) {
    if (strncmp(*text, sign, strlen(sign)) != 0)
        return false;
    const char *digits = *text + strlen(sign);
    char *end = NULL;
    errno = 0;
    *value = strtoll(digits, &end, 10);
    if (end == digits || errno != 0)
        return false;
    *text = end;
    return true;
}

/* range = name "=" number [".." number [":" number]] */
static lf_status read_range(Console *console, const char *word, Buffer *name, lf_range *range) {
    const char *at = word + strcspn(word, "=");
    buffer_add(name, word, (size_t)(at - word));
    range->name = name->bytes;
    bool is_sound = at > word && take_number(&at, "=", &range->first);
    range->last = range->first;
    if (is_sound && take_number(&at, "..", &range->last) && take_number(&at, ":", &range->step))
        is_sound = range->step != 0;
    if (!is_sound || *at != '\0')
        return console_fail(console, "'%s' is not a range; write n=1..8, or n=2..20:2 for a step",
                            word);
    /* In n=8..2:2 the ends give the direction. */
    if (range->last < range->first && range->step > 0)
        range->step = -range->step;
    return console_written(console, !name->failed);
}

static lf_status check_bfile(Console *console, const lf_family *family) {
    if (family->range_count > 1)
        return console_fail(console, "a b-file has one index; fix the other with --set");
    if (family->columns & (family->columns - 1))
        return console_fail(console, "a b-file has one column; give --columns one name");
    if (family->ranges[0].step > 1 || family->ranges[0].step < -1)
        return console_fail(console, "a b-file's indexes are consecutive, so its range takes no "
                                     "step; write {2*n} in the puzzle, or use --csv");
    return LF_SOLVED;
}

lf_status run_sweep(Session *session) {
    const Request *request = &session->request;
    Console *console = &session->console;
    lf_range ranges[2] = {0};
    Buffer names[2] = {0};
    Buffer text = {0};
    lf_family family = {ranges, request->operand_count - 1, request->columns, request->bfile};
    lf_status status = LF_SOLVED;
    for (size_t i = 0; i < family.range_count && i < LENGTH_OF(ranges) && status == LF_SOLVED; i++)
        status = read_range(console, request->operands[i + 1], &names[i], &ranges[i]);
    if (status == LF_SOLVED && request->bfile)
        status = check_bfile(console, &family);
    if (status == LF_SOLVED)
        status = input_puzzle(console, request->operands[0], &text);
    if (status == LF_SOLVED) {
        lf_source source = session_source(session, request->operands[0], text.bytes, text.length);
        lf_result *result = lf_sweep(session->solver, &source, &family);
        status = console_result(console, result);
        lf_result_free(result);
    }
    free(text.bytes);
    free(names[0].bytes);
    free(names[1].bytes);
    return status;
}
