#include "lang/cases.h"

#include "lang/ground.h"
#include "lang/values.h"
#include "model/goal.h"

#include <string.h>

typedef enum { VERDICT_NO, VERDICT_YES, VERDICT_OPEN } Verdict;

/* Whether a cell holds a member of a set; with no set, whether it holds its least value. */
typedef struct {
    Cell cell;
    ValueSet set;
} Question;

static bool add_counted(Reader *reader, const Syntax *syntax, Symbol *symbol, CellList cells,
                        int32_t weight, CaseTest *test) {
    ValueSet set = values_of(reader, syntax, symbol, HEAD_VALUES);
    for (uint32_t i = 0; set && i < (cells.at ? cells.count : syntax->board.cell_count); i++)
        if (!LIST_ADD(reader->arena, test->terms,
                      (CaseTerm){cells.at ? cells.at[i] : i, set, weight}))
            return false;
    return set != NULL;
}

static bool compile_count(Reader *reader, const Syntax *syntax, const ConditionSyntax *written,
                          CaseTest *test) {
    const char *relation = written->relation;
    int64_t margin = strchr(relation, '=') ? 0 : 1;
    test->least = relation[0] == '<' ? INT64_MIN : written->number + margin;
    test->most = relation[0] == '>' ? INT64_MAX : written->number - margin;
    return add_counted(reader, syntax, written->terms.at[0].symbol,
                       (CellList){written->cells, written->cell_count}, 1, test) &&
           (written->terms.count == 1 || add_counted(reader, syntax, written->terms.at[1].symbol,
                                                     written->other_cells, -1, test));
}

static bool compile_test(Reader *reader, const Syntax *syntax, const ConditionSyntax *written,
                         CaseTest *test) {
    test->is_negated = written->is_negated;
    if (!reader_charge(reader, written->span, syntax->board.cell_count))
        return false;
    if (written->form == FORM_COUNT || written->form == FORM_TALLY)
        return compile_count(reader, syntax, written, test);
    Condition *condition = ARENA_NEW(reader->arena, Condition, 1);
    if (!condition || !ground_condition(reader, syntax, written, condition))
        return false;
    bool is_sum = condition->kind == CONDITION_ALL || condition->kind == CONDITION_ANY;
    bool is_chain = condition->kind == CONDITION_CHAIN;
    test->whole = is_sum ? NULL : condition;
    test->least = condition->kind == CONDITION_ALL ? condition->cell_count : 1;
    test->most = INT64_MAX;
    for (uint32_t i = 0; i < (is_chain ? syntax->board.cell_count : condition->cell_count); i++)
        if (!LIST_ADD(reader->arena, test->terms,
                      (CaseTerm){is_chain ? i : condition->cells[i],
                                 is_sum ? condition->sets[i] : NULL, 1}))
            return false;
    return true;
}

bool bans_compile(Reader *reader, const Syntax *syntax, const ConditionSyntax *conditions,
                  uint32_t count, Bans *bans) {
    CaseTest *tests = ARENA_NEW(reader->arena, CaseTest, count);
    for (uint32_t i = 0; tests && i < count; i++) {
        if (!compile_test(reader, syntax, &conditions[i], &tests[i]) ||
            (conditions[i].begins_goal &&
             !LIST_ADD(reader->arena, *bans,
                       (Ban){.tests = &tests[i], .span = conditions[i].span})))
            return false;
        bans->at[bans->count - 1].test_count++;
    }
    return tests != NULL;
}

bool splitter_begin(Splitter *splitter, Arena *arena, const Puzzle *puzzle) {
    *splitter = (Splitter){
        .puzzle = puzzle,
        .known = ARENA_NEW(arena, uint64_t, (size_t)puzzle->cell_count * puzzle->set_words),
        .slot_at = ARENA_NEW(arena, uint32_t, puzzle->cell_count),
        .asked = ARENA_NEW(arena, Cell, MAX_QUESTIONS),
        .saved = ARENA_NEW(arena, uint64_t, (size_t)MAX_QUESTIONS * puzzle->set_words),
        .position = arena_copy(arena, puzzle->start, puzzle->cell_count, sizeof(Value))};
    if (arena->failed)
        return false;
    uint32_t first_side = puzzle->value_count - puzzle->side_count;
    for (Cell cell = 0; cell < puzzle->cell_count; cell++) {
        bool is_shown = cell < puzzle_shown_cells(puzzle);
        splitter->slot_at[cell] = NO_SOURCE;
        for (uint32_t value = is_shown ? 0 : first_side;
             value < (is_shown ? first_side : puzzle->value_count); value++)
            bitset_add(splitter_known(splitter, cell), value);
    }
    return true;
}

/* The cell whose present contents the ban sees on `cell`; or NO_CELL, and then `value`. */
static Cell look_at(const Splitter *splitter, const Ban *ban, Cell cell, Value *value) {
    if (!ban->is_after || splitter->slot_at[cell] == NO_SOURCE)
        return cell;
    const Slot *slot = &splitter->action->rewrite->slots[splitter->slot_at[cell]];
    *value = slot->result;
    return slot->source == NO_SOURCE ? NO_CELL : splitter->action->cells[slot->source];
}

static Verdict judge_term(const Splitter *splitter, const Ban *ban, const CaseTerm *term,
                          Question *question) {
    Value value = EMPTY;
    Cell cell = look_at(splitter, ban, term->cell, &value);
    if (cell == NO_CELL)
        return bitset_has(term->set, value) ? VERDICT_YES : VERDICT_NO;
    const uint64_t *known = splitter_known(splitter, cell);
    uint64_t inside = 0;
    uint64_t outside = 0;
    for (uint32_t word = 0; word < splitter->puzzle->set_words; word++) {
        inside |= known[word] & term->set[word];
        outside |= known[word] & ~term->set[word];
    }
    if (!inside || !outside)
        return inside ? VERDICT_YES : VERDICT_NO;
    if (question->cell == NO_CELL)
        *question = (Question){cell, term->set};
    return VERDICT_OPEN;
}

static Verdict judge_sum(const Splitter *splitter, const Ban *ban, const CaseTest *test,
                         Question *question) {
    int64_t low = 0;
    int64_t high = 0;
    for (uint32_t i = 0; i < test->terms.count; i++) {
        int32_t weight = test->terms.at[i].weight;
        Verdict verdict = judge_term(splitter, ban, &test->terms.at[i], question);
        if (verdict == VERDICT_NO)
            continue;
        low += verdict == VERDICT_YES ? weight : MIN(weight, 0);
        high += verdict == VERDICT_YES ? weight : MAX(weight, 0);
    }
    if (high < test->least || low > test->most)
        return VERDICT_NO;
    return low >= test->least && high <= test->most ? VERDICT_YES : VERDICT_OPEN;
}

static Verdict judge_whole(const Splitter *splitter, const Ban *ban, const CaseTest *test,
                           Question *question) {
    for (uint32_t i = 0; i < test->terms.count; i++) {
        Value *value = &splitter->position[test->terms.at[i].cell];
        Cell cell = look_at(splitter, ban, test->terms.at[i].cell, value);
        if (cell != NO_CELL &&
            !set_is_single(splitter->puzzle, splitter_known(splitter, cell), value)) {
            *question = (Question){cell, NULL};
            return VERDICT_OPEN;
        }
    }
    return condition_holds(splitter->puzzle, test->whole, splitter->position) ? VERDICT_YES
                                                                              : VERDICT_NO;
}

static Verdict judge_ban(Splitter *splitter, const Ban *ban, Question *question) {
    Verdict verdict = VERDICT_YES;
    for (uint32_t i = 0; i < ban->test_count; i++) {
        const CaseTest *test = &ban->tests[i];
        Question own = {NO_CELL, NULL};
        splitter->work_left -=
            MIN(splitter->work_left, (uint64_t)test->terms.count * splitter->puzzle->set_words + 1);
        Verdict holds = (test->whole ? judge_whole : judge_sum)(splitter, ban, test, &own);
        if (holds == (test->is_negated ? VERDICT_YES : VERDICT_NO))
            return VERDICT_NO;
        if (holds == VERDICT_OPEN && verdict == VERDICT_YES) {
            verdict = VERDICT_OPEN;
            *question = own;
        }
    }
    return verdict;
}

/* The depth of the recursion is at most MAX_QUESTIONS. */
bool splitter_run(Splitter *splitter) {
    Question question = {NO_CELL, NULL};
    for (uint32_t i = 0; i < splitter->bans.count; i++) {
        Question own = {NO_CELL, NULL};
        Verdict verdict = judge_ban(splitter, &splitter->bans.at[i], &own);
        if (verdict == VERDICT_YES)
            return true;
        if (verdict == VERDICT_OPEN && question.cell == NO_CELL) {
            question = own;
            splitter->blame = splitter->bans.at[i].span;
        }
    }
    if (question.cell == NO_CELL)
        return splitter->take_case(splitter);
    if (splitter->depth == MAX_QUESTIONS || splitter->work_left == 0)
        return false;
    uint32_t words = splitter->puzzle->set_words;
    uint64_t *known = splitter_known(splitter, question.cell);
    uint64_t *saved = splitter->saved + (size_t)splitter->depth * words;
    size_t least = bitset_next(known, words, 0);
    memcpy(saved, known, words * sizeof *known);
    splitter->asked[splitter->depth++] = question.cell;
    bool goes_on = true;
    for (int inside = 0; inside < 2 && goes_on; inside++) {
        for (uint32_t word = 0; word < words; word++) {
            uint64_t single = word == least / 64 ? bit_at((unsigned)(least % 64)) : 0;
            uint64_t set = question.set ? question.set[word] : single;
            known[word] = saved[word] & (inside ? set : ~set);
        }
        goes_on = splitter_run(splitter);
    }
    splitter->depth--;
    memcpy(known, saved, words * sizeof *known);
    return goes_on;
}
