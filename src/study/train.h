/* Questions about trains. */
#ifndef LF_STUDY_TRAIN_H
#define LF_STUDY_TRAIN_H

#include "model/answer.h"

/* A solution has been written as text and replayed before it is returned. */
Answer ask_of_train(Budget *budget, Arena *results, const Puzzle *puzzle, Question question);

#endif
