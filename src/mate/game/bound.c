#include "mate/game/bound.h"

#include "mate/game/stall.h"

enum { FIRST_NOTES = 1 << 8, MOST_NOTES = 1 << 15, MOST_SIEGES = 4, NOTE_WORDS = 4 };

/* All that is known from one side's men. They recur with many placings of the other's. */
typedef struct SideNote {
    uint64_t key[NOTE_WORDS];
    Effort effort;
    SiegePlace place;
} SideNote;

typedef struct SortieNote {
    uint64_t key[NOTE_WORDS], danger;
    Sortie sortie;
} SortieNote;

typedef struct TargetBounds {
    Aim aim;
    uint64_t walls[2];
    Siege *siege;
    SideNote *notes;
    SortieNote *sorties;
    size_t note_count; /* for each side; a power of two */
} TargetBounds;

static bool renew_notes(TargetBounds *target, Budget *budget, size_t count) {
    SideNote *notes = budget_alloc(budget, 2 * count, sizeof *notes);
    SortieNote *sorties = budget_alloc(budget, 2 * count, sizeof *sorties);
    if (!notes || !sorties) {
        budget_free(budget, notes);
        budget_free(budget, sorties);
        return false;
    }
    budget_free(budget, target->notes);
    budget_free(budget, target->sorties);
    target->sorties = sorties;
    target->notes = notes;
    target->note_count = count;
    return true;
}

bool game_bounds_init(GameBounds *bounds, Budget *budget, const Chess *chess) {
    *bounds = (GameBounds){.budget = budget, .start = chess->start};
    bounds->targets = budget_alloc(budget, chess->target_count, sizeof *bounds->targets);
    if (!bounds->targets)
        return false;
    while (bounds->count < chess->target_count) {
        TargetBounds *target = &bounds->targets[bounds->count];
        aim_init(&target->aim, &chess->start, &chess->targets[bounds->count++]);
        for (unsigned side = 0; side < 2; side++)
            target->walls[side] = target->aim.walls & chess->start.sides[side];
        if (!renew_notes(target, budget, FIRST_NOTES))
            return false;
    }
    return true;
}

void game_bounds_strengthen(GameBounds *bounds) {
    Budget *budget = bounds->budget;
    size_t count = MOST_NOTES;
    while (count > FIRST_NOTES &&
           (count * bounds->count > MOST_NOTES ||
            count * bounds->count * sizeof(SideNote) > budget_room(budget) / 16))
        count /= 2;
    for (uint32_t i = 0; i < bounds->count; i++) {
        TargetBounds *target = &bounds->targets[i];
        /* The old notes say nothing of a siege, so there is none without fresh ones. */
        if (renew_notes(target, budget, count) && bounds->count <= MOST_SIEGES)
            target->siege = siege_new(budget, &target->aim, &bounds->start);
        if (target->siege)
            budget_explain(budget, "no pawn can move, so exact tables for each side's free pieces "
                                   "against the other's shut-in pieces bound the game");
        budget_forgive(budget, LF_LIMIT_MEMORY);
    }
}

void game_bounds_free(GameBounds *bounds) {
    for (uint32_t i = 0; i < bounds->count; i++) {
        siege_free(bounds->targets[i].siege, bounds->budget);
        budget_free(bounds->budget, bounds->targets[i].notes);
        budget_free(bounds->budget, bounds->targets[i].sorties);
    }
    budget_free(bounds->budget, bounds->targets);
}

/* Writes the key of one side's men and a number, and returns its hash. */
ALWAYS_INLINE uint64_t key_of_side(uint64_t *key, const ChessPosition *board, unsigned side,
                                   int tag) {
    ChessKey whole = board_key(board);
    for (unsigned i = 0; i < 3; i++)
        key[i] = whole.words[i + 1] & board->sides[side];
    key[3] = (uint64_t)tag << 3 | (board->castling >> 2 * side & 3U) << 1 | 1;
    return hash_step(key[0] * 0x9e3779b97f4a7c15U + key[3],
                     __builtin_bswap64(key[1] * 0xd6e8feb86659fd93U) + key[2]);
}

ALWAYS_INLINE const SideNote *note_on(TargetBounds *target, const ChessPosition *board,
                                      unsigned side, int spare) {
    uint64_t key[NOTE_WORDS];
    uint64_t hash = key_of_side(key, board, side, spare);
    SideNote *note = &target->notes[2 * (hash & (target->note_count - 1)) + side];
    if (!keys_equal(note->key, key, NOTE_WORDS)) {
        key_copy(note->key, key, NOTE_WORDS);
        note->effort = effort_of(&target->aim, board, side, spare);
        if (target->siege)
            note->place = siege_place(target->siege, board, side);
    }
    return note;
}

/* Whether the turn and the colours of the squares allow a game of this length. */
static bool is_in_step(const Aim *aim, const ChessPosition *board, int plies) {
    unsigned last = (board->to_move ^ (unsigned)plies) & 1;
    if (aim->target->to_move != EITHER_SIDE && aim->target->to_move != last)
        return false;
    for (unsigned side = 0; side < 2; side++) {
        const SideAim *own = &aim->sides[side];
        unsigned moves = (unsigned)(plies + (side == board->to_move)) / 2;
        if (own->keeps_step &&
            (count_bits((board->sides[side] ^ own->required) & AIM_LIGHT_SQUARES) ^ moves) & 1)
            return false;
    }
    return true;
}

static bool may_end_after(const Aim *aim, const ChessPosition *board, int plies) {
    return aim->target->end != END_STALEMATE ||
           stall_is_possible(board, (board->to_move ^ (unsigned)plies) & 1, plies / 2,
                             (plies + 1) / 2);
}

/* The first length from `plies` on that the target allows. Steps repeat every four half-moves. */
static int first_fitting(const Aim *aim, const ChessPosition *board, int plies) {
    for (int out_of_step = 0; out_of_step < 4; plies++) {
        if (!is_in_step(aim, board, plies))
            out_of_step++;
        else if (may_end_after(aim, board, plies))
            return plies;
        else
            out_of_step = 0;
    }
    return GAME_NEVER;
}

static int spare_captures(const Aim *aim, const int *men, unsigned side) {
    return MIN(men[side ^ 1] - aim->sides[side ^ 1].least, men[WHITE] + men[BLACK] - aim->least);
}

static Outlook outlook_for(TargetBounds *target, const ChessPosition *board, int at_least) {
    const Outlook hopeless = {GAME_NEVER, GAME_NEVER};
    const Aim *aim = &target->aim;
    if (target->walls[WHITE] & ~board->sides[WHITE] || target->walls[BLACK] & ~board->sides[BLACK])
        return hopeless;
    /* Under a stalemate this is the cheapest test, and the one that most often decides. */
    if (at_least > 0 && !may_end_after(aim, board, at_least))
        return (Outlook){at_least + 1, GAME_NEVER};
    int men[2] = {(int)count_bits(board->sides[WHITE]), (int)count_bits(board->sides[BLACK])};
    const SideNote *notes[2];
    for (unsigned side = 0; side < 2; side++) {
        int spare = spare_captures(aim, men, side);
        if (spare < 0)
            return hopeless;
        notes[side] = note_on(target, board, side, spare);
        if (notes[side]->effort.moves == GAME_NEVER)
            return hopeless;
    }
    const Effort *own = &notes[board->to_move]->effort;
    const Effort *other = &notes[board->to_move ^ 1]->effort;
    int plies = MAX(2 * MAX(own->moves, other->losses) - 1, 2 * MAX(other->moves, own->losses));
    plies = MAX(plies, men[0] + men[1] - aim->most);
    int work = own->moves + other->moves + own->losses + other->losses;
    if (target->siege) {
        int halves = siege_plies(target->siege, notes[WHITE]->place, notes[BLACK]->place);
        if (halves == GAME_NEVER)
            return hopeless;
        plies = MAX(plies, halves);
        work = halves;
    }
    return (Outlook){first_fitting(aim, board, MAX(plies, at_least)), work};
}

Outlook game_outlook(GameBounds *bounds, const ChessPosition *board, int at_least) {
    Outlook best = {GAME_NEVER, GAME_NEVER};
    for (uint32_t i = 0; i < bounds->count; i++) {
        Outlook outlook = outlook_for(&bounds->targets[i], board, at_least);
        if (outlook.plies < best.plies || (outlook.plies == best.plies && outlook.work < best.work))
            best = outlook;
    }
    return best;
}

static Sortie sortie_of(TargetBounds *target, const ChessPosition *board, unsigned side, int plies,
                        uint64_t danger) {
    int men[2] = {(int)count_bits(board->sides[WHITE]), (int)count_bits(board->sides[BLACK])};
    int spare = spare_captures(&target->aim, men, side);
    int moves = (plies + (side == board->to_move)) / 2;
    uint64_t key[NOTE_WORDS];
    uint64_t hash = hash_step(key_of_side(key, board, side, moves * SQUARES + spare), danger);
    SortieNote *note = &target->sorties[2 * (hash & (target->note_count - 1)) + side];
    if (!keys_equal(note->key, key, NOTE_WORDS) || note->danger != danger) {
        key_copy(note->key, key, NOTE_WORDS);
        note->danger = danger;
        note->sortie = effort_sortie(&target->aim, board, side, spare, moves, danger);
    }
    return note->sortie;
}

/* The fewer the squares on which one side can take, the more the other must spend on bringing its
 * victims there, and so the fewer on which it can take in turn. */
static bool captures_fit(TargetBounds *target, const ChessPosition *board, int plies) {
    const SideAim *sides = target->aim.sides;
    if (target->siege || ((int)count_bits(board->sides[WHITE]) <= sides[WHITE].most &&
                          (int)count_bits(board->sides[BLACK]) <= sides[BLACK].most))
        return true;
    uint64_t danger[2] = {UINT64_MAX, UINT64_MAX};
    for (unsigned turn = 0;; turn++) {
        unsigned side = turn & 1;
        Sortie sortie = sortie_of(target, board, side, plies, danger[side]);
        if (!sortie.possible || (turn > 0 && !(danger[side ^ 1] & ~sortie.strikes)))
            return sortie.possible;
        danger[side ^ 1] &= sortie.strikes;
    }
}

bool game_may_last(GameBounds *bounds, const ChessPosition *board, int plies) {
    for (uint32_t i = 0; i < bounds->count; i++)
        if (outlook_for(&bounds->targets[i], board, plies).plies == plies &&
            captures_fit(&bounds->targets[i], board, plies))
            return true;
    return false;
}
