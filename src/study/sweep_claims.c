#include "study/sweep_claims.h"

#include "view/phrases.h"

#include <ctype.h>
#include <string.h>

typedef struct SweepClaim {
    lf_check check;
    const char *first_figure;
    bool is_formula; /* of the swept parameters: it names one, or its figure changes */
    size_t held, failed, open;
    const lf_row *failure;      /* the first */
    const char *stated, *found; /* there */
    const lf_row *holds_from;   /* the first row on which it held since it last failed */
} SweepClaim;

static const char *statement_at(Arena *arena, const char *source, uint32_t line) {
    for (; line > 1 && strchr(source, '\n'); line--)
        source = strchr(source, '\n') + 1;
    size_t length = strcspn(source, "#\r\n");
    while (length > 0 && isspace((unsigned char)source[length - 1]))
        length--;
    return arena_string(arena, source, length);
}

static bool is_in_name(char byte) {
    return isalnum((unsigned char)byte) || byte == '_';
}

static bool mentions(const char *statement, const char *name) {
    const char *brace = statement && name && *name ? strchr(statement, '{') : NULL;
    for (const char *at = brace ? strstr(brace + 1, name) : NULL; at; at = strstr(at + 1, name))
        if (!is_in_name(at[-1]) && !is_in_name(at[strlen(name)]))
            return true;
    return false;
}

/* What the row has for the line to be held against, or NULL. */
static const char *figure_for(const SweepTable *table, const lf_row *row, const Puzzle *puzzle,
                              AssertionKind kind) {
    bool is_measured = puzzle->tour && puzzle->tour->aim == AIM_MOST_DISTANCE;
    if (kind == ASSERT_LENGTH && puzzle->tour && !sweep_has(table, SWEEP_LENGTH))
        return NULL;
    if (kind == (is_measured ? ASSERT_DISTANCE : ASSERT_LENGTH))
        return row->status == LF_IMPOSSIBLE ? "no solution" : row->length;
    if (kind == (table->up_to_symmetry ? ASSERT_CLASSES : ASSERT_SOLUTIONS))
        return row->solutions;
    return kind == ASSERT_POSITIONS && !table->up_to_symmetry ? row->positions : NULL;
}

static void hold_against(Arena *arena, SweepClaim *claim, const lf_row *row, const char *stated,
                         const char *found) {
    if (!found) {
        claim->open++;
    } else if (strcmp(stated, found) == 0) {
        claim->held++;
        claim->holds_from = claim->holds_from ? claim->holds_from : row;
    } else {
        claim->holds_from = NULL;
        if (claim->failed++ > 0)
            return;
        claim->failure = row;
        claim->stated = arena_format(arena, "%s", stated);
        claim->found = found;
    }
}

void sweep_claims_note(Arena *arena, SweepClaims *claims, const SweepTable *table,
                       const lf_row *row, const Puzzle *puzzle, const char *source) {
    if (!claims->at) {
        claims->at = ARENA_NEW(arena, SweepClaim, puzzle->assertion_count);
        claims->count = claims->at ? puzzle->assertion_count : 0;
    }
    for (size_t i = 0; i < claims->count && i < puzzle->assertion_count; i++) {
        const Assertion *assertion = &puzzle->assertions[i];
        SweepClaim *claim = &claims->at[i];
        if (assertion->kind == ASSERT_SOLUTION || assertion->kind == ASSERT_IMPOSSIBLE)
            continue;
        if (!claim->first_figure) {
            const char *statement = statement_at(arena, source, assertion->place.line);
            claim->check = (lf_check){.line = assertion->place.line,
                                      .statement = statement,
                                      .is_claim = assertion->is_claim};
            claim->first_figure = arena_format(arena, "%s", assertion->text);
            claim->is_formula =
                mentions(statement, table->names[0]) || mentions(statement, table->names[1]);
        } else if (strcmp(claim->first_figure, assertion->text) != 0) {
            claim->is_formula = true;
        }
        hold_against(arena, claim, row, assertion->text,
                     figure_for(table, row, puzzle, assertion->kind));
    }
}

static const char *describe(Arena *arena, const SweepClaim *claim, const SweepTable *table) {
    Text text = {.arena = arena};
    if (claim->failure) {
        text_add(&text, "first fails at ");
        sweep_add_place(&text, table, claim->failure);
        text_format(&text, " (it gives %s; found %s); holds on %zu of ", claim->stated,
                    claim->found, claim->held);
        add_quantity(&text, claim->held + claim->failed, "rows");
        if (claim->holds_from && !table->names[1]) {
            text_add(&text, ", and on all from ");
            sweep_add_place(&text, table, claim->holds_from);
        }
    } else if (claim->held > 0) {
        text_add(&text, claim->open > 0 ? "holds on " : "holds throughout, on ");
        add_quantity(&text, claim->held, "rows");
    } else {
        return "not checked: the table lacks its figures";
    }
    if (claim->open > 0)
        text_format(&text, "; %zu more not settled", claim->open);
    return text_string(&text);
}

void sweep_claims_judge(Arena *arena, const SweepClaims *claims, SweepTable *table) {
    lf_check *checks = ARENA_NEW(arena, lf_check, claims->count);
    const lf_row **failures = ARENA_NEW(arena, const lf_row *, claims->count);
    table->checks = checks;
    table->failures = failures;
    for (size_t i = 0; i < claims->count && !arena->failed; i++) {
        const SweepClaim *claim = &claims->at[i];
        if (!claim->is_formula)
            continue;
        failures[table->check_count] = claim->failure;
        lf_check *check = &checks[table->check_count++];
        *check = claim->check;
        check->verdict = claim->failure    ? LF_VERDICT_REFUTED
                         : claim->open > 0 ? LF_VERDICT_UNDECIDED
                                           : LF_VERDICT_CONFIRMED;
        check->found = describe(arena, claim, table);
    }
}
