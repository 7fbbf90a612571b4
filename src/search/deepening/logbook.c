/* The state has no packs. It is nine words: the stage, length, round, spent, positions, work and
 * expected positions, and the bookmark's solutions and positions. Then come two paths, the
 * bookmark's and the solution. Each is a word for its root, a word for its length, and a byte for
 * each of its length + 1 sites, padded to whole words. The key covers how sites and roots are
 * numbered. */
#include "search/deepening/logbook.h"

static uint64_t hash_in(uint64_t hash, const void *items, size_t count, size_t size) {
    return hash_step(hash, hash_bytes(items, count * size));
}

static uint64_t hash_goal(uint64_t hash, const Puzzle *puzzle, const Goal *goal) {
    for (uint32_t i = 0; i < goal->condition_count; i++) {
        const Condition *condition = &goal->conditions[i];
        uint64_t terms[] = {i, condition->kind, condition->least, condition->most};
        hash = hash_step(hash, hash_words(terms, LENGTH_OF(terms)));
        hash = hash_in(hash, condition->cells, condition->cell_count, sizeof(Cell));
        for (uint32_t set = 0; set < condition->set_count; set++)
            hash = hash_step(hash, hash_words(condition->sets[set], puzzle->set_words));
    }
    return hash;
}

static uint64_t key_of(const Course *course) {
    const Puzzle *puzzle = course->puzzle;
    const Target *target = &course->target;
    uint64_t key = hash_words(target->graph.exits, target->graph.site_count);
    key = hash_step(hash_step(key, course->backwards), target->hole_home);
    key = hash_in(key, target->homes, (size_t)target->token_count, sizeof *target->homes);
    key = hash_in(key, course->value_of, (size_t)target->token_count, sizeof(Value));
    key = hash_in(key, course->slides->cell_of, target->graph.site_count, sizeof(Cell));
    key = hash_in(key, course->roots, course->root_count, puzzle->cell_count * sizeof(Value));
    for (uint32_t i = 0; !course->is_exact && i < puzzle->goal_count; i++)
        key = hash_goal(key, puzzle, &puzzle->goals[i]);
    return key;
}

static void write_path(Packet *state, const Path *path) {
    packet_add_word(state, path->root);
    packet_add_word(state, path->length);
    packet_add(state, path->holes, path->length + 1, 1);
}

static bool read_path(Packet *state, const Course *course, uint32_t longest, Path *path) {
    uint64_t root = packet_word(state);
    uint64_t length = packet_word(state);
    if (root >= course->root_count || length > MIN(longest, MAX_DESCENT) ||
        !packet_copy(state, path->holes, length + 1, 1))
        return false;
    path->root = (uint32_t)root;
    path->length = (uint32_t)length;
    for (uint32_t i = 0; i <= path->length; i++)
        if (path->holes[i] >= course->target.graph.site_count)
            return false;
    return true;
}

static bool read_progress(Packet *state, const Course *course, Progress *progress) {
    uint64_t stage = packet_word(state);
    uint64_t length = packet_word(state);
    if (stage > STAGE_COUNTED || length > MAX_DESCENT + 1)
        return false;
    progress->stage = (Stage)stage;
    progress->length = (uint32_t)length;
    progress->round = packet_word(state);
    progress->spent = packet_word(state);
    progress->positions = packet_word(state);
    progress->work = packet_word(state);
    progress->expected_positions = packet_word(state);
    progress->bookmark.solutions = packet_word(state);
    progress->bookmark.positions = packet_word(state);
    return read_path(state, course, progress->length, &progress->bookmark.path) &&
           read_path(state, course, progress->length, &progress->solution) &&
           (stage == STAGE_SEEKING || progress->solution.length == length) &&
           state->read == state->size;
}

bool logbook_open(Logbook *logbook, Budget *budget, const Course *course, Progress *saved) {
    Packet state = {.budget = budget};
    *saved = (Progress){0};
    logbook->crew = crew_of_one(budget);
    logbook->journal =
        journal_open(&logbook->crew, "descent", key_of(course), sizeof(Progress), &state);
    bool sound = logbook->journal && (state.size == 0 || read_progress(&state, course, saved) ||
                                      journal_reject(logbook->journal));
    packet_free(&state);
    return sound;
}

static void commit(Logbook *logbook, const Progress *progress, uint64_t layer) {
    const Bookmark *bookmark = &progress->bookmark;
    uint64_t words[] = {progress->stage,
                        progress->length,
                        progress->round,
                        progress->spent,
                        progress->positions,
                        progress->work,
                        progress->expected_positions,
                        bookmark->solutions,
                        bookmark->positions};
    Packet state = {.budget = logbook->crew.budget};
    packet_add(&state, words, LENGTH_OF(words), sizeof *words);
    write_path(&state, &bookmark->path);
    write_path(&state, &progress->solution);
    if (!state.failed)
        journal_commit(logbook->journal, layer, &state);
    packet_free(&state);
}

/* The layer is the greatest length that has been ruled out. */
void logbook_update(Logbook *logbook, const Progress *progress) {
    if (logbook->journal && journal_is_due(logbook->journal))
        commit(logbook, progress, MAX(progress->length, 1) - 1);
}

void logbook_conclude(Logbook *logbook, const Progress *progress) {
    if (!logbook->journal)
        return;
    commit(logbook, progress, LAST_LAYER);
    budget_forgive(logbook->crew.budget, LF_LIMIT_DISK);
}

void logbook_close(Logbook *logbook) {
    journal_close(logbook->journal);
    logbook->journal = NULL;
}
