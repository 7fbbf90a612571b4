/* Certificates for tours. In each, the bytes are NULL if the budget ran out. */
#ifndef LF_PROOF_TOUR_H
#define LF_PROOF_TOUR_H

#include "analysis/tour_obstacle.h"

lf_certificate certify_tour(Arena *results, const Puzzle *puzzle, const char *puzzle_text,
                            Itinerary itinerary);
lf_certificate certify_obstacle(Arena *results, const Puzzle *puzzle, const char *puzzle_text,
                                const Obstacle *obstacle);
/* Splits on steps until forced steps or a cut settle each case. The bytes are also NULL if the
 * cases are too many, or if the terms that model/tour_circuit.h heeds do allow a tour. */
lf_certificate certify_tour_cases(Arena *results, const Puzzle *puzzle, const char *puzzle_text);

#endif
