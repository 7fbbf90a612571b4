/* Playing every move from every listed position, on the plain rules. */
#include "verify/listing.h"

#include "base/text.h"
#include "verify/logic/words.h"

typedef struct {
    Listing *listing;
    const Packing *packing;
    const Space *space;
    lf_metric metric;
    /* Where the unit in hand has got to: each a position, then a word with the cell and the
     * direction of the move that led there. */
    KeySet stops;
    Move *moves;
    Value *origin, *state, *next;
    uint64_t *key;
    uint32_t allowed; /* a move must lead to a position numbered below this */
} Walk;

static bool walk_begin(Walk *walk, Listing *listing, lf_metric metric) {
    Arena *arena = listing->checker->arena;
    const Space *space = listing->packing.space;
    size_t words = listing->packing.words;
    *walk = (Walk){.listing = listing,
                   .packing = &listing->packing,
                   .space = space,
                   .metric = metric,
                   .stops = {.budget = arena->budget, .words = words + 1},
                   .moves = ARENA_NEW(arena, Move, space->max_moves),
                   .origin = ARENA_NEW(arena, Value, space->width),
                   .state = ARENA_NEW(arena, Value, space->width),
                   .next = ARENA_NEW(arena, Value, space->width),
                   .key = ARENA_NEW(arena, uint64_t, words + 1)};
    return !arena->failed || REJECT_FOR_MEMORY(listing->checker);
}

static bool reject_position(const Walk *walk, const Value *state, const char *fault) {
    Checker *checker = walk->listing->checker;
    Text words = {.arena = checker->arena};
    for (Cell cell = 0; cell < checker->puzzle->cell_count; cell++) {
        const char *word = value_word(checker->arena, checker->puzzle, state[cell]);
        text_format(&words, " %s", word ? word : "?");
    }
    return REJECT(checker, "%s:%s", fault, words.failed ? "" : text_string(&words));
}

static bool is_allowed(Walk *walk, const Value *state) {
    pack_state(walk->packing, state, walk->key);
    return keyset_find(&walk->listing->keys, walk->key) < walk->allowed;
}

/* Plays each move that begins a unit or, after `last`, goes on with one. */
static bool play_moves(Walk *walk, const Value *state, const Move *last) {
    const Space *space = walk->space;
    uint32_t count = space->list_moves(space, state, last ? last->to : NO_CELL, walk->moves);
    for (uint32_t i = 0; i < count; i++) {
        Move move = walk->moves[i];
        if (last && move_cost(walk->metric, last, move) != 0)
            continue;
        space->apply(space, state, move, walk->next);
        if (!is_allowed(walk, walk->next))
            return reject_position(walk, walk->next,
                                   "a position that can be reached is missing, or listed too deep");
        if (walk->metric == LF_METRIC_MOVES)
            continue;
        uint32_t direction = walk->metric == LF_METRIC_RUNS ? move.direction : 0;
        walk->key[walk->packing->words] = (uint64_t)move.to << 32 | direction;
        if (keyset_add(&walk->stops, walk->key) == NO_KEY)
            return REJECT_FOR_MEMORY(walk->listing->checker);
    }
    return true;
}

static bool play_units(Walk *walk) {
    keyset_clear(&walk->stops);
    if (!play_moves(walk, walk->origin, NULL))
        return false;
    for (uint32_t i = 0; i < walk->stops.count; i++) {
        const uint64_t *stop = keyset_key(&walk->stops, i);
        uint64_t arrival = stop[walk->packing->words];
        Move last = {.to = (Cell)(arrival >> 32), .direction = (uint32_t)arrival};
        if (!unpack_state(walk->packing, stop, walk->state) ||
            !play_moves(walk, walk->state, &last))
            return false;
    }
    return true;
}

/* None of these positions is a goal and, if `plays`, all their units stay among those allowed. */
static bool check_positions(Walk *walk, uint32_t first, uint32_t end, bool plays) {
    for (uint32_t number = first; number < end; number++) {
        if (!unpack_state(walk->packing, keyset_key(&walk->listing->keys, number), walk->origin))
            return REJECT(walk->listing->checker, "a listed position holds an unknown piece");
        if (walk->space->is_goal(walk->space, walk->origin))
            return reject_position(walk, walk->origin, "a listed position is a goal");
        if (plays && !play_units(walk))
            return false;
    }
    return true;
}

static bool begins_at(Walk *walk, const Value *seeds, uint32_t count, uint32_t end) {
    walk->allowed = end;
    for (const Value *seed = seeds; count-- > 0; seed += walk->space->width)
        if (!is_allowed(walk, seed))
            return reject_position(walk, seed, "a list lacks the position from which it begins");
    return true;
}

bool listing_holds_all_near(Listing *listing, const Value *seeds, uint32_t count) {
    const uint32_t *ends = listing->ends;
    if (listing->depth_count == 0)
        return true;
    Walk walk;
    bool holds = walk_begin(&walk, listing, listing->checker->puzzle->metric) &&
                 begins_at(&walk, seeds, count, ends[0]);
    for (uint32_t depth = 0; holds && depth < listing->depth_count; depth++) {
        bool is_last = depth + 1 == listing->depth_count;
        walk.allowed = is_last ? 0 : ends[depth + 1];
        holds = check_positions(&walk, depth == 0 ? 0 : ends[depth - 1], ends[depth], !is_last);
    }
    keyset_free(&walk.stops);
    return holds;
}

bool listing_is_closed(Listing *listing) {
    Walk walk;
    return walk_begin(&walk, listing, LF_METRIC_MOVES) &&
           begins_at(&walk, walk.space->start, 1, listing->keys.count) &&
           check_positions(&walk, 0, listing->keys.count, true);
}
