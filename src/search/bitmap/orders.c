#include "search/bitmap/orders.h"

#include <string.h>

enum { TWINS_FROM = 5, MAX_LOW_KINDS = 4 };
static const double MAX_ROWS = 1 << 26;
static const double MAX_PATTERNS = 1 << 24;

typedef struct {
    uint64_t labels;
    uint32_t length;
    double orders;
} LowChoice;

/* The whole kinds of piece that fill most of a word. Five kinds would have too many orders. */
static LowChoice choose_low(const uint8_t *counts, uint32_t first, LowChoice so_far) {
    LowChoice best = so_far;
    uint64_t sizes_tried = 0;
    for (uint32_t label = first; label < MAX_LABELS; label++) {
        if (counts[label] == 0 || (sizes_tried & bit_at(counts[label] % 64)))
            continue;
        sizes_tried |= bit_at(counts[label] % 64);
        uint32_t length = so_far.length + counts[label];
        LowChoice more = {so_far.labels | bit_at(label), length,
                          so_far.orders * binomial(length, counts[label])};
        if (more.orders > 64)
            continue;
        if (count_bits(more.labels) < MAX_LOW_KINDS)
            more = choose_low(counts, label + 1, more);
        if (more.orders > best.orders)
            best = more;
    }
    return best;
}

bool orders_measure(Orders *orders, const uint8_t *labels, uint32_t length, bool parity_is_known) {
    *orders = (Orders){.length = length};
    uint8_t counts[MAX_LABELS] = {0};
    bool distinct = true;
    for (uint32_t i = 0; i < length; i++)
        distinct &= ++counts[labels[i]] == 1;
    if (distinct && length >= TWINS_FROM) {
        orders->parity = parity_is_known ? PARITY_OUTSIDE : PARITY_INSIDE;
        counts[0] = 2;
        counts[1] = 0;
    }
    LowChoice low = choose_low(counts, 0, (LowChoice){.orders = 1});
    orders->low_labels = low.labels;
    uint32_t high_length = 0;
    for (unsigned label = 0; label < MAX_LABELS; label++) {
        for (unsigned i = 0; i < counts[label]; i++) {
            if (low.labels & bit_at(label))
                orders->low[orders->low_length++] = (uint8_t)label;
            else
                orders->high[high_length++] = (uint8_t)label;
        }
    }
    double rows = multiset_order_count(orders->high, high_length);
    double patterns = binomial(length, low.length);
    if (rows > MAX_ROWS || patterns > MAX_PATTERNS)
        return false;
    orders->bits = (uint32_t)low.orders;
    orders->rows = (uint32_t)rows;
    orders->segments = (uint32_t)patterns * (orders->parity == PARITY_INSIDE ? 2 : 1);
    orders->words = (uint64_t)orders->segments * orders->rows;
    return true;
}

double orders_table_bytes(const Orders *measured) {
    double high_length = measured->length - measured->low_length;
    return high_length * (high_length - 1) * measured->rows * sizeof(uint32_t);
}

/* For each order of `sorted`, the rank of that order after one turn. */
static uint32_t *tabulate_turn(Arena *arena, const uint8_t *sorted, uint32_t length, uint32_t count,
                               uint32_t from, uint32_t to) {
    uint32_t *ranks = ARENA_NEW(arena, uint32_t, count);
    uint8_t order[MAX_LABELS];
    memcpy(order, sorted, length);
    for (uint32_t rank = 0; ranks && rank < count; rank++) {
        if (rank % 65536 == 65535 && budget_spent(arena->budget)) {
            arena->failed = true;
            return NULL;
        }
        move_label(order, from, to);
        ranks[rank] = multiset_rank(order, length);
        move_label(order, to, from);
        multiset_next(order, length);
    }
    return ranks;
}

static const uint32_t *row_turn(Orders *orders, Arena *arena, uint32_t from, uint32_t to) {
    uint32_t length = orders->length - orders->low_length;
    uint32_t **rows = &orders->row_turns[from * length + to];
    if (!*rows)
        *rows = tabulate_turn(arena, orders->high, length, orders->rows, from, to);
    return *rows;
}

static const BitTurn *bit_turn(Orders *orders, Arena *arena, uint32_t from, uint32_t to) {
    BitTurn *turn = &orders->bit_turns[from * orders->low_length + to];
    if (turn->by_byte)
        return turn;
    const uint32_t *ranks =
        tabulate_turn(arena, orders->low, orders->low_length, orders->bits, from, to);
    turn->by_byte = arena_alloc(arena, 8, sizeof *turn->by_byte);
    if (arena->failed)
        return NULL;
    for (uint32_t bit = 0; bit < 64; bit++) {
        turn->source[bit] = (uint8_t)(bit < orders->bits ? ranks[bit] : bit);
        turn->by_byte[turn->source[bit] / 8][1 << turn->source[bit] % 8] = bit_at(bit);
    }
    for (unsigned byte = 0; byte < 8; byte++)
        for (unsigned value = 3; value < 256; value++)
            turn->by_byte[byte][value] =
                turn->by_byte[byte][value & (value - 1)] | turn->by_byte[byte][value & -value];
    return turn;
}

static uint64_t move_bit(uint64_t mask, uint32_t from, uint32_t to) {
    uint64_t moved = mask >> from & 1;
    mask = (mask & bits_below(from)) | (mask >> 1 & ~bits_below(from));
    return (mask & bits_below(to)) | moved << to | (mask & ~bits_below(to)) << 1;
}

static SegmentTurn turn_segment(Orders *orders, Arena *arena, uint32_t segment, uint32_t from,
                                uint32_t to) {
    uint32_t patterns = orders->patterns.count;
    uint64_t before = orders->patterns.masks[segment % patterns];
    uint64_t after = move_bit(before, from, to);
    bool odd = orders->parity == PARITY_INSIDE && (segment / patterns + from + to) % 2;
    SegmentTurn turn = {.segment = odd * patterns + subset_rank(&orders->patterns, after)};
    bool is_low = before >> from & 1;
    uint32_t own_from = count_bits((is_low ? before : ~before) & bits_below(from));
    uint32_t own_to = count_bits((is_low ? after : ~after) & bits_below(to));
    if (own_from != own_to && is_low)
        turn.bits = bit_turn(orders, arena, own_from, own_to);
    else if (own_from != own_to)
        turn.rows = row_turn(orders, arena, own_from, own_to);
    return turn;
}

static void flatten_turn(Orders *orders, uint32_t turn) {
    for (uint32_t word = 0; word < orders->words; word++) {
        Order order = {word / orders->rows, word % orders->rows, 0};
        const BitTurn *bits = orders->turns[turn][order.segment].bits;
        uint64_t target = order_index(orders, order_turned(orders, order, turn)) / 64;
        size_t at = (size_t)(turn * orders->words + word);
        orders->word_turns[at] =
            (WordTurn){(uint16_t)target, (uint16_t)(bits ? bits - orders->bit_turns : 0)};
        for (uint32_t bit = 0; orders->flat_turns && bit < orders->bits; bit++)
            orders->flat_turns[at * 64 + bit] =
                (uint16_t)(target * 64 + (bits ? bits->source[bit] : bit));
    }
}

bool orders_build(Orders *orders, Arena *arena, const bool *needed) {
    uint32_t length = orders->length;
    size_t turns = (size_t)length * length;
    orders->turns = ARENA_NEW(arena, const SegmentTurn *, turns);
    orders->row_turns = ARENA_NEW(arena, uint32_t *, turns);
    orders->bit_turns =
        ARENA_NEW(arena, BitTurn, (size_t)orders->low_length * orders->low_length + 1);
    if (orders->words <= MAX_FLAT_WORDS) {
        orders->word_turns = ARENA_NEW(arena, WordTurn, turns * (size_t)orders->words);
        if (!orders->is_only_swept)
            orders->flat_turns = ARENA_NEW(arena, uint16_t, turns * (size_t)orders->words * 64);
    }
    if (arena->failed || !subsets_init(&orders->patterns, arena, length, orders->low_length) ||
        !bit_turn(orders, arena, 0, 0))
        return false;
    for (uint32_t turn = 0; turn < turns; turn++) {
        if (!needed[turn])
            continue;
        SegmentTurn *steps = ARENA_NEW(arena, SegmentTurn, orders->segments);
        for (uint32_t segment = 0; segment < orders->segments && !arena->failed; segment++)
            steps[segment] = turn_segment(orders, arena, segment, turn / length, turn % length);
        if (arena->failed)
            return false;
        orders->turns[turn] = steps;
        if (orders->word_turns)
            flatten_turn(orders, turn);
    }
    return true;
}

bool labels_are_odd(const uint8_t *labels, uint32_t length) {
    uint64_t seen = 0;
    unsigned inversions = 0;
    for (uint32_t i = 0; i < length; i++) {
        inversions += count_bits(seen >> labels[i]);
        seen |= bit_at(labels[i]);
    }
    return inversions % 2;
}

Order orders_encode(const Orders *orders, const uint8_t *labels) {
    uint8_t low[MAX_LABELS] = {0};
    uint8_t high[MAX_LABELS] = {0};
    uint32_t low_length = 0;
    uint64_t pattern = 0;
    for (uint32_t i = 0; i < orders->length; i++) {
        uint8_t label = orders->parity != PARITY_UNUSED && labels[i] == 1 ? 0 : labels[i];
        if (orders->low_labels & bit_at(label)) {
            pattern |= bit_at(i);
            low[low_length++] = label;
        } else {
            high[i - low_length] = label;
        }
    }
    bool odd = orders->parity == PARITY_INSIDE && labels_are_odd(labels, orders->length);
    return (Order){odd * orders->patterns.count + subset_rank(&orders->patterns, pattern),
                   multiset_rank(high, orders->length - low_length),
                   (uint8_t)multiset_rank(low, low_length)};
}

void orders_decode(const Orders *orders, Order order, bool odd, uint8_t *labels) {
    uint8_t low[MAX_LABELS];
    uint8_t high[MAX_LABELS];
    memcpy(low, orders->low, sizeof low);
    memcpy(high, orders->high, sizeof high);
    multiset_unrank(low, orders->low_length, order.bit);
    multiset_unrank(high, orders->length - orders->low_length, order.row);
    uint64_t pattern = orders->patterns.masks[order.segment % orders->patterns.count];
    uint32_t twins[2] = {0, 0};
    for (uint32_t i = 0, lows = 0, zeros = 0; i < orders->length; i++) {
        labels[i] = pattern >> i & 1 ? low[lows++] : high[i - lows];
        if (labels[i] == 0)
            twins[zeros++ % 2] = i;
    }
    if (orders->parity == PARITY_UNUSED)
        return;
    if (orders->parity == PARITY_INSIDE)
        odd = order.segment >= orders->patterns.count;
    labels[twins[0]] = 1;
    if (labels_are_odd(labels, orders->length) != odd) {
        labels[twins[0]] = 0;
        labels[twins[1]] = 1;
    }
}
