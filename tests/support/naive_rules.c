#include "support/naive_rules.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FARTHEST_LEAP = 3, MOST_RUNS = 1024, LONGEST_RUN = 4 };

typedef struct Run {
    int cells[LONGEST_RUN];
    NaiveWay way;
} Run;

static bool same(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

static int number(const char *text) {
    return (int)strtol(text, NULL, 10);
}

static bool board_is(const NaivePuzzle *puzzle, const char *kind) {
    return same(puzzle->lines[0].words[1], kind);
}

static const NaiveLine *find_line(const NaivePuzzle *puzzle, const char *keyword) {
    for (int i = 0; i < puzzle->line_count; i++)
        if (same(puzzle->lines[i].words[0], keyword))
            return &puzzle->lines[i];
    return NULL;
}

static int find_word(const NaiveLine *line, const char *word) {
    for (int i = 1; i < line->count; i++)
        if (same(line->words[i], word))
            return i;
    return 0;
}

static int find_cell(const NaivePuzzle *puzzle, const char *name) {
    int cell = 0;
    while (!same(puzzle->names[cell], name))
        cell++;
    return cell;
}

static void split(const char *text, NaivePuzzle *puzzle) {
    while (*text != '\0') {
        NaiveLine *line = &puzzle->lines[puzzle->line_count];
        size_t length = *text == ':' ? 1 : strcspn(text, " :\n");
        memcpy(line->words[line->count++], text, length);
        text += length;
        puzzle->line_count += *text == '\n';
        text += *text != ':';
    }
}

void naive_read(const char *text, NaivePuzzle *puzzle) {
    memset(puzzle, 0, sizeof *puzzle);
    split(text, puzzle);
    const NaiveLine *start = find_line(puzzle, "start");
    bool is_triangle = board_is(puzzle, "triangle");
    for (int i = 1, x = 0, y = 0; start && i < start->count; i++, x++) {
        if (same(start->words[i], "/") || (is_triangle && x > y)) {
            i += !is_triangle;
            x = 0;
            y++;
        }
        if (same(start->words[i], "-"))
            continue;
        int cell = puzzle->cell_count++;
        puzzle->start[cell] = start->words[i][0];
        puzzle->x[cell] = is_triangle ? 2 * x - y : x;
        puzzle->y[cell] = y;
        if (board_is(puzzle, "grid"))
            (void)snprintf(puzzle->names[cell], sizeof *puzzle->names, "%c%d", 'a' + x,
                           number(puzzle->lines[0].words[2] + 2) - y);
        else if (board_is(puzzle, "graph"))
            (void)snprintf(puzzle->names[cell], sizeof *puzzle->names, "n%d", cell);
        else
            (void)snprintf(puzzle->names[cell], sizeof *puzzle->names, "%d", cell + 1);
    }
}

/* The groups are x, y, z and `any`, which take in every piece, and g. */
static bool matches(const NaivePuzzle *puzzle, const char *word, char piece) {
    if (same(word, "?"))
        return true;
    if (same(word, "g"))
        return find_word(find_line(puzzle, "group") + 1, (char[]){piece, '\0'}) > 0;
    return word[0] >= 'a' ? piece != '.' : word[0] == piece;
}

static bool is_fixed(const NaivePuzzle *puzzle, char piece) {
    const NaiveLine *fix = find_line(puzzle, "fix");
    return fix && matches(puzzle, fix->words[1], piece);
}

static bool is_leap(int x, int y, int a, int b) {
    return (abs(x) == a && abs(y) == b) || (abs(x) == b && abs(y) == a);
}

static bool word_allows(const NaivePuzzle *puzzle, const char *word, int x, int y) {
    bool is_triangle = board_is(puzzle, "triangle");
    if (same(word, "knight"))
        return is_leap(x, y, 1, 2);
    if (strncmp(word, "leap(", 5) == 0)
        return is_leap(x, y, number(word + 5), number(word + 7));
    if (same(word, "diagonal"))
        return is_leap(x, y, 1, 1);
    if (same(word, "orthogonal"))
        return is_leap(x, y, 0, 1);
    if (same(word, "horizontal"))
        return y == 0 && abs(x) == 1 + is_triangle;
    if (same(word, "vertical"))
        return x == 0 && abs(y) == 1;
    int wanted_x = (strstr(word, "right") || same(word, "clockwise") || same(word, "forward")) -
                   (strstr(word, "left") || same(word, "anticlockwise") || same(word, "backward"));
    int wanted_y = (strstr(word, "down") != NULL) - (strstr(word, "up") != NULL);
    return y == wanted_y && x == wanted_x * (is_triangle && y == 0 ? 2 : 1);
}

/* The direction words of a line run from the word `first` to its colon. */
static bool line_allows(const NaivePuzzle *puzzle, const NaiveLine *line, int first, int x, int y) {
    int colon = find_word(line, ":");
    for (int i = first; i < colon; i++)
        if (word_allows(puzzle, line->words[i], x, y))
            return true;
    if (first < colon)
        return false;
    if (board_is(puzzle, "triangle"))
        return is_leap(x, y, 1, 1) || (y == 0 && abs(x) == 2);
    return board_is(puzzle, "grid") ? is_leap(x, y, 0, 1) : y == 0 && abs(x) == 1;
}

static int cell_beside(const NaivePuzzle *puzzle, int cell, int x, int y) {
    if (board_is(puzzle, "ring"))
        return (cell + x + puzzle->cell_count * LONGEST_RUN) % puzzle->cell_count;
    for (int other = 0; other < puzzle->cell_count; other++)
        if (puzzle->x[other] == puzzle->x[cell] + x && puzzle->y[other] == puzzle->y[cell] + y)
            return other;
    return -1;
}

static bool is_whole(const Run *run, int length) {
    for (int i = 0; i < length; i++)
        for (int j = 0; j <= i; j++)
            if (run->cells[i] < 0 || (j < i && run->cells[j] == run->cells[i]))
                return false;
    return true;
}

static int add_graph_runs(const NaivePuzzle *puzzle, int x, int length, Run *runs, int count) {
    for (int index = 0; index < puzzle->line_count; index++) {
        const NaiveLine *line = &puzzle->lines[index];
        bool is_loop = same(line->words[0], "loop");
        int stops = is_loop || same(line->words[0], "line") ? line->count - 1 : 0;
        for (int earlier = 0; earlier < index; earlier++)
            if (memcmp(&puzzle->lines[earlier], line, sizeof *line) == 0)
                stops = 0;
        for (int first = 0; first < stops; first++) {
            runs[count].way = (NaiveWay){index, x, 0};
            for (int i = 0; i < length; i++) {
                int at = is_loop ? (first + i * x + stops * LONGEST_RUN) % stops : first + i * x;
                runs[count].cells[i] =
                    at < 0 || at >= stops ? -1 : find_cell(puzzle, line->words[1 + at]);
            }
            count += is_whole(&runs[count], length);
        }
    }
    return count;
}

static int list_runs(const NaivePuzzle *puzzle, const NaiveLine *line, int first_direction,
                     int length, Run *runs) {
    int count = 0;
    for (int x = -FARTHEST_LEAP; x <= FARTHEST_LEAP; x++) {
        for (int y = -FARTHEST_LEAP; y <= FARTHEST_LEAP; y++) {
            if (!line_allows(puzzle, line, first_direction, x, y))
                continue;
            if (board_is(puzzle, "graph") && length > 1) {
                count = add_graph_runs(puzzle, x, length, runs, count);
                continue;
            }
            for (int cell = 0; cell < puzzle->cell_count; cell++) {
                runs[count].way = length > 1 ? (NaiveWay){0, x, y} : (NaiveWay){0};
                for (int i = 0; i < length; i++)
                    runs[count].cells[i] = cell_beside(puzzle, cell, i * x, i * y);
                count += is_whole(&runs[count], length);
            }
        }
    }
    return count;
}

/* A block's first cell. On a ring, the one that the others follow. */
static bool is_head(const NaivePuzzle *puzzle, const char *position, int cell) {
    if (!find_line(puzzle, "blocks") || position[cell] == '.')
        return true;
    if (board_is(puzzle, "ring"))
        return position[cell_beside(puzzle, cell, -1, 0)] != position[cell];
    return strchr(position, position[cell]) == position + cell;
}

static bool shift_block(const NaivePuzzle *puzzle, const char *position, NaiveMove *move) {
    char block = position[move->from];
    for (int cell = 0; cell < puzzle->cell_count; cell++)
        if (position[cell] == block)
            move->after[cell] = '.';
    for (int cell = 0; cell < puzzle->cell_count; cell++) {
        if (position[cell] != block)
            continue;
        int target = cell_beside(puzzle, cell, move->way.x, move->way.y);
        if (target < 0 || move->after[target] != '.')
            return false;
        move->after[target] = block;
    }
    return is_head(puzzle, position, move->from) && !is_fixed(puzzle, block);
}

typedef struct Sides {
    const char (*before)[16], (*after)[16];
    int length, from, to;
    bool changes;
} Sides;

static Sides read_sides(const NaiveLine *rule) {
    int colon = find_word(rule, ":");
    int arrow = find_word(rule, "->");
    Sides sides = {
        rule->words + colon + 1, rule->words + arrow + 1, arrow - colon - 1, 0, 0, false};
    sides.to = sides.length - 1;
    for (int i = sides.length - 1; i >= 0; i--) {
        sides.changes = sides.changes || !same(sides.before[i], sides.after[i]);
        int last = sides.length - 1;
        while (last >= 0 && !same(sides.after[last], sides.before[i]))
            last--;
        if (!strchr(".?", sides.before[i][0]) && last >= 0 && last != i) {
            sides.from = i;
            sides.to = last;
        }
    }
    return sides;
}

static bool rewrite(const NaivePuzzle *puzzle, const Sides *sides, const Run *run,
                    const char *position, NaiveMove *move) {
    for (int i = 0; i < sides->length; i++) {
        char piece = position[run->cells[i]];
        if (!matches(puzzle, sides->before[i], piece))
            return false;
        if (same(sides->before[i], sides->after[i]))
            continue;
        if (is_fixed(puzzle, piece))
            return false;
        move->after[run->cells[i]] = sides->after[i][0];
        for (int j = 0; j < sides->length; j++)
            if (same(sides->before[j], sides->after[i]))
                move->after[run->cells[i]] = position[run->cells[j]];
    }
    return true;
}

int naive_moves(const NaivePuzzle *puzzle, const char *position, NaiveMove *moves) {
    int count = 0;
    for (const NaiveLine *rule = puzzle->lines; rule < puzzle->lines + puzzle->line_count; rule++) {
        if (!same(rule->words[0], "rule"))
            continue;
        Sides sides = read_sides(rule);
        Run runs[MOST_RUNS];
        int run_count = sides.changes ? list_runs(puzzle, rule, 2, sides.length, runs) : 0;
        for (const Run *run = runs; run < runs + run_count; run++) {
            NaiveMove *move = &moves[count];
            int sign = sides.to < sides.from ? -1 : 1;
            *move = (NaiveMove){rule->words[1],
                                run->cells[sides.from],
                                run->cells[sides.to],
                                {run->way.line, sign * run->way.x, sign * run->way.y},
                                {0}};
            memcpy(move->after, position, (size_t)puzzle->cell_count);
            if (find_line(puzzle, "blocks"))
                count += matches(puzzle, sides.before[sides.from], position[move->from]) &&
                         shift_block(puzzle, position, move);
            else
                count += rewrite(puzzle, &sides, run, position, move);
        }
    }
    return count;
}

static char held(const NaivePuzzle *puzzle, const char *position, const char *cell) {
    return position[find_cell(puzzle, cell)];
}

static bool on_holds(const NaivePuzzle *puzzle, const NaiveLine *line, const char *position) {
    int first = line->count == 4 ? 3 : 4;
    int found = 0;
    for (int i = first; i < line->count; i++)
        found += matches(puzzle, line->words[1], held(puzzle, position, line->words[i]));
    return same(line->words[3], "any") ? found > 0 : found == line->count - first;
}

static bool count_holds(const NaivePuzzle *puzzle, const NaiveLine *line, const char *position) {
    int excess = -number(line->words[4]);
    for (int cell = 0; cell < puzzle->cell_count; cell++)
        excess +=
            matches(puzzle, line->words[2], position[cell]) && is_head(puzzle, position, cell);
    return excess == 0 || line->words[3][0] == (excess < 0 ? '<' : '>');
}

static bool distinct_holds(const NaivePuzzle *puzzle, const NaiveLine *line, const char *position) {
    char seen[NAIVE_WORDS] = ".";
    for (int i = 2; i < line->count; i++) {
        char piece = held(puzzle, position, line->words[i]);
        if (strchr(seen, piece))
            return false;
        seen[i - 1] = piece;
    }
    return true;
}

static bool around_holds(const NaivePuzzle *puzzle, const NaiveLine *line, const char *position) {
    int length = find_word(line, ":") - 2;
    for (int turn = 0; turn < length; turn++) {
        int found = 0;
        for (int i = 0; i < length; i++)
            found += matches(puzzle, line->words[3 + length + i],
                             held(puzzle, position, line->words[2 + (i + turn) % length]));
        if (found == length)
            return true;
    }
    return false;
}

static bool chain_goes_on(const NaivePuzzle *puzzle, const NaiveLine *line, const char *position,
                          int word, int cell, unsigned used) {
    if ((used >> cell & 1) || !matches(puzzle, line->words[word], position[cell]) ||
        !is_head(puzzle, position, cell))
        return false;
    Run runs[MOST_RUNS];
    int count = list_runs(puzzle, line, 2, 2, runs);
    bool found = word + 1 == line->count;
    for (int i = 0; i < count && !found; i++)
        found = runs[i].cells[0] == cell && chain_goes_on(puzzle, line, position, word + 1,
                                                          runs[i].cells[1], used | 1U << cell);
    return found;
}

static bool condition_holds(const NaivePuzzle *puzzle, const NaiveLine *line,
                            const char *position) {
    if (same(line->words[2], "on"))
        return on_holds(puzzle, line, position);
    if (same(line->words[1], "count"))
        return count_holds(puzzle, line, position);
    if (same(line->words[1], "distinct"))
        return distinct_holds(puzzle, line, position);
    if (same(line->words[1], "around"))
        return around_holds(puzzle, line, position);
    bool is_chain = same(line->words[1], "chain");
    int found = 0;
    for (int cell = 0; cell < puzzle->cell_count; cell++)
        found += is_chain ? chain_goes_on(puzzle, line, position, find_word(line, ":") + 1, cell, 0)
                          : matches(puzzle, line->words[1 + cell], position[cell]);
    return is_chain ? found > 0 : found == puzzle->cell_count;
}

bool naive_is_goal(const NaivePuzzle *puzzle, const char *position) {
    bool holds = false;
    for (const NaiveLine *line = puzzle->lines; line < puzzle->lines + puzzle->line_count; line++) {
        if (same(line->words[0], "goal"))
            holds = condition_holds(puzzle, line, position);
        else if (same(line->words[0], "and"))
            holds = holds && condition_holds(puzzle, line, position);
        const NaiveLine *next = line + 1;
        if (holds && (next == puzzle->lines + puzzle->line_count || !same(next->words[0], "and")))
            return true;
    }
    return false;
}
