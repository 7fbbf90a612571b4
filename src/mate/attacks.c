#include "mate/attacks.h"

#define FILE_OF(s) ((s)&7)
#define RANK_OF(s) ((s) >> 3)
#define ONE(s) (UINT64_C(1) << (s))
/* Moves a set up by a number of ranks between -7 and 7. */
#define RAISED(set, ranks) ((ranks) >= 0 ? (set) << (8 * (ranks)&63) : (set) >> (-8 * (ranks)&63))
/* The squares at a distance of so many files, on either side. */
#define ASIDE(s, files)                                \
    ((FILE_OF(s) >= (files) ? ONE(s) >> (files) : 0) | \
     (FILE_OF(s) + (files) < 8 ? ONE(s) << (files) : 0))

#define FILE_LINE(s) (CHESS_FILE_A << FILE_OF(s) ^ ONE(s))
#define RANK_LINE(s) (UINT64_C(0xff) << 8 * RANK_OF(s) ^ ONE(s))
#define RISING(s) (RAISED(UINT64_C(0x8040201008040201), RANK_OF(s) - FILE_OF(s)) ^ ONE(s))
#define FALLING(s) (RAISED(UINT64_C(0x0102040810204080), RANK_OF(s) + FILE_OF(s) - 7) ^ ONE(s))
#define LEAPS(s) (ASIDE(s, 1) << 16 | ASIDE(s, 1) >> 16 | ASIDE(s, 2) << 8 | ASIDE(s, 2) >> 8)
#define STEPS(s) (ASIDE(s, 1) | (ASIDE(s, 1) | ONE(s)) << 8 | (ASIDE(s, 1) | ONE(s)) >> 8)
#define LINES(unused, s)                                                                \
    {                                                                                   \
        FILE_LINE(s), RANK_LINE(s), RISING(s), FALLING(s), FILE_LINE(s) | RANK_LINE(s), \
            RISING(s) | FALLING(s), LEAPS(s), STEPS(s)                                  \
    }

#define EIGHT(F, a, n)                                                                  \
    F(a, n), F(a, (n) + 1), F(a, (n) + 2), F(a, (n) + 3), F(a, (n) + 4), F(a, (n) + 5), \
        F(a, (n) + 6), F(a, (n) + 7)
#define SIXTY_FOUR(F, a)                                                                   \
    {                                                                                      \
        EIGHT(F, a, 0), EIGHT(F, a, 8), EIGHT(F, a, 16), EIGHT(F, a, 24), EIGHT(F, a, 32), \
            EIGHT(F, a, 40), EIGHT(F, a, 48), EIGHT(F, a, 56)                              \
    }

const SquareLines chess_lines[SQUARES] = SIXTY_FOUR(LINES, 0);

#define BELOW(file) ((1U << (file)) - 1)
/* All that lies below the highest member. */
#define SHADOW(men) ((men) >> 1 | (men) >> 2 | (men) >> 3 | (men) >> 4 | (men) >> 5 | (men) >> 6)
#define SEEN(file, men) \
    (((((men) - (2U << (file))) ^ (men)) & 0xff) | (BELOW(file) & ~SHADOW((men)&BELOW(file))))
#define ALONG_RANK(file, inner) (uint8_t) SEEN(file, 2U * (inner))

const uint8_t chess_rank_attacks[8][64] = {SIXTY_FOUR(ALONG_RANK, 0), SIXTY_FOUR(ALONG_RANK, 1),
                                           SIXTY_FOUR(ALONG_RANK, 2), SIXTY_FOUR(ALONG_RANK, 3),
                                           SIXTY_FOUR(ALONG_RANK, 4), SIXTY_FOUR(ALONG_RANK, 5),
                                           SIXTY_FOUR(ALONG_RANK, 6), SIXTY_FOUR(ALONG_RANK, 7)};
