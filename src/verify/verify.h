/* Checking a certificate against a puzzle's own rules. docs/certificates.md gives the format. */
#ifndef LF_VERIFY_VERIFY_H
#define LF_VERIFY_VERIFY_H

#include "model/puzzle.h"

/* Zero proves nothing, so a forgotten assignment cannot accept a certificate. */
typedef enum { PROVED_NOTHING = 0, PROVED_IMPOSSIBLE, PROVED_SHORTEST, PROVED_TOUR } Proved;

typedef struct Verdict {
    Proved proved;
    const char *kind; /* of the certificate, once that has been read */
    uint32_t length;  /* of a shortest solution, or of a tour */
    uint32_t resting; /* under `rest most`, the most pieces that can rest */
    /* What has been proved, in sentences; otherwise the first fault, as a clause. Never NULL. */
    const char *text;
} Verdict;

/* The verdict's strings live in the arena, whose budget also limits the check. */
Verdict verify_certificate(Arena *arena, const Puzzle *puzzle, const char *bytes, size_t length);

#endif
