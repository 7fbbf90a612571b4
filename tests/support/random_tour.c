#include "support/random_tour.h"

#include "base/bits.h"
#include "base/text.h"

typedef struct {
    Text text;
    uint64_t seed;
    uint32_t count;
    const char *cells[RANDOM_TOUR_CELLS];
    const char *directions;
    const char *motions[2]; /* two that the board may have, or NULL */
    bool is_grid;
} Draft;

static uint32_t pick(Draft *draft, size_t bound) {
    return (uint32_t)random_below(&draft->seed, (uint32_t)bound);
}

#define ONE_OF(draft, words) (words)[pick(draft, LENGTH_OF(words))]

static void number_cells(Draft *draft, uint32_t count) {
    for (; draft->count < count; draft->count++)
        draft->cells[draft->count] = arena_format(draft->text.arena, "%u", draft->count + 1);
}

static void draw_grid(Draft *draft) {
    static const uint32_t shapes[][2] = {{1, 1}, {2, 2}, {5, 1}, {3, 2}, {2, 3}, {4, 2}, {2, 5},
                                         {3, 3}, {3, 3}, {4, 3}, {3, 4}, {4, 4}, {4, 4}, {5, 3}};
    static const char *const directions[] = {
        "orthogonal",          "orthogonal",           "orthogonal diagonal",
        "orthogonal knight",   "knight diagonal",      "orthogonal leap(0,2)",
        "horizontal knight",   "right up down-left",   "horizontal up down-left down-right",
        "orthogonal up-right", "vertical right knight"};
    static const char *const motions[] = {"half-turn", "half-turn", "quarter-turn", "left-right",
                                          "up-down",   "diagonal",  "antidiagonal"};
    const uint32_t *shape = ONE_OF(draft, shapes);
    uint32_t cells = shape[0] * shape[1];
    uint32_t hole = cells > 6 && pick(draft, 4) == 0 ? pick(draft, cells) : cells;
    text_add(&draft->text, "board grid");
    for (uint32_t site = 0; site < cells; site++) {
        bool is_hole = site == hole || site + hole + 1 == cells;
        text_format(&draft->text, "%s %c", site % shape[0] ? "" : "\n ", is_hole ? '#' : '.');
        if (!is_hole)
            draft->cells[draft->count++] =
                arena_format(draft->text.arena, "%c%u", (char)('a' + site % shape[0]),
                             shape[1] - site / shape[0]);
    }
    draft->is_grid = true;
    draft->directions = directions[pick(draft, cells > 12 ? 2 : LENGTH_OF(directions))];
    for (size_t i = 0; i < LENGTH_OF(draft->motions); i++)
        draft->motions[i] = ONE_OF(draft, motions);
}

static void draw_graph(Draft *draft) {
    number_cells(draft, 3 + pick(draft, 7));
    bool is_one_way = pick(draft, 2);
    text_format(&draft->text, "board graph\ncells 1..%u", draft->count);
    for (uint32_t a = 1; a <= draft->count; a++)
        for (uint32_t b = is_one_way ? 1 : a; b <= draft->count; b++)
            if (a != b && pick(draft, draft->count) < 4)
                text_format(&draft->text, "\nline %u %u", a, b);
    draft->directions = is_one_way ? "forward" : "";
}

static void draw_board(Draft *draft) {
    uint32_t kind = pick(draft, 16);
    if (kind == 0) {
        number_cells(draft, 3 + pick(draft, 10));
        text_format(&draft->text, "board ring %u", draft->count);
        draft->directions = pick(draft, 2) ? "clockwise" : "";
        draft->motions[0] = pick(draft, 2) ? "half-turn" : "quarter-turn";
        draft->motions[1] = "third-turn";
    } else if (kind == 1) {
        uint32_t rows = 2 + pick(draft, 3);
        number_cells(draft, rows * (rows + 1) / 2);
        text_format(&draft->text, "board triangle %u", rows);
        draft->directions = pick(draft, 3) ? "" : "right up-left down-left";
        draft->motions[0] = "left-right";
        draft->motions[1] = "third-turn";
    } else if (kind < 6) {
        draw_graph(draft);
    } else {
        draw_grid(draft);
    }
    text_add(&draft->text, "\n");
}

/* At least one cell, and about so many eighths of the rest. */
static void draw_cells(Draft *draft, uint32_t eighths) {
    uint32_t sure = pick(draft, draft->count);
    for (uint32_t i = 0; i < draft->count; i++)
        if (i == sure || pick(draft, 8) < eighths)
            text_format(&draft->text, " %s", draft->cells[i]);
}

static void begin_tour(Draft *draft, uint32_t copies) {
    text_format(&draft->text, "tour %u %s %s", copies, pick(draft, 2) ? "open" : "closed",
                draft->directions);
}

static void draw_single(Draft *draft) {
    begin_tour(draft, 1);
    for (uint32_t i = pick(draft, 2) ? 0 : 1 + pick(draft, 2); i > 0; i--) {
        const char *cell = draft->cells[pick(draft, draft->count)];
        text_format(&draft->text, "\nvisit %s at %u", cell, 1 + pick(draft, draft->count));
    }
    for (uint32_t i = pick(draft, 3) ? 0 : 1 + pick(draft, 2); i > 0; i--) {
        text_format(&draft->text, "\nregion R%u =", i);
        draw_cells(draft, pick(draft, 8));
        text_format(&draft->text, "\nfinish R%u", i);
    }
    text_add(&draft->text, "\n");
}

static void draw_several(Draft *draft) {
    for (uint32_t lines = 1 + pick(draft, 3), line = 0; line < lines; line++) {
        uint32_t copies = lines == 1 ? 2 + pick(draft, 2) : 1 + (pick(draft, 5) == 0);
        begin_tour(draft, copies);
        if (pick(draft, 3) == 0)
            text_format(&draft->text, " of %u", 1 + pick(draft, draft->count / 2 + 1));
        if (lines > 1 && pick(draft, 3) == 0) {
            text_add(&draft->text, " in");
            draw_cells(draft, 5);
        }
        if (copies == 1 && pick(draft, 3) == 0) {
            text_add(&draft->text, " through");
            draw_cells(draft, pick(draft, 2));
        }
        text_add(&draft->text, "\n");
    }
}

const char *random_tour_text(Arena *arena, uint64_t seed) {
    Draft draft = {.text = {.arena = arena}, .seed = seed};
    draw_board(&draft);
    uint32_t kind = pick(&draft, 8);
    if (kind == 0 && draft.is_grid) {
        begin_tour(&draft, 2 + pick(&draft, 3));
        text_add(&draft.text, "\ncongruent\n");
    } else if (kind < 4) {
        draw_several(&draft);
    } else {
        draw_single(&draft);
    }
    for (size_t i = 0; i < LENGTH_OF(draft.motions); i++)
        if (draft.motions[i] && pick(&draft, 4) == 0)
            text_format(&draft.text, "symmetric %s\n", draft.motions[i]);
    if (draft.is_grid && pick(&draft, 5) == 0)
        text_add(&draft.text, "uncrossed\n");
    return text_string(&draft.text);
}
