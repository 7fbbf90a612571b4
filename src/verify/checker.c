/* Reading the parts of a certificate strictly. */
#include "verify/checker.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void record_fault(Checker *checker, const char *format, ...) {
    if (checker->fault)
        return;
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    /* A fault may quote the certificate, which must not get to forge lines of the report. */
    for (char *at = message; *at; at++)
        if ((unsigned char)*at < ' ' || *at == '\x7f')
            *at = '?';
    const char *copy = arena_format(checker->arena, "%s", message);
    checker->fault = copy ? copy : "there is not enough memory to check it";
}

bool is_list(Checker *checker, const json_t *value, const char *what) {
    return json_is_array(value) || REJECT(checker, "%s should be an array", what);
}

bool is_table(Checker *checker, const json_t *value, const char *what) {
    return json_is_object(value) || REJECT(checker, "%s should be an object", what);
}

static const char *next_word(const char *word) {
    word += strcspn(word, " ");
    return *word ? word + 1 : word;
}

static bool is_among(const char *key, const char *keys) {
    for (const char *word = keys; *word; word = next_word(word))
        if (strcspn(word, " ") == strlen(key) && strncmp(word, key, strlen(key)) == 0)
            return true;
    return false;
}

bool has_keys(Checker *checker, const json_t *value, const char *what, const char *keys) {
    if (!is_table(checker, value, what))
        return false;
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach((json_t *)value, key, member) {
        if (!is_among(key, keys))
            return REJECT(checker, "%s has an unknown key \"%.60s\"", what, key);
    }
    for (const char *word = keys; *word; word = next_word(word)) {
        char wanted[64];
        (void)snprintf(wanted, sizeof wanted, "%.*s", (int)strcspn(word, " "), word);
        if (!json_object_get(value, wanted))
            return REJECT(checker, "%s lacks the key \"%s\"", what, wanted);
    }
    return true;
}

const char *read_text(Checker *checker, const json_t *value, const char *what) {
    const char *text = json_string_value(value);
    if (!text)
        record_fault(checker, "%s should be a string", what);
    return text;
}

bool read_number(Checker *checker, const json_t *value, const char *what, int64_t least,
                 int64_t most, int64_t *number) {
    *number = json_integer_value(value);
    return (json_is_integer(value) && *number >= least && *number <= most) ||
           REJECT(checker, "%s should be a whole number from %" PRId64 " to %" PRId64, what, least,
                  most);
}

static bool find_name(Checker *checker, const json_t *numbers, const char *noun, const char *name,
                      uint32_t *number) {
    if (!name)
        return REJECT(checker, "the name of a %s should be a string", noun);
    const json_t *found = json_object_get(numbers, name);
    *number = (uint32_t)json_integer_value(found);
    return found || REJECT(checker, "the puzzle has no %s \"%.60s\"", noun, name);
}

bool find_cell(Checker *checker, const char *name, Cell *cell) {
    return find_name(checker, checker->cell_numbers, "cell", name, cell);
}

bool find_value(Checker *checker, const char *name, Value *value) {
    uint32_t number = 0;
    bool found = find_name(checker, checker->value_numbers, "piece", name, &number);
    *value = (Value)number;
    return found;
}

static bool fill_cells(Checker *checker, const json_t *list, Cell *cells) {
    if (!cells)
        return REJECT_FOR_MEMORY(checker);
    if (json_array_size(list) > checker->puzzle->cell_count)
        return REJECT(checker, "a list has more cells than the board");
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!find_cell(checker, json_string_value(json_array_get(list, i)), &cells[i]))
            return false;
    return is_list(checker, list, "a list of cells");
}

const Cell *read_cells(Checker *checker, const json_t *list, uint32_t *count) {
    Cell *cells = ARENA_NEW(checker->arena, Cell, json_array_size(list));
    *count = (uint32_t)json_array_size(list);
    return fill_cells(checker, list, cells) ? cells : NULL;
}

bool read_value_set(Checker *checker, const json_t *list, uint64_t *set) {
    memset(set, 0, checker->puzzle->set_words * sizeof *set);
    for (size_t i = 0; i < json_array_size(list); i++) {
        Value value = EMPTY;
        if (!find_value(checker, json_string_value(json_array_get(list, i)), &value))
            return false;
        bitset_add(set, value);
    }
    return is_list(checker, list, "a list of pieces");
}
