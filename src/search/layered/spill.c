#include "search/layered/spill.h"

#include "scale/folder.h"
#include "search/layered/advance.h"

#include <math.h>

/* To load layers costs more than to look through a few of their partitions. */
enum { LEAST_LAYERS_RECALLED = 8 };
enum { LAYERS_WORTH_A_SCREEN = 32, MOST_SCREEN_BYTES_PER_STATE = 8 };
/* Layers come back into memory only with this much room to grow, or they would soon go out again.
 */
static const double ROOM_TO_GROW = 1.5;

double spill_bytes_in_memory(const Front *front) {
    static const double INDEX_BYTES = 16.0 / 3;
    static const double GROWTH_SLACK = 1.5;
    return GROWTH_SLACK * (8.0 * (front->codec->words + front->limbs) + INDEX_BYTES);
}

void spill_release(Front *front) {
    layer_store_free(front->store);
    budget_free(front->task->budget, front->screen);
    front->store = NULL;
    front->screen = NULL;
}

static void release_all(Ends *ends) {
    for (unsigned i = 0; i < ends->count; i++)
        spill_release(&ends->fronts[i]);
}

static bool save_front(Front *front) {
    Archive *archive = &front->archive;
    uint32_t first = archive_end(archive);
    if (front->forgets) {
        first = MAX(first, front_first_needed(front));
        archive_forget(archive, front_first_needed(front));
    }
    /* Where only the last two layers are looked at, each has a volume to itself. */
    uint32_t middle = MAX(first, front_first_needed(front));
    return first > front->depth ||
           (archive_save(archive, front->store, first, middle, 0) &&
            archive_save(archive, front->store, middle, front->depth, 0) &&
            archive_save(archive, front->store, front->depth, front->depth + 1, front->limbs));
}

/* A search that cannot resume opens its journal only now, and never commits. */
static bool open_for_scratch(Cellar *cellar) {
    Packet state = {.budget = cellar->budget};
    bool opened = cellar_open(cellar, SCRATCH_ENGINE, 0, &state);
    packet_free(&state);
    return opened;
}

bool spill_save(Ends *ends) {
    bool saved = ends->cellar.journal || open_for_scratch(&ends->cellar);
    for (unsigned i = 0; i < ends->count && saved; i++)
        saved = save_front(&ends->fronts[i]);
    return saved;
}

static bool move_to_disk(Ends *ends) {
    bool saved = spill_save(ends);
    release_all(ends);
    return saved;
}

static bool load(Front *front, uint32_t first, uint32_t end) {
    front->store = layer_store_new(front->task->budget, front->codec->words);
    front->held_from = first;
    front->held_end = end;
    if (front->store && archive_load(&front->archive, front->store, first, end))
        return true;
    spill_release(front);
    return false;
}

/* How many states of the whole crew's would fit in memory, if every rank were like this one. */
static double states_that_fit(const Front *front) {
    const Cellar *cellar = front->cellar;
    double room = (double)budget_room(cellar->budget) - (double)cellar_spare(cellar);
    return room * MIN(cellar->crew->size, PARTITIONS) / spill_bytes_in_memory(front) / ROOM_TO_GROW;
}

/* The share of the memory that the front would take with its next layer. */
static double share_needed(const Front *front, bool screened) {
    double size = (double)front->size;
    double next = size * size / (double)MAX(1, front->size_before);
    double held = front->looks_back_one ? size + (double)front->size_before
                  : screened            ? size * LAYERS_WORTH_A_SCREEN
                                        : (double)front->total;
    if (screened && front->depth < front->screens_from)
        return HUGE_VAL;
    return (held + next) / MAX(1, states_that_fit(front));
}

static bool would_fit(const Ends *ends, bool screened) {
    double share = 0;
    for (unsigned i = 0; i < ends->count; i++) {
        /* All the layers together only ever grow. */
        if (ends->has_overflowed && !screened && !ends->fronts[i].looks_back_one)
            return false;
        share += share_needed(&ends->fronts[i], screened);
    }
    return share <= 1;
}

static bool load_for_advance(Front *front, bool screened, size_t screen_bytes) {
    if (front->looks_back_one || !screened)
        return load(front, front_first_needed(front), front->depth + 1);
    size_t bytes = (size_t)MIN(screen_bytes, front->total * MOST_SCREEN_BYTES_PER_STATE);
    front->screen = screen_new(&front->archive, front->depth, bytes);
    return front->screen && load(front, front->depth, front->depth + 1);
}

static bool load_ends(Ends *ends, bool screened) {
    const Cellar *cellar = &ends->cellar;
    size_t room = budget_room(cellar->budget);
    size_t screen_bytes = (room - MIN(room, cellar_spare(cellar))) / 2 / ends->count;
    bool loaded = true;
    for (unsigned i = 0; i < ends->count && loaded; i++)
        loaded = load_for_advance(&ends->fronts[i], screened, screen_bytes);
    if (loaded && budget_room(cellar->budget) >= cellar_spare(cellar))
        return true;
    release_all(ends);
    cellar_overflowed(cellar);
    return false;
}

static bool move_to_memory_if_fit(Ends *ends) {
    enum { WHOLE, SCREENED, WAYS };
    Crew *crew = ends->cellar.crew;
    uint64_t against[WAYS] = {!would_fit(ends, false), !would_fit(ends, true)};
    if (!crew_sum(crew, against, WAYS) || (against[WHOLE] > 0 && against[SCREENED] > 0))
        return budget_limit(crew->budget) == LF_LIMIT_NONE;
    uint64_t failures = !load_ends(ends, against[WHOLE] > 0);
    bool agreed = crew_sum(crew, &failures, 1);
    if (failures > 0)
        release_all(ends);
    return agreed;
}

bool spill_advance(Ends *ends, Front *front) {
    if (!front->store && !move_to_memory_if_fit(ends))
        return false;
    Advance advance = advance_front(front);
    if (advance != ADVANCE_OVERFLOWED)
        return advance == ADVANCE_DONE;
    if (!ends->has_overflowed)
        budget_explain(ends->cellar.budget,
                       "The layers outgrow memory at depth %u, and go to disk.",
                       (unsigned)front->depth + 1);
    ends->has_overflowed = true;
    return move_to_disk(ends) && advance_front(front) == ADVANCE_DONE;
}

bool spill_turn_back(Ends *ends) {
    bool all_held = true;
    for (unsigned i = 0; i < ends->count; i++)
        all_held &= front_has_in_memory(&ends->fronts[i], 0);
    return all_held || move_to_disk(ends);
}

bool spill_recall(Front *front, uint32_t depth) {
    if (front_has_in_memory(front, depth))
        return true;
    spill_release(front);
    const Volume *volume = archive_volume(&front->archive, depth);
    double layer = (double)volume_size(volume) / (double)(volume->end - volume->first) + PARTITIONS;
    double fitting = MAX(0, states_that_fit(front) / layer);
    uint32_t count = (uint32_t)MIN(fitting, (double)(depth + 1 - volume->first));
    for (; count >= LEAST_LAYERS_RECALLED; count /= 2)
        if (load(front, depth + 1 - count, depth + 1) || !cellar_overflowed(front->cellar))
            break;
    return budget_limit(front->task->budget) == LF_LIMIT_NONE;
}
