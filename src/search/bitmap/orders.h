/* One bit for each order of a row of pieces, laid out so that moves work on whole words.
 *
 * Reading the pieces in site order gives a row. A move takes one piece out of the row and puts it
 * back elsewhere: a "turn". The pieces are split into a few low ones, with at most 64 orders, and
 * the high ones. An order is then
 *
 *     a segment: which places in the row hold low pieces,
 *     a row of that segment, one word: the order of the high pieces,
 *     a bit of that word: the order of the low pieces.
 *
 * A turn takes each segment to another, and permutes either its words or, in the same way in every
 * word, their bits. Nothing is ranked or unranked per position.
 *
 * Five distinct pieces have 120 orders, which is too many; so two of them are made "twins", leaving
 * 60, and the parity of the permutation tells the twins apart. */
#ifndef LF_SEARCH_BITMAP_ORDERS_H
#define LF_SEARCH_BITMAP_ORDERS_H

#include "search/bitmap/multiset.h"
#include "search/bitmap/subsets.h"

/* With no more words than this, an order fits 16 bits and each turn is one table. */
enum { MAX_FLAT_WORDS = 1024 };

typedef struct Order {
    uint32_t segment, row;
    uint8_t bit;
} Order;

/* A permutation of the bits of a word: bit i of the result is bit source[i] of the argument. */
typedef struct BitTurn {
    _Alignas(64) uint8_t source[64];
    uint64_t (*by_byte)[256]; /* the same, for processors that cannot do it in one step */
} BitTurn;

typedef struct SegmentTurn {
    uint32_t segment;
    const uint32_t *rows; /* NULL if they stay */
    const BitTurn *bits;  /* NULL if they stay */
} SegmentTurn;

typedef struct WordTurn {
    uint16_t word, bit_turn;
} WordTurn;

typedef enum {
    PARITY_UNUSED, /* labels repeat, or are too few to need twins */
    PARITY_INSIDE, /* the odd permutations have segments of their own */
    PARITY_OUTSIDE /* the caller can tell the parity */
} ParityKeeping;

typedef struct Orders {
    uint32_t length, low_length;
    ParityKeeping parity;
    uint64_t low_labels;
    uint8_t low[MAX_LABELS], high[MAX_LABELS]; /* sorted, with label 1 as 0 if they are twins */
    uint32_t bits, rows, segments;
    uint64_t words;
    bool is_only_swept; /* no single order will be turned, so `flat_turns` is not wanted */
    Subsets patterns;

    /* Turn number from * length + to. Only those that were asked for are filled in. */
    const SegmentTurn **turns;
    uint32_t **row_turns;
    BitTurn *bit_turns; /* number 0 moves nothing */
    /* If flat, by turn and then by word * 64 + bit, or by word. */
    uint16_t *flat_turns;
    WordTurn *word_turns;
} Orders;

/* Works out the sizes alone, for `length` labels that number their kinds from 0. False if there are
 * far too many orders. */
bool orders_measure(Orders *orders, const uint8_t *labels, uint32_t length, bool parity_is_known);
/* The most that the permutations of rows can take, which are the bulk of any large tables. */
double orders_table_bytes(const Orders *measured);
/* Adds the tables for the turns where `needed` is true. False when memory is out. */
bool orders_build(Orders *orders, Arena *arena, const bool *needed);

Order orders_encode(const Orders *orders, const uint8_t *labels);
/* `odd` matters only under PARITY_OUTSIDE. */
void orders_decode(const Orders *orders, Order order, bool odd, uint8_t *labels);
/* Whether a row of distinct labels is an odd permutation. */
bool labels_are_odd(const uint8_t *labels, uint32_t length);

ALWAYS_INLINE Order order_turned(const Orders *orders, Order order, uint32_t turn) {
    const SegmentTurn *step = &orders->turns[turn][order.segment];
    return (Order){step->segment, step->rows ? step->rows[order.row] : order.row,
                   step->bits ? step->bits->source[order.bit] : order.bit};
}

/* The order's place among the bits of a block of `words` words. */
ALWAYS_INLINE uint64_t order_index(const Orders *orders, Order order) {
    return ((uint64_t)order.segment * orders->rows + order.row) * 64 + order.bit;
}

#endif
