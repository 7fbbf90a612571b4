#include "proof/positions.h"

#include "lang/movelist.h"
#include "proof/certificate.h"
#include "verify/logic/words.h"

static bool is_less(const uint64_t *a, const uint64_t *b, size_t words) {
    while (words > 1 && a[words - 1] == b[words - 1])
        words--;
    return a[words - 1] < b[words - 1];
}

/* Merges each pair of sorted runs of `run` keys. */
static void merge_runs(const uint64_t *from, uint64_t *to, size_t count, size_t run, size_t words) {
    for (size_t first = 0; first < count; first += 2 * run) {
        const uint64_t *left = from + first * words;
        const uint64_t *middle = from + MIN(first + run, count) * words;
        const uint64_t *right = middle;
        const uint64_t *end = from + MIN(first + 2 * run, count) * words;
        for (; left < middle || right < end; to += words) {
            bool from_right = left == middle || (right < end && is_less(right, left, words));
            key_copy(to, from_right ? right : left, words);
            right += from_right ? words : 0;
            left += from_right ? 0 : words;
        }
    }
}

static bool sort_keys(Budget *budget, uint64_t *keys, size_t count, size_t words) {
    if (count < 2)
        return true;
    uint64_t *spare = budget_alloc(budget, count, words * sizeof *keys);
    size_t run = 1;
    for (; spare && run < count && !budget_spent(budget); run *= 4) {
        merge_runs(keys, spare, count, run, words);
        merge_runs(spare, keys, count, 2 * run, words);
    }
    budget_free(budget, spare);
    return run >= count;
}

/* Returns how many bits the difference has. */
static size_t subtract(const uint64_t *a, const uint64_t *b, uint64_t *difference, size_t words) {
    bool borrow = false;
    size_t bits = 0;
    for (size_t i = 0; i < words; i++) {
        bool first = __builtin_sub_overflow(a[i], b[i], &difference[i]);
        borrow = __builtin_sub_overflow(difference[i], (uint64_t)borrow, &difference[i]) || first;
        bits = difference[i] ? i * 64 + bit_length(difference[i]) : bits;
    }
    return bits;
}

/* Writes the keys numbered from `first` to `end` in rising order, each as its distance from the one
 * before. */
static bool write_list(Text *text, const char *name, Reach *reach, uint32_t first, uint32_t end) {
    size_t words = reach->packing.words;
    uint64_t *keys = reach->keys.keys + first * words;
    uint64_t *gap = ARENA_NEW(&reach->arena, uint64_t, words);
    const uint64_t *last = ARENA_NEW(&reach->arena, uint64_t, words);
    if (!gap || !last || !sort_keys(reach->arena.budget, keys, end - first, words))
        return false;
    char characters[4096];
    size_t length = 0;
    certificate_break(text);
    json_open(text, name, '"');
    for (const uint64_t *key = keys; key < keys + (end - first) * words; key += words) {
        size_t bits = MAX(subtract(key, last, gap, words), 1);
        for (size_t at = 0; at < bits; at += BITS_PER_CHARACTER) {
            uint32_t digit = key_bits(gap, words, at, BITS_PER_CHARACTER);
            characters[length++] =
                LIST_ALPHABET[digit + (at + BITS_PER_CHARACTER < bits ? MORE_FOLLOWS : 0)];
            if (length == sizeof characters) {
                text_add_bytes(text, characters, length);
                length = 0;
            }
        }
        last = key;
    }
    text_add_bytes(text, characters, length);
    text_add(text, "\"");
    return true;
}

static void write_legend(Text *text, const Packing *packing) {
    const Puzzle *puzzle = packing->space->puzzle;
    certificate_break(text);
    json_open(text, "cells", '[');
    for (uint32_t i = 0; i < puzzle->cell_count; i++)
        json_string(text, NULL, puzzle->cells[packing->cells[i]].name);
    text_add(text, "]");
    certificate_break(text);
    json_open(text, "pieces", '[');
    for (uint32_t i = 0; i < puzzle->value_count; i++)
        json_string(text, NULL, value_word(text->arena, puzzle, packing->values[i]));
    text_add(text, "]");
}

lf_certificate certify_closed_set(Arena *results, const char *puzzle_text, Reach *closed) {
    static const char kind[] = "closed-set";
    Text text = {.arena = results};
    uint32_t count = closed->keys.count;
    certificate_begin(&text, kind, puzzle_text);
    write_legend(&text, &closed->packing);
    if (!write_list(&text, "positions", closed, 0, count))
        return (lf_certificate){0};
    return certificate_end(&text, kind,
                           arena_format(results, "a closed set of %u position%s", (unsigned)count,
                                        count == 1 ? "" : "s"));
}

static bool write_solution(Text *text, const Puzzle *puzzle, const Answer *solution) {
    Replay replay = replay_answer(text->arena, puzzle, solution);
    Text moves = {.arena = text->arena};
    for (uint32_t i = 0; i < replay.move_count; i++)
        text_format(&moves, "%s%s", i > 0 ? " " : "", replay.steps[i].text);
    certificate_break(text);
    json_number(text, "length", solution->length);
    if (puzzle->rest == REST_MOST)
        json_number(text, "resting", solution->resting);
    json_string(text, "solution", text_string(&moves));
    return replay.status == LF_SOLVED;
}

static bool write_depths(Text *text, const char *name, Reach *reach) {
    certificate_break(text);
    json_open(text, name, '[');
    for (uint32_t depth = 0; depth < reach->depth_count; depth++)
        if (!write_list(text, NULL, reach, depth > 0 ? reach->ends[depth - 1] : 0,
                        reach->ends[depth]))
            return false;
    text_add(text, "]");
    return true;
}

static const char *describe_depths(Arena *arena, const Reach *near, const Reach *far,
                                   const Reach *stricter) {
    unsigned count = reach_size(near);
    if (far)
        return arena_format(arena, "a solution, and %u positions by their distance from either end",
                            count + (unsigned)reach_size(far));
    return arena_format(arena, "a solution, %sthe %u position%s that can be reached sooner%s",
                        stricter ? "" : "and ", count, count == 1 ? "" : "s",
                        stricter ? ", and a closed set for one more piece at rest" : "");
}

lf_certificate certify_depths(Arena *results, const char *puzzle_text, const Answer *solution,
                              Reach *near, Reach *far, Reach *stricter) {
    if (far && far->depth_count < 2) /* it holds no more than the goals */
        far = NULL;
    const char *kind = far ? "two-ends" : "depths";
    Text text = {.arena = results};
    certificate_begin(&text, kind, puzzle_text);
    if (!write_solution(&text, near->packing.space->puzzle, solution))
        return (lf_certificate){0};
    write_legend(&text, &near->packing);
    if (!write_depths(&text, "depths", near) || (far && !write_depths(&text, "to_go", far)) ||
        (stricter && !write_list(&text, "with_more_resting", stricter, 0, stricter->keys.count)))
        return (lf_certificate){0};
    return certificate_end(&text, kind, describe_depths(results, near, far, stricter));
}
