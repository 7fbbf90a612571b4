#include "search/pegs/block_moves.h"

#include <string.h>

enum { MOST_BLOCK_MOVES = 1 << 14 };

typedef struct {
    const PegRules *rules;
    Diff in_block, in_chunk; /* the sites that vary there */
    Block bits[MAX_SITES];   /* for each site, the bits of block 0 that have it */
} Compiler;

/* For 64 * `words` indexes that differ from bit `shift` upwards, says which have the site. */
static void draw_plane(const PegRules *rules, unsigned site, unsigned shift, uint64_t *plane,
                       unsigned words) {
    plane[0] = 0;
    for (unsigned bit = 0; bit < WORD_SHIFT; bit++)
        plane[0] ^= rules->basis[shift + bit] >> site & 1 ? bits_numbered_with(bit) : 0;
    for (unsigned w = 1; w < words; w++)
        plane[w] =
            plane[w & (w - 1)] ^ -(rules->basis[shift + WORD_SHIFT + lowest_bit(w)] >> site & 1);
}

/* The tested sites that depend on both the base and the bit. */
static Diff split_sites(const Compiler *compiler, PegMove move) {
    return move.tested & compiler->in_block & ~bits_below(compiler->rules->rank);
}

/* The part of the move for the bases that hold `held` on its split sites. False if it is empty. */
static bool compile_part(const Compiler *compiler, PegMove move, Diff held, BlockMove *part) {
    Diff tested = (move.tested & ~compiler->in_block) | split_sites(compiler, move);
    uint64_t flip = index_of_diff(compiler->rules, move.flipped);
    uint64_t from = move.expected & flip;
    *part =
        (BlockMove){.expected = (move.expected & ~compiler->in_block) | held,
                    .tested_by_chunk = tested & ~compiler->in_chunk,
                    .tested_by_block = tested & compiler->in_chunk,
                    .chunk_change = diff_of_index(compiler->rules, flip & ~bits_below(CHUNK_SHIFT)),
                    .chunk_flip = flip >> CHUNK_SHIFT,
                    .page_flip = (flip >> PAGE_SHIFT) % PAGES,
                    .slot_flip = (flip >> SLOT_SHIFT) % SLOTS,
                    .word_flip = (flip >> WORD_SHIFT) % BLOCK_WORDS,
                    .bit_flip = flip % 64,
                    .rotation = ((from ^ flip) - from) % 64};
    memset(&part->mask, 0xff, sizeof part->mask);
    for (Diff sites = move.tested & compiler->in_block; sites; sites &= sites - 1) {
        unsigned site = lowest_bit(sites);
        uint64_t lacks = ((move.expected ^ held) >> site & 1) - 1;
        for (unsigned w = 0; w < BLOCK_WORDS; w++)
            part->mask.words[w] &= compiler->bits[site].words[w] ^ lacks;
    }
    return bitset_count(part->mask.words, BLOCK_WORDS) > 0;
}

static void compile_move(const Compiler *compiler, PegMove move, BlockMoves *list) {
    Diff split = split_sites(compiler, move);
    Diff held = 0;
    do {
        list->count += compile_part(compiler, move, held, &list->moves[list->count]);
        held = (held - split) & split;
    } while (held);
}

static bool link_chunks(BlockMoves *list, Arena *arena) {
    KeySet known = {.budget = arena->budget, .words = 3};
    list->links = ARENA_NEW(arena, ChunkLink, list->count);
    uint32_t linked = 0;
    for (; list->links && linked < list->count; linked++) {
        const BlockMove *move = &list->moves[linked];
        Diff expected = move->expected & move->tested_by_chunk;
        uint32_t id =
            keyset_add(&known, (uint64_t[]){move->tested_by_chunk, expected, move->chunk_flip});
        if (id == NO_KEY)
            break;
        if (id == list->link_count)
            list->links[list->link_count++] = (ChunkLink){.tested = move->tested_by_chunk,
                                                          .expected = expected,
                                                          .change = move->chunk_change,
                                                          .flip = move->chunk_flip};
        list->links[id].move_count++;
        list->links[id].work +=
            (uint32_t)SLOTS >> MIN(count_bits(move->tested_by_block), (unsigned)WORD_SHIFT);
    }
    keyset_free(&known);
    return linked == list->count;
}

bool block_rules_compile(BlockRules *compiled, Arena *arena, const PegRules *rules) {
    Compiler compiler = {.rules = rules};
    for (unsigned bit = 0; bit < CHUNK_SHIFT; bit++) {
        compiler.in_block |= bit < SLOT_SHIFT ? rules->basis[bit] : 0;
        compiler.in_chunk |= rules->basis[bit];
    }
    size_t most = 0;
    for (uint32_t i = 0; i < rules->move_count && most <= MOST_BLOCK_MOVES; i++)
        most += (size_t)1 << MIN(count_bits(split_sites(&compiler, rules->moves[i])), 20);
    SitePlanes *planes = most > MOST_BLOCK_MOVES ? NULL : ARENA_NEW(arena, SitePlanes, 1);
    if (!planes)
        return false;
    const SitePlanes *drawn = (const SitePlanes *)planes;
    *compiled = (BlockRules){{.moves = ARENA_NEW(arena, BlockMove, most), .planes = drawn},
                             {.moves = ARENA_NEW(arena, BlockMove, most), .planes = drawn},
                             {.moves = ARENA_NEW(arena, BlockMove, 1), .planes = drawn}};
    if (arena->failed)
        return false;
    for (unsigned site = 0; site < rules->site_count; site++) {
        draw_plane(rules, site, 0, compiler.bits[site].words, BLOCK_WORDS);
        draw_plane(rules, site, SLOT_SHIFT, (*planes)[site], PAGES);
    }
    for (uint32_t i = 0; i < rules->move_count; i++) {
        compile_move(&compiler, rules->moves[i], &compiled->forward);
        compile_move(&compiler, peg_move_undone(rules->moves[i]), &compiled->backward);
    }
    compile_move(&compiler, (PegMove){0}, &compiled->stay);
    return link_chunks(&compiled->forward, arena) && link_chunks(&compiled->backward, arena) &&
           link_chunks(&compiled->stay, arena);
}
