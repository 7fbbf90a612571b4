/* Reading and measuring UTF-8. */
#ifndef LF_BASE_UTF8_H
#define LF_BASE_UTF8_H

#include <stddef.h>
#include <stdint.h>

/* Reads the first character of `length` bytes. Returns its size, or 0 if it is not valid UTF-8. */
size_t utf8_decode(const char *bytes, size_t length, uint32_t *character);
/* Writes at most four bytes, and returns how many. */
size_t utf8_encode(uint32_t character, char *bytes);

/* The terminal columns that a character takes: 0 for a combining mark, 2 for a wide one, else 1. */
unsigned character_width(uint32_t character);

/* In these three, a byte that is not valid UTF-8 counts as one narrow character. */
size_t utf8_count(const char *bytes, size_t length);
size_t utf8_width(const char *bytes, size_t length);
/* How many bytes the first `characters` characters take; at most `length`. */
size_t utf8_offset(const char *bytes, size_t length, size_t characters);

#endif
