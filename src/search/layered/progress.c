#include "search/layered/progress.h"

typedef struct {
    uint64_t depth, limbs, size, size_before, total;
    uint64_t samples_dead, sample_mask, tested, dead;
} Standing;

typedef enum { OUTCOME_TOO_LONG, OUTCOME_SOLVED, OUTCOME_IMPOSSIBLE } OutcomeKind;

typedef struct {
    uint64_t kind, lower_bound, searched;
    uint64_t limb_count, move_count, farthest_count;
} Outcome;

static const Task *task_of(const Progress *progress) {
    return progress->ends.fronts[0].task;
}

static bool read_depths(Progress *progress, Packet *state) {
    uint64_t count = packet_word(state);
    const uint64_t *depths = packet_take(state, count, sizeof *depths);
    bool read = depths != NULL;
    for (size_t i = 0; i < count && read; i++)
        read = answer_add_depth(task_of(progress), &progress->answer, &progress->depth_capacity,
                                depths[i]);
    return read;
}

static void write_front(Packet *state, const Front *front) {
    Standing standing = {front->depth,       front->limbs,  front->size,
                         front->size_before, front->total,  front->samples_dead,
                         front->sample_mask, front->tested, front->dead};
    packet_add(state, &standing, 1, sizeof standing);
    archive_write(&front->archive, state);
}

static bool read_front(Front *front, Packet *state) {
    const Standing *standing = packet_take(state, 1, sizeof *standing);
    const Archive *archive = &front->archive;
    if (!standing || !archive_read(&front->archive, state))
        return false;
    front->depth = (uint32_t)standing->depth;
    front->limbs = (uint32_t)standing->limbs;
    front->size = standing->size;
    front->size_before = standing->size_before;
    front->total = standing->total;
    front->samples_dead = standing->samples_dead;
    front->sample_mask = standing->sample_mask;
    front->tested = standing->tested;
    front->dead = standing->dead;
    const Volume *last = &archive->volumes[archive->count - 1];
    return last->first == standing->depth && volume_is_one_layer(last) &&
           last->extra == standing->limbs && volume_size(last) == standing->size &&
           (front->limbs > 0) == (front->task->question == QUESTION_COUNT) &&
           archive->volumes->first <= (front->forgets ? front_first_needed(front) : 0);
}

/* A census of very many depths has a state that must not be left to grow by doubling. */
static size_t state_bytes(const Progress *progress) {
    const Ends *ends = &progress->ends;
    size_t volumes = ends->fronts[0].archive.count + ends->fronts[1].archive.count + 1;
    return progress->answer.depth_count * sizeof(uint64_t) + volumes * sizeof(Volume);
}

static Packet begin_state(const Progress *progress, bool is_over) {
    const Answer *answer = &progress->answer;
    Packet state = {.budget = progress->ends.cellar.budget};
    state.failed =
        !budget_reserve(state.budget, &state.bytes, &state.capacity, state_bytes(progress), 1);
    packet_add_word(&state, is_over);
    packet_add_word(&state, answer->depth_count);
    packet_add(&state, answer->depths, answer->depth_count, sizeof *answer->depths);
    return state;
}

bool progress_commit(Progress *progress) {
    Ends *ends = &progress->ends;
    Journal *journal = ends->cellar.journal;
    ends->cellar.state_bytes = state_bytes(progress);
    if (!journal_is_due(journal))
        return budget_limit(ends->cellar.budget) == LF_LIMIT_NONE;
    if (!spill_save(ends))
        return false;
    Packet state = begin_state(progress, false);
    uint64_t layer = 0;
    for (unsigned i = 0; i < ends->count; i++) {
        write_front(&state, &ends->fronts[i]);
        layer += ends->fronts[i].depth;
    }
    bool done = journal_commit(journal, layer, &state);
    packet_free(&state);
    return done;
}

static void write_outcome(Packet *state, const Progress *progress) {
    const Answer *answer = &progress->answer;
    size_t cells = task_of(progress)->puzzle->cell_count;
    Outcome outcome = {.kind = answer->status == LF_SOLVED       ? OUTCOME_SOLVED
                               : answer->status == LF_IMPOSSIBLE ? OUTCOME_IMPOSSIBLE
                                                                 : OUTCOME_TOO_LONG,
                       .lower_bound = answer->lower_bound,
                       .searched = progress->searched,
                       .limb_count = answer->solutions.length,
                       .move_count = answer->move_count,
                       .farthest_count = answer->farthest_count};
    packet_add(state, &outcome, 1, sizeof outcome);
    packet_add(state, answer->solutions.limbs, answer->solutions.length, sizeof(uint64_t));
    for (uint32_t i = 0; i < answer->move_count; i++)
        packet_add_word(state, answer->moves[i].id);
    for (uint32_t i = 0; i < answer->farthest_count; i++)
        packet_add(state, answer->farthest + i * cells, cells, sizeof(Value));
}

static bool read_moves(const Task *task, Packet *state, uint64_t count, Answer *answer) {
    const uint64_t *ids = packet_take(state, count, sizeof *ids);
    Move *moves = ids ? ARENA_NEW(task->results, Move, (size_t)count) : NULL;
    for (size_t i = 0; moves && i < count; i++) {
        if (ids[i] >= task->puzzle->action_count)
            return false;
        moves[i] = move_of_action(task->puzzle, (uint32_t)ids[i]);
    }
    answer->moves = count > 0 ? moves : NULL;
    answer->move_count = (uint32_t)count;
    return moves != NULL;
}

static bool read_farthest(const Task *task, Packet *state, Answer *answer) {
    const Value *position = packet_take(state, task->puzzle->cell_count, sizeof(Value));
    for (Cell cell = 0; position && cell < task->puzzle->cell_count; cell++)
        if (position[cell] >= task->puzzle->value_count)
            return false;
    return position && answer_offer_farthest(task, answer, position);
}

static bool read_outcome(Progress *progress, Packet *state) {
    const Task *task = task_of(progress);
    Answer *answer = &progress->answer;
    Outcome outcome = {0};
    packet_copy(state, &outcome, 1, sizeof outcome);
    const uint64_t *limbs = packet_take(state, outcome.limb_count, sizeof *limbs);
    bool read = limbs && outcome.kind <= OUTCOME_IMPOSSIBLE &&
                (outcome.limb_count == 0 ||
                 big_add(task->results, &answer->solutions, limbs, (size_t)outcome.limb_count)) &&
                read_moves(task, state, outcome.move_count, answer);
    for (uint64_t i = 0; i < outcome.farthest_count && read; i++)
        read = read_farthest(task, state, answer);
    answer->lower_bound = (uint32_t)outcome.lower_bound;
    if (outcome.kind == OUTCOME_IMPOSSIBLE)
        answer_exhausted(task, answer, outcome.searched);
    else if (outcome.kind == OUTCOME_SOLVED && task->question == QUESTION_CENSUS)
        answer->status = LF_SOLVED;
    else if (outcome.kind == OUTCOME_SOLVED)
        answer_shortest(answer, answer->lower_bound);
    answer->has_moves = outcome.kind == OUTCOME_SOLVED && task->question == QUESTION_SOLVE;
    return read;
}

void progress_finish(Progress *progress) {
    Budget *budget = progress->ends.cellar.budget;
    Packet state = begin_state(progress, true);
    write_outcome(&state, progress);
    if (!journal_commit(progress->ends.cellar.journal, LAST_LAYER, &state)) {
        budget_forgive(budget, LF_LIMIT_DISK);
        budget_forgive(budget, LF_LIMIT_MEMORY);
    }
    packet_free(&state);
}

static bool read_fronts(Progress *progress, Packet *state) {
    Ends *ends = &progress->ends;
    bool read = true;
    for (unsigned i = 0; i < ends->count && read; i++)
        read = read_front(&ends->fronts[i], state);
    return read && progress->answer.depth_count ==
                       (task_of(progress)->question == QUESTION_CENSUS ? ends->fronts[0].depth : 0);
}

bool progress_resume(Progress *progress, Packet *state) {
    progress->is_over = packet_word(state);
    if (read_depths(progress, state) &&
        (progress->is_over ? read_outcome(progress, state) : read_fronts(progress, state)) &&
        state->read == state->size)
        return true;
    progress->answer = (Answer){0};
    return journal_reject(progress->ends.cellar.journal);
}
