/* Questions about arrangements of pieces and placements of shapes. */
#ifndef LF_STUDY_SETUP_H
#define LF_STUDY_SETUP_H

#include "arrange/filler.h"
#include "model/answer.h"

Answer ask_of_setup(Budget *budget, Arena *results, const Puzzle *puzzle, Question question);
/* LF_SOLVED if the listener heard any. They have not been past the referee. */
Answer list_setups(Budget *budget, const Puzzle *puzzle, SetupListener listener);

/* setup_classes.c: replaces a count by the number that differ by more than a turn or a mirror. */
Answer count_setup_classes(Budget *budget, Arena *results, const Puzzle *puzzle, BigCount all);

#endif
