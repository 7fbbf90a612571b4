/* Laying rules and goals on the board, once the values are assigned. */
#ifndef LF_LANG_GROUND_H
#define LF_LANG_GROUND_H

#include "lang/syntax.h"

bool ground_rules(Reader *reader, Syntax *syntax);
bool ground_goals(Reader *reader, Syntax *syntax);
/* A tally, which the model has no condition for, comes out as one that always holds. */
bool ground_condition(Reader *reader, const Syntax *syntax, const ConditionSyntax *written,
                      Condition *condition);

/* ground_bans.c: splits the actions into the cases that `if`, `unless`, `forbid` and `turns` allow,
 * and the goals into the cases that meet their tallies. */
bool ground_bans(Reader *reader, Syntax *syntax);
bool ground_goal_tallies(Reader *reader, Syntax *syntax);

typedef struct Grounder {
    Reader *reader;
    Syntax *syntax;
    const RuleSyntax *rule; /* the one being laid */
    uint32_t placings;      /* of that rule so far, repeats included */
    uint32_t in_place;      /* the direction of a move that stays on its cell */
    LIST_OF(Action) actions;
    /* An action can repeat another only if their rules share a name, a track crosses itself, or the
     * rule has a shape. */
    bool may_repeat;
    uint32_t name_number;
    KeyTable rule_names, sets, seen;
} Grounder;

/* Adds an action of the rule being laid, unless it is a repeat. Its cells are copied. */
bool ground_add_action(Grounder *grounder, Action action);
/* ground_shape.c: lays a rule that has a shape. */
bool ground_shape(Grounder *grounder);

#endif
