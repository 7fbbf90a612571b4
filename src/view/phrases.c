#include "view/phrases.h"

#include "view/board.h"
#include "view/layout.h"

#include <string.h>

void add_quantity(Text *text, uint64_t count, const char *plural) {
    text_format(text, "%s %.*s", grouped_number(text->arena, count),
                (int)strlen(plural) - (count == 1), plural);
}

void add_big_quantity(Text *text, const char *digits, const char *plural) {
    text_format(text, "%s %.*s", grouped_digits(text->arena, digits),
                (int)strlen(plural) - (strcmp(digits, "1") == 0), plural);
}

const char *limit_phrase(lf_limit limit) {
    static const char *const phrases[] = {[LF_LIMIT_NONE] = "Stopped",
                                          [LF_LIMIT_TIME] = "Stopped at the time limit",
                                          [LF_LIMIT_MEMORY] = "Stopped at the memory limit",
                                          [LF_LIMIT_INTERRUPT] = "Interrupted",
                                          [LF_LIMIT_DISK] = "Stopped, as the disk is full",
                                          [LF_LIMIT_TEAM] = "Stopped, as a rank has dropped out"};
    return phrases[limit];
}

const char *limit_name(lf_limit limit) {
    static const char *const names[] = {[LF_LIMIT_TIME] = "time",
                                        [LF_LIMIT_MEMORY] = "memory",
                                        [LF_LIMIT_INTERRUPT] = "interrupt",
                                        [LF_LIMIT_DISK] = "disk",
                                        [LF_LIMIT_TEAM] = "team"};
    return names[limit];
}

void add_stop(Text *text, const Report *report) {
    if (report->summary.reason)
        add_wrapped(text, report->summary.reason, 0);
    else
        text_format(text, "%s.\n", limit_phrase(report->summary.limit));
}

void add_reason(Text *text, const Report *report) {
    if (report->summary.reason)
        add_wrapped(text, report->summary.reason, 0);
    if (report->marks) {
        end_line(text);
        draw_board(text, report->puzzle, report->marks);
    }
}
