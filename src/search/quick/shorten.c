#include "search/quick/shorten.h"

enum { LEAST_STRETCHES = 4 };

/* In counted units. */
typedef struct {
    uint32_t first, end;
} Stretch;

typedef struct {
    Batch *batch;
    const Puzzle *puzzle;
    const Trail *trail;
    Arena arena;
    uint32_t length;
    uint32_t *first_move; /* of each unit, and then the number of moves */
    Stretch *stretches;   /* one for each attempt; neither `first` nor `end` ever falls */
} Shortening;

static void find_units(Shortening *shortening) {
    const Trail *trail = shortening->trail;
    for (uint32_t i = 0; i < trail->count; i++)
        if (move_cost(shortening->puzzle->metric, i ? &trail->moves[i - 1] : NULL, trail->moves[i]))
            shortening->first_move[shortening->length++] = i;
    shortening->first_move[shortening->length] = trail->count;
}

/* One stretch begins in each equal share of the trail, and may hang over its ends. */
static void lay_stretches(Shortening *shortening, uint32_t span) {
    Batch *batch = shortening->batch;
    uint32_t overhang = span / 4;
    uint64_t range = shortening->length - span + 2 * overhang + 1;
    for (uint32_t i = 0; i < batch->count; i++) {
        uint32_t at =
            (uint32_t)((range * i + random_below(&batch->seed, (uint32_t)range)) / batch->count);
        shortening->stretches[i] =
            (Stretch){at - MIN(at, overhang), MIN(at + span - overhang, shortening->length)};
    }
}

static bool write_ends(Shortening *shortening, bool firsts) {
    const Puzzle *puzzle = shortening->puzzle;
    Arena *arena = &shortening->arena;
    Value *position = arena_copy(arena, puzzle->start, puzzle->cell_count, sizeof *position);
    Value *spare = ARENA_NEW(arena, Value, puzzle->cell_count);
    for (uint32_t i = 0, played = 0; i < shortening->batch->count && !arena->failed; i++) {
        Stretch stretch = shortening->stretches[i];
        Attempt *attempt = &shortening->batch->attempts[i];
        uint32_t until = shortening->first_move[firsts ? stretch.first : stretch.end];
        play_moves(puzzle, shortening->trail->moves + played, until - played, position, spare);
        played = until;
        *(firsts ? &attempt->from : &attempt->to) =
            arena_copy(arena, position, puzzle->cell_count, sizeof *position);
    }
    return !arena->failed;
}

/* Any saving is worth more than all the ties together. */
static uint64_t worth_of(const Shortening *shortening, uint32_t index) {
    const Attempt *attempt = &shortening->batch->attempts[index];
    if (!attempt->trail.found)
        return 0;
    uint64_t saved = attempt->max_length - trail_length(&attempt->trail, shortening->puzzle);
    return saved * (shortening->batch->count + 1) + 1;
}

/* The first stretch after this one that does not overlap it. */
static uint32_t next_clear(const Shortening *shortening, uint32_t index) {
    uint32_t next = index + 1;
    while (next < shortening->batch->count &&
           shortening->stretches[next].first < shortening->stretches[index].end)
        next++;
    return next;
}

/* most[i] is the greatest worth of stretches from number i on that do not overlap. */
static Trail splice(Shortening *shortening, Arena *arena) {
    const Batch *batch = shortening->batch;
    const Trail *old = shortening->trail;
    uint64_t *most = ARENA_NEW(&shortening->arena, uint64_t, batch->count + 1);
    if (!most)
        return (Trail){0};
    for (uint32_t i = batch->count; i-- > 0;) {
        uint64_t with = worth_of(shortening, i) + most[next_clear(shortening, i)];
        most[i] = MAX(most[i + 1], with);
    }
    Trail trail = {0};
    if (most[0] == 0)
        return trail;
    uint32_t copied = 0;
    for (uint32_t i = 0; i < batch->count;) {
        if (most[i] == most[i + 1]) {
            i++;
            continue;
        }
        const Trail *way = &batch->attempts[i].trail;
        trail_append(&trail, arena, old->moves + copied,
                     shortening->first_move[shortening->stretches[i].first] - copied);
        trail_append(&trail, arena, way->moves, way->count);
        copied = shortening->first_move[shortening->stretches[i].end];
        i = next_clear(shortening, i);
    }
    trail_append(&trail, arena, old->moves + copied, old->count - copied);
    trail.found = !arena->failed;
    return trail;
}

static bool plan_attempts(Shortening *shortening, uint32_t span, uint32_t width) {
    Batch *batch = shortening->batch;
    shortening->first_move = ARENA_NEW(&shortening->arena, uint32_t, shortening->trail->count + 1);
    if (!shortening->first_move)
        return false;
    find_units(shortening);
    span = MIN(span, shortening->length);
    if (span == 0)
        return false;
    uint32_t count = MAX((uint32_t)LEAST_STRETCHES, 2 * shortening->length / span);
    shortening->stretches = ARENA_NEW(&shortening->arena, Stretch, count);
    if (!shortening->stretches || !batch_open(batch, count))
        return false;
    lay_stretches(shortening, span);
    for (uint32_t i = 0; i < count; i++) {
        Attempt *attempt = &batch->attempts[i];
        attempt->max_length = shortening->stretches[i].end - shortening->stretches[i].first;
        attempt->style = batch_draw_style(batch, width);
        attempt->backwards = batch->backward && random_below(&batch->seed, 2);
    }
    return write_ends(shortening, true) && write_ends(shortening, false);
}

Trail shorten_trail(Batch *batch, const Trail *trail, uint32_t span, uint32_t width, Arena *arena) {
    Shortening shortening = {.batch = batch,
                             .puzzle = batch->forward->terrain->puzzle,
                             .trail = trail,
                             .arena = {.budget = batch->budget}};
    Trail shorter = {0};
    if (plan_attempts(&shortening, span, width)) {
        batch_run(batch);
        shorter = splice(&shortening, arena);
    }
    batch_close(batch);
    arena_free(&shortening.arena);
    return shorter;
}
