/* The statements of a train puzzle. They are kept as words until the track is known. */
#ifndef LF_LANG_TRAIN_H
#define LF_LANG_TRAIN_H

#include "lang/statement.h"
#include "model/train.h"

typedef struct TrainStatement {
    Span keyword;
    Words typed, words; /* before and after repeats and ranges are written out */
} TrainStatement;

typedef struct TrainSyntax {
    Train model; /* as far as it is known */
    LIST_OF(TrainStatement) statements;
    LIST_OF(CellInfo) cells;
    LIST_OF(ValueInfo) values;
    LIST_OF(TrainCondition) conditions;
    /* For each listed cell, the first of the `reach` cells beyond it if it is endless; else 0. */
    Cell *beyond;
    uint32_t reach;
} TrainSyntax;

StatementReader read_train_statement;
bool train_finish(Reader *reader, Syntax *syntax);
void train_show(Text *text, const Syntax *syntax);

/* train_track.c: the cells and lines, once the vehicles have been counted. */
bool train_lay_track(Reader *reader, Syntax *syntax);
/* train_goal.c */
bool train_read_condition(Reader *reader, Syntax *syntax, const TrainStatement *statement);

bool train_find_vehicle(Reader *reader, const TrainSyntax *train, const Word *name, Value *value);
/* Reads "heading east" or "heading west" from the second word on. */
bool train_read_heading(Reader *reader, Words words, bool *west);
/* The index of the keyword, from the second word on, or the count. */
uint32_t train_find_keyword(Words words, const char *keyword);

#endif
