#include "view/design.h"

#include "view/board.h"
#include "view/json.h"
#include "view/play.h"

static void add_choice(Text *text, const lf_choice *choice) {
    static const char *const effects[] = {[LF_EFFECT_UNDECIDED] = "undecided",
                                          [LF_EFFECT_KEEPS] = "keeps",
                                          [LF_EFFECT_DELAYS] = "delays",
                                          [LF_EFFECT_LOSES] = "loses"};
    json_open(text, NULL, '{');
    play_move_members(text, &choice->move);
    json_string(text, "effect", effects[choice->effect]);
    if (choice->effect == LF_EFFECT_KEEPS || choice->effect == LF_EFFECT_DELAYS)
        json_number(text, "length", choice->length);
    text_add(text, "}");
}

static void add_advice(Text *text, const Report *report) {
    if (report->summary.status == LF_SOLVED)
        json_number(text, "length", report->summary.length);
    json_number(text, "played", report->design.played);
    json_bool(text, "goal", report->summary.goal);
    if (report->replay.game.puzzle)
        json_string(text, "position",
                    write_position(text->arena, report->puzzle, report->replay.game.names));
    if (report->summary.fen) {
        json_string(text, "fen", report->summary.fen);
        json_bool(text, "defends", report->design.defends);
    }
    json_open(text, "choices", '[');
    for (uint32_t i = 0; i < report->design.choice_count; i++)
        add_choice(text, &report->design.choices[i]);
    text_add(text, "]");
}

static void add_starts(Text *text, const Report *report) {
    json_number(text, "length", report->summary.length);
    json_bool(text, "complete", report->summary.complete);
    json_open(text, "starts", '[');
    for (uint32_t i = 0; i < report->farthest_count; i++)
        json_string(text, NULL, report->design.starts[i]);
    text_add(text, "]");
}

static void add_hardest(Text *text, const Report *report) {
    const lf_summary *summary = &report->summary;
    add_starts(text, report);
    json_count(text, "hardest", summary->depths[summary->depth_count - 1]);
    json_count(text, "positions", summary->positions);
    json_open(text, "depths", '[');
    for (size_t depth = 0; depth < summary->depth_count; depth++)
        json_count(text, NULL, summary->depths[depth]);
    text_add(text, "]");
}

static void add_dead_ends(Text *text, const lf_summary *summary) {
    json_count(text, "positions", summary->positions);
    json_count(text, "lost", summary->lost);
    json_count(text, "stuck", summary->stuck);
}

void design_as_json(Text *text, const Report *report) {
    DesignQuestion question = report->design.question;
    if (question == DESIGN_ADVICE)
        add_advice(text, report);
    else if (question == DESIGN_SCRAMBLE)
        add_starts(text, report);
    else if (report->summary.status == LF_SOLVED && question == DESIGN_HARDEST)
        add_hardest(text, report);
    else if (report->summary.status == LF_SOLVED)
        add_dead_ends(text, &report->summary);
}
