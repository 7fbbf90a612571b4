/* Results for people and for programs. Whatever writes to a Text here leaves a failed allocation to
 * be noticed in the text's arena. */
#ifndef LF_VIEW_REPORT_H
#define LF_VIEW_REPORT_H

#include "lang/movelist.h"

typedef enum {
    REPORT_SOLVE,
    REPORT_COUNT,
    REPORT_CENSUS,
    REPORT_REPLAY,
    REPORT_TEST,
    REPORT_GOALS,
    REPORT_DESIGN,
    REPORT_PERFT,
    REPORT_ENTRY, /* one solution in a list */
    REPORT_LIST   /* what the list came to */
} ReportKind;

/* A position as the name of what each cell holds. */
typedef const char *const *Names;

typedef enum { DESIGN_ADVICE, DESIGN_HARDEST, DESIGN_SCRAMBLE, DESIGN_DEAD_ENDS } DesignQuestion;

typedef struct DesignReport {
    DesignQuestion question;
    uint32_t played; /* before the advice */
    bool defends;    /* the choices are those of the defender in a chess problem */
    uint32_t choice_count;
    const lf_choice *choices;
    const char *const *starts; /* the report's `farthest`, as word lists */
} DesignReport;

/* What lf_play adds to a replay, beside the choices in DesignReport. */
typedef struct PlayReport {
    bool is_play;
    bool has_places; /* men may be placed on the rows up to the plane's front */
    const char *weighed_cell;
    bool is_heavy_enough;
} PlayReport;

typedef struct Report {
    ReportKind kind;
    lf_summary summary;
    const Puzzle *puzzle; /* NULL if it could not be read */
    const char *name;     /* of the puzzle's text; may be NULL */
    Replay replay;        /* the solution, or the list that was replayed */
    lf_notation notation; /* in which to write it; one that suits the puzzle */
    bool is_sample;       /* the list was drawn at random */
    uint32_t farthest_count;
    const Names *farthest;
    uint32_t check_count;
    const lf_check *checks;
    Names marks; /* NULL, or a word for each cell that illustrates the reason */
    uint32_t arrangement_count, reachable, unreachable;
    const lf_arrangement *arrangements;
    const struct SweepTable *sweep; /* where not NULL, there is no one puzzle */
    Names position;                 /* an arrangement or a placement, or NULL */
    DesignReport design;
    PlayReport play;
    Itinerary itinerary;
    const lf_route *routes; /* the same, in the puzzle's own names */
    double rough_distance;
    const struct TrainRun *train_runs; /* which are also replay.steps */
    ChessLine line;                    /* whose moves are also replay.steps */
    uint32_t key_count;
    const lf_variation *keys;
    const Variation *tree; /* the same as moves; NULL if it is too large to write out */
} Report;

/* These two take any report whose status is not LF_ERROR. */
void report_as_text(Text *text, const Report *report, bool boards);
void report_as_json(Text *text, const Report *report);

/* The summary's depths, with a bar for each. */
void add_depth_table(Text *text, const lf_summary *summary);

void diagnostic_as_text(Text *text, const lf_diagnostic *diagnostic);
void diagnostic_as_json(Text *text, const lf_diagnostic *diagnostic);

/* The JSON object that carries a puzzle's .leap text. */
void source_as_json(Text *text, const char *source);

/* "passed" or "failed" for an `expect` or `solution` line, and the verdict itself for a claim. */
static inline const char *verdict_name(const lf_check *check) {
    if (check->verdict == LF_VERDICT_SKIPPED)
        return "skipped";
    if (check->verdict == LF_VERDICT_UNDECIDED)
        return "undecided";
    if (check->verdict == LF_VERDICT_CONFIRMED)
        return check->is_claim ? "confirmed" : "passed";
    if (!check->is_claim)
        return "failed";
    return check->verdict == LF_VERDICT_BEATEN ? "beaten" : "refuted";
}

#endif
