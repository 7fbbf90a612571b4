#include "search/pegs/rules.h"

#include <string.h>

enum { MOST_MOVES = 4096, MOST_OPEN_SITES = 10, NO_SITE = MAX_SITES, PULL_OF_REGION = 8 };

typedef struct {
    Arena *arena;
    PegRules *rules;
    size_t capacity;
    uint8_t *site_of;
    Value *before, *after; /* only the cells of the action in hand have meaning */
} Reader;

static bool find_sites(Reader *reader, const Facts *facts) {
    PegRules *rules = reader->rules;
    const Puzzle *puzzle = rules->puzzle;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        ValueSet values = facts_of_cell(facts, cell);
        Value lesser = EMPTY;
        reader->site_of[cell] = NO_SITE;
        if (set_is_single(puzzle, values, &lesser))
            continue;
        if (rules->site_count == MAX_SITES)
            return false;
        uint32_t site = rules->site_count++;
        bool is_peg = puzzle->start[cell] != lesser;
        reader->site_of[cell] = (uint8_t)site;
        rules->cell_of[site] = cell;
        rules->other_value[site] =
            is_peg ? lesser : (Value)bitset_next(values, puzzle->set_words, lesser + 1U);
        rules->pegs |= is_peg ? bit_at(site) : 0;
    }
    return true;
}

/* Adds as much of the move as the moves from `first` on do not already cover. */
static bool add_move(Reader *reader, PegMove move, uint32_t first) {
    PegRules *rules = reader->rules;
    for (uint32_t i = first; i < rules->move_count; i++) {
        PegMove old = rules->moves[i];
        if (old.flipped != move.flipped ||
            ((old.expected ^ move.expected) & old.tested & move.tested))
            continue;
        for (Diff left = old.tested & ~move.tested; left; left &= left - 1) {
            Diff site = bit_at(lowest_bit(left));
            move.tested |= site;
            PegMove apart = move;
            apart.expected |= ~old.expected & site;
            move.expected |= old.expected & site;
            if (!add_move(reader, apart, i + 1))
                return false;
        }
        return true;
    }
    if (rules->move_count == MOST_MOVES ||
        !arena_reserve(reader->arena, &rules->moves, &reader->capacity, rules->move_count + 1,
                       sizeof move))
        return false;
    rules->moves[rules->move_count++] = move;
    return true;
}

static Diff sites_flipped(Reader *reader, const Action *action, Diff diff) {
    const PegRules *rules = reader->rules;
    for (uint32_t i = 0; i < action->rewrite->length; i++) {
        Cell cell = action->cells[i];
        unsigned site = reader->site_of[cell];
        reader->before[cell] = site != NO_SITE && diff >> site & 1 ? rules->other_value[site]
                                                                   : rules->puzzle->start[cell];
    }
    action_apply(action, reader->before, reader->after);
    Diff flipped = 0;
    for (uint32_t i = 0; i < action->rewrite->length; i++) {
        Cell cell = action->cells[i];
        if (reader->site_of[cell] != NO_SITE && reader->before[cell] != reader->after[cell])
            flipped |= bit_at(reader->site_of[cell]);
    }
    return flipped;
}

/* A site that is disturbed whichever value it holds is open, and gets a move for each. */
static bool read_action(Reader *reader, uint32_t id) {
    const PegRules *rules = reader->rules;
    const Action *action = &rules->puzzle->actions[id];
    PegMove move = {.action = id};
    Diff open = 0;
    for (uint32_t i = 0; i < action->rewrite->length; i++) {
        unsigned site = reader->site_of[action->cells[i]];
        if (site == NO_SITE)
            continue;
        ValueSet accepts = action->rewrite->slots[i].accepts;
        bool as_started = bitset_has(accepts, rules->puzzle->start[action->cells[i]]);
        bool either = as_started && bitset_has(accepts, rules->other_value[site]);
        if (either && !action_disturbs(action, i))
            continue;
        move.tested |= bit_at(site);
        move.expected |= as_started ? 0 : bit_at(site);
        open |= either ? bit_at(site) : 0;
    }
    if (count_bits(open) > MOST_OPEN_SITES)
        return false;
    do {
        move.flipped = sites_flipped(reader, action, move.expected);
        if (move.flipped && !add_move(reader, move, 0))
            return false;
        move.expected = (move.expected & ~open) | (((move.expected & open) - open) & open);
    } while (move.expected & open);
    return true;
}

/* Grows a compact region from the site with the fewest moves, so that positions a few moves apart
 * tend to share a block and a chunk. */
static void order_sites_compactly(const PegRules *rules, uint8_t *order) {
    Diff region = 0;
    for (uint32_t placed = 0; placed < rules->site_count; placed++) {
        int pull[MAX_SITES] = {0};
        for (uint32_t i = 0; i < rules->move_count; i++) {
            Diff tested = rules->moves[i].tested;
            int inside = (int)count_bits(tested & region);
            for (; tested; tested &= tested - 1)
                pull[lowest_bit(tested)] += PULL_OF_REGION * inside - 1;
        }
        unsigned best = lowest_bit(~region);
        for (unsigned site = best + 1; site < rules->site_count; site++)
            if (!(region >> site & 1) && pull[site] > pull[best])
                best = site;
        order[placed] = (uint8_t)best;
        region |= bit_at(best);
    }
}

/* Makes order[i] site i. */
static void renumber(PegRules *rules, const uint8_t *order) {
    PegRules old = *rules;
    uint8_t map[MAX_SITES];
    for (uint32_t site = 0; site < old.site_count; site++) {
        map[order[site]] = (uint8_t)site;
        rules->cell_of[site] = old.cell_of[order[site]];
        rules->other_value[site] = old.other_value[order[site]];
    }
    for (uint32_t site = 0; site < old.site_count; site++)
        rules->basis[site] = sites_mapped(old.basis[order[site]], map);
    rules->pegs = sites_mapped(old.pegs, map);
    for (PegMove *move = rules->moves; move < rules->moves + rules->move_count; move++)
        *move = (PegMove){sites_mapped(move->tested, map), sites_mapped(move->expected, map),
                          sites_mapped(move->flipped, map), move->action};
}

/* Reduced echelon form. Each pivot is the highest site of its row, so the sites that are left out
 * of the index are the first of the region. Returns the pivots whose rows always take an odd number
 * of moves, or none if the rules keep no such parity. */
static Diff find_basis(PegRules *rules) {
    Diff *basis = rules->basis;
    Diff odd = 0;
    bool keeps_parity = true;
    for (uint32_t i = 0; i < rules->move_count; i++) {
        Diff row = rules->moves[i].flipped;
        bool is_odd = count_bits(row & odd) % 2 == 0;
        for (uint32_t site = 0; site < rules->site_count; site++)
            row ^= row >> site & 1 ? basis[site] : 0;
        if (!row) {
            keeps_parity &= !is_odd;
            continue;
        }
        unsigned pivot = bit_length(row) - 1;
        for (uint32_t site = 0; site < rules->site_count; site++) {
            if (site == pivot || basis[site] >> pivot & 1) {
                basis[site] ^= row;
                odd ^= (Diff)is_odd << site;
            }
        }
        rules->rank++;
    }
    return keeps_parity ? odd : 0;
}

/* The lowest sites of the index span a block. If their rows are even, a block is met only at every
 * other depth, and is twice as full when it is. */
static void choose_index(PegRules *rules) {
    Diff odd = find_basis(rules);
    Diff in_block = 0;
    for (uint32_t site = 0; site < rules->site_count; site++)
        if (rules->basis[site] && !(odd >> site & 1) && count_bits(in_block) < SITES_IN_BLOCK)
            in_block |= bit_at(site);
    uint8_t order[MAX_SITES];
    uint32_t first = 0;
    uint32_t later = count_bits(in_block);
    uint32_t dropped = rules->rank;
    for (uint32_t site = 0; site < rules->site_count; site++)
        order[in_block >> site & 1 ? first++
              : rules->basis[site] ? later++
                                   : dropped++] = (uint8_t)site;
    renumber(rules, order);
    rules->alternates = odd != 0;
    for (unsigned index = 1; index < LENGTH_OF(rules->within_block); index++)
        rules->within_block[index] =
            rules->within_block[index & (index - 1)] ^ rules->basis[lowest_bit(index)];
}

static int common_grade(const PegRules *rules) {
    int grade = 0;
    for (uint32_t i = 0; i < rules->move_count; i++) {
        int gain = peg_move_gain(rules, rules->moves[i]);
        if (i > 0 && gain != grade)
            return 0;
        grade = gain;
    }
    return grade;
}

const PegRules *peg_rules_find(Arena *arena, const Puzzle *puzzle, const Facts *facts) {
    if (!board_is_two_valued(puzzle, facts))
        return NULL;
    PegRules *rules = ARENA_NEW(arena, PegRules, 1);
    Reader reader = {.arena = arena,
                     .rules = rules,
                     .site_of = ARENA_NEW(arena, uint8_t, puzzle->cell_count),
                     .before = ARENA_NEW(arena, Value, puzzle->cell_count),
                     .after = ARENA_NEW(arena, Value, puzzle->cell_count)};
    if (arena->failed)
        return NULL;
    rules->puzzle = puzzle;
    rules->moves = ARENA_NEW(arena, PegMove, 0);
    if (!rules->moves || !find_sites(&reader, facts))
        return NULL;
    for (uint32_t id = 0; id < puzzle->action_count; id++)
        if (facts_allow_action(facts, &puzzle->actions[id]) && !read_action(&reader, id))
            return NULL;
    uint8_t order[MAX_SITES];
    order_sites_compactly(rules, order);
    renumber(rules, order);
    choose_index(rules);
    rules->grade = common_grade(rules);
    return rules;
}

Diff diff_of_index(const PegRules *rules, uint64_t index) {
    Diff diff = 0;
    for (; index; index &= index - 1)
        diff ^= rules->basis[lowest_bit(index)];
    return diff;
}

bool diff_of_position(const PegRules *rules, const Value *position, Diff *diff) {
    *diff = 0;
    for (uint32_t site = 0; site < rules->site_count; site++)
        if (position[rules->cell_of[site]] == rules->other_value[site])
            *diff |= bit_at(site);
    return diff_of_index(rules, *diff) == *diff;
}

void position_of_diff(const PegRules *rules, Diff diff, Value *position) {
    memcpy(position, rules->puzzle->start, rules->puzzle->cell_count * sizeof *position);
    for (; diff; diff &= diff - 1)
        position[rules->cell_of[lowest_bit(diff)]] = rules->other_value[lowest_bit(diff)];
}

bool rules_reverse_under(const PegRules *rules, Diff mirror) {
    const PegMove *end = rules->moves + rules->move_count;
    for (const PegMove *move = rules->moves; move < end; move++) {
        Diff expected = peg_move_undone(*move).expected ^ (mirror & move->tested);
        const PegMove *twin = rules->moves;
        while (twin < end && (twin->flipped != move->flipped || twin->tested != move->tested ||
                              twin->expected != expected))
            twin++;
        if (twin == end)
            return false;
    }
    return true;
}
