#include "proof/note.h"

#include "view/board.h"
#include "view/json.h"
#include "view/phrases.h"

#include <inttypes.h>
#include <string.h>

static void add_length(Text *text, const lf_summary *summary, uint64_t length) {
    const char *units = metric_name(summary->metric);
    text_format(text, "%" PRIu64 " %.*s", length, (int)strlen(units) - (length == 1), units);
}

static void add_claim(Text *text, const Report *report) {
    const lf_summary *summary = &report->summary;
    if (summary->status == LF_IMPOSSIBLE) {
        text_format(text, "Proved: there is no solution.\n%s\n",
                    summary->reason ? summary->reason : "");
        if (report->marks) {
            text_add(text, "\n");
            draw_board(text, report->puzzle, report->marks);
            text_add(text, "\n");
        }
        return;
    }
    if (report->puzzle->tour) {
        text_add(text, "Proved: there is a tour.\n");
        return;
    }
    text_add(text, "Proved: ");
    if (summary->optimal && report->puzzle->rest == REST_MOST)
        text_format(text, "at most %" PRIu64 " of the pieces can rest, and then ",
                    summary->resting);
    text_add(text, summary->optimal ? "a shortest solution takes " : "there is a solution in ");
    add_length(text, summary, summary->length);
    text_add(text, ".\n");
}

static void add_size(Text *text, size_t bytes) {
    if (bytes < 10000)
        text_format(text, "%zu bytes", bytes);
    else if (bytes < 1000000)
        text_format(text, "%zu kB", (bytes + 500) / 1000);
    else
        text_format(text, "%.1f MB", (double)bytes / 1e6);
}

static void add_failure(Text *text, const lf_summary *summary) {
    static const char *const causes[] = {[LF_LIMIT_NONE] = "",
                                         [LF_LIMIT_TIME] = "The time limit came first.",
                                         [LF_LIMIT_MEMORY] = "The memory limit came first.",
                                         [LF_LIMIT_INTERRUPT] = "The work was interrupted.",
                                         [LF_LIMIT_DISK] = "The disk is full.",
                                         [LF_LIMIT_TEAM] = "A rank has dropped out."};
    text_format(text, "No certificate was written. %s\n",
                summary->reason ? summary->reason : causes[summary->limit]);
    if (summary->lower_bound == 0)
        return;
    text_add(text, "No solution is shorter than ");
    add_length(text, summary, summary->lower_bound);
    text_add(text, ".\n");
}

void proof_note_as_text(Text *text, const ProofNote *note) {
    if (!note->certificate) {
        add_failure(text, &note->report->summary);
        return;
    }
    add_claim(text, note->report);
    text_format(text, "The proof: %s.\nWrote ", note->certificate->argument);
    add_size(text, note->certificate->size);
    text_format(text, "%s%s.\n", note->path ? " to " : "", note->path ? note->path : "");
    if (note->command)
        text_format(text, "Check it with: %s\n", note->command);
}

void proof_note_as_json(Text *text, const ProofNote *note) {
    static const char *const statuses[] = {
        [LF_UNKNOWN] = "unknown", [LF_SOLVED] = "solved", [LF_IMPOSSIBLE] = "impossible"};
    const lf_summary *summary = &note->report->summary;
    json_open(text, NULL, '{');
    json_string(text, "status", statuses[summary->status]);
    if (summary->reason)
        json_string(text, "reason", summary->reason);
    if (summary->status == LF_SOLVED) {
        json_string(text, "metric", metric_name(summary->metric));
        json_number(text, "length", summary->length);
        json_bool(text, "optimal", summary->optimal);
        if (note->report->puzzle->rest > 0)
            json_number(text, "resting", summary->resting);
    }
    if (note->certificate) {
        json_open(text, "certificate", '{');
        json_string(text, "kind", note->certificate->kind);
        json_string(text, "argument", note->certificate->argument);
        json_number(text, "bytes", note->certificate->size);
        json_string(text, "file", note->path);
        json_string(text, "check", note->command);
        text_add(text, "}");
    } else {
        json_string(text, "limit", summary->limit ? limit_name(summary->limit) : "size");
        json_number(text, "lower_bound", summary->lower_bound);
        json_string(text, "certificate", NULL);
    }
    text_add(text, "}\n");
}
