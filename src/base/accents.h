/* A letter with an accent may be stored as one character or as two, and looks the same. */
#ifndef LF_BASE_ACCENTS_H
#define LF_BASE_ACCENTS_H

#include <stdint.h>

/* The one character that stands for the two, or 0. It knows Latin, Greek, Cyrillic, Arabic, kana
 * and Hangul, and never takes more bytes of UTF-8 than they do. */
uint32_t accent_join(uint32_t letter, uint32_t mark);

#endif
