#include "lang/direction.h"

#include "base/spelling.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* In the order of the STEP_ bits. */
static const Step neighbour_steps[NEIGHBOUR_STEPS] = {
    {1, 0, 0}, {-1, 0, 1}, {0, 1, 2}, {0, -1, 3}, {1, 1, 4}, {-1, -1, 5}, {-1, 1, 6}, {1, -1, 7},
};

static bool has_step(const Directions *directions, int32_t across, int32_t down) {
    for (uint32_t i = 0; i < directions->steps.count; i++)
        if (directions->steps.at[i].across == across && directions->steps.at[i].down == down)
            return true;
    return false;
}

static bool add_step(Reader *reader, Directions *directions, Step step) {
    return has_step(directions, step.across, step.down) ||
           LIST_ADD(reader->arena, directions->steps, step);
}

static bool add_word(Reader *reader, Directions *directions, const DirectionWord *word) {
    for (unsigned i = 0; i < NEIGHBOUR_STEPS; i++)
        if ((word->steps >> i & 1) && !add_step(reader, directions, neighbour_steps[i]))
            return false;
    return LIST_ADD(reader->arena, directions->words, word->name);
}

bool direction_number_step(Reader *reader, Board *board, Step *step) {
    int32_t divisor = abs(step->across);
    for (int32_t other = abs(step->down); other != 0;) {
        int32_t remainder = divisor % other;
        divisor = other;
        other = remainder;
    }
    bool opposite = step->down < 0 || (step->down == 0 && step->across < 0);
    divisor = opposite ? -MAX(divisor, 1) : MAX(divisor, 1);
    const int32_t way[2] = {step->across / divisor, step->down / divisor};
    for (unsigned i = 0; i < NEIGHBOUR_STEPS; i += 2) {
        if (neighbour_steps[i].across == way[0] && neighbour_steps[i].down == way[1]) {
            step->direction = i + opposite;
            return true;
        }
    }
    const void *key = arena_copy(reader->arena, way, 1, sizeof way);
    uint32_t number = key ? key_add(reader->arena, &board->leaps, key, sizeof way) : NOT_IN_TABLE;
    step->direction = NEIGHBOUR_STEPS + 2 * number + opposite;
    return number != NOT_IN_TABLE;
}

static bool add_leap(Reader *reader, Board *board, Directions *directions, int32_t a, int32_t b) {
    for (unsigned image = 0; image < 8; image++) {
        Step step = {.across = image & 4 ? b : a, .down = image & 4 ? a : b};
        step.across *= image & 1 ? -1 : 1;
        step.down *= image & 2 ? -1 : 1;
        if (!direction_number_step(reader, board, &step) || !add_step(reader, directions, step))
            return false;
    }
    return true;
}

static bool begins_as_leap(const Word *word) {
    Line line = {.text = word->text, .length = (uint32_t)strcspn(word->text, "(")};
    return span_is(span_of_line(&line), "leap");
}

/* leap = "leap(" number "," number ")" */
static bool read_leap(Reader *reader, Board *board, const Word *word, Directions *directions) {
    const char *opening = strchr(word->text, '(');
    const char *comma = strchr(word->text, ',');
    const char *closing = strchr(word->text, ')');
    if (!opening || !comma || !closing || closing < comma || closing[1] != '\0')
        return FAIL(reader, word->span, "a leap is written with two distances, as in 'leap(1,3)'");
    uint32_t a = 0;
    uint32_t b = 0;
    if (!word_part_number(reader, word, opening + 1, (size_t)(comma - opening - 1),
                          "a leap's distance", 0, MAX_CELLS, &a) ||
        !word_part_number(reader, word, comma + 1, (size_t)(closing - comma - 1),
                          "a leap's distance", 0, MAX_CELLS, &b))
        return false;
    if (a == 0 && b == 0)
        return FAIL(reader, word->span, "'leap(0,0)' goes nowhere");
    return add_leap(reader, board, directions, (int32_t)a, (int32_t)b) &&
           LIST_ADD(reader->arena, directions->words, word->text);
}

static const DirectionWord *find_word(const BoardType *type, const Word *word) {
    for (const DirectionWord *known = type->directions; known->name; known++)
        if (word_is(word, known->name))
            return known;
    return NULL;
}

static bool refuse_word(Reader *reader, const BoardType *type, const Word *word) {
    Guess guess = {.word = word->text};
    Text list = {.arena = reader->arena};
    for (const DirectionWord *known = type->directions; known->name; known++) {
        guess_offer(&guess, known->name);
        text_format(&list, "%s%s", known == type->directions ? "; it has " : ", ", known->name);
    }
    if (type->has_leaps) {
        guess_offer(&guess, "knight");
        text_add(&list, ", knight, leap(a,b)");
    }
    if (type == &ring_board && word_is(word, "counterclockwise"))
        guess.nearest = "anticlockwise";
    return text_string(&list) &&
           FAIL(reader, word->span, "'%s' is not a direction on a %s%s", word->text, type->name,
                reader_suggest(reader, guess.nearest, list.bytes));
}

/* direction = word | "knight" | leap */
static bool read_direction(Reader *reader, Board *board, const Word *word, Directions *directions) {
    const DirectionWord *known = find_word(board->type, word);
    if (known)
        return add_word(reader, directions, known);
    if (board->type->has_leaps && word_is(word, "knight"))
        return add_leap(reader, board, directions, 1, 2) &&
               LIST_ADD(reader->arena, directions->words, "knight");
    if (board->type->has_leaps && begins_as_leap(word))
        return read_leap(reader, board, word, directions);
    return refuse_word(reader, board->type, word);
}

/* directions = direction* */
bool directions_read(Reader *reader, Board *board, Words words, Directions *directions) {
    if (words.count > MAX_DIRECTION_WORDS)
        return FAIL(reader, words.span, "too many directions: the limit is %d",
                    MAX_DIRECTION_WORDS);
    for (uint32_t i = 0; i < words.count; i++)
        if (!read_direction(reader, board, &words.at[i], directions))
            return false;
    for (const DirectionWord *known = board->type->directions; known->name; known++)
        if (words.count == 0 && known->is_default && !add_word(reader, directions, known))
            return false;
    return true;
}

bool directions_are_two_way(const Directions *directions) {
    for (uint32_t i = 0; i < directions->steps.count; i++)
        if (!has_step(directions, -directions->steps.at[i].across, -directions->steps.at[i].down))
            return false;
    return true;
}

bool directions_are_equal(const Directions *first, const Directions *second) {
    for (uint32_t i = 0; i < first->steps.count; i++)
        if (!has_step(second, first->steps.at[i].across, first->steps.at[i].down))
            return false;
    return first->steps.count == second->steps.count;
}

bool is_direction_word(const Word *word) {
    for (size_t i = 0; i < board_type_count; i++)
        if (find_word(board_types[i], word))
            return true;
    return word_is(word, "knight") || (begins_as_leap(word) && strchr(word->text, '('));
}

uint32_t direction_in_place(const Board *board) {
    return NEIGHBOUR_STEPS + 2 * (board->leaps.count + board->tracks.count);
}
