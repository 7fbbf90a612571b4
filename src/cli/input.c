#define _POSIX_C_SOURCE 200809L
#include "input.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Far above any real puzzle; it keeps an endless input from using up memory. */
enum { MOST_INPUT_MIB = 64 };

void buffer_add(void *buffer, const char *bytes, size_t length) {
    Buffer *self = buffer;
    if (!self->failed && self->length + length >= self->capacity) {
        size_t capacity = 2 * (self->length + length) + 256;
        char *grown = realloc(self->bytes, capacity);
        self->failed = !grown;
        if (grown) {
            self->bytes = grown;
            self->capacity = capacity;
        }
    }
    if (self->failed)
        return;
    memcpy(self->bytes + self->length, bytes, length);
    self->length += length;
    self->bytes[self->length] = '\0';
}

const char *input_name(const char *path) {
    return strcmp(path, "-") == 0 ? "<stdin>" : path;
}

static lf_status fail_to_read(Console *console, const char *path) {
    if (errno != EINTR)
        return console_fail(console, "cannot read '%s': %s", input_name(path), strerror(errno));
    const char *report = console->results.format == LF_FORMAT_JSON
                             ? "{\"status\": \"unknown\", \"limit\": \"interrupt\", "
                               "\"lower_bound\": 0}\n"
                             : "Interrupted.\n";
    console_print(console, report);
    return LF_UNKNOWN;
}

lf_status input_open(Console *console, const char *path, FILE **file) {
    *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    return *file ? LF_SOLVED : fail_to_read(console, path);
}

void input_close(FILE *file) {
    if (file && file != stdin)
        (void)fclose(file);
}

lf_status input_read(Console *console, const char *path, FILE *file, int last, Buffer *buffer) {
    buffer_add(buffer, "", 0);
    while (!buffer->failed) {
        int byte = getc_unlocked(file);
        if (byte != EOF)
            buffer_add(buffer, &(char){(char)byte}, 1);
        if (byte == EOF || byte == last)
            break;
        if (buffer->length > (size_t)MOST_INPUT_MIB << 20)
            return console_fail(console, "'%s' is too long: the limit is %d MB", input_name(path),
                                MOST_INPUT_MIB);
    }
    return ferror(file) ? fail_to_read(console, path) : console_written(console, !buffer->failed);
}

/* The built-in puzzle whose name is nearest to the word, or failing that contains it. */
static const char *guess_puzzle(const char *word) {
    size_t count = 0;
    while (lf_library_name(count))
        count++;
    const char **names = calloc(count + 1, sizeof *names);
    for (size_t i = 0; names && i < count; i++)
        names[i] = lf_library_name(i);
    const char *guess = names ? lf_nearest_word(word, names, count) : NULL;
    free(names);
    for (size_t i = 0; !guess && strlen(word) >= 3 && i < count; i++) {
        const char *name = lf_library_name(i);
        if (strstr(name, word) || strstr(word, name))
            guess = name;
    }
    return guess;
}

static lf_status read_library(Console *console, const char *name, Buffer *text) {
    const char *built_in = lf_library_text(name);
    if (built_in) {
        buffer_add(text, built_in, strlen(built_in));
        return console_written(console, !text->failed);
    }
    const char *guess = guess_puzzle(name);
    if (guess)
        return console_fail(console, "no file or built-in puzzle is named '%s'; did you mean '%s'?",
                            name, guess);
    return console_fail(
        console, "no file or built-in puzzle is named '%s'; 'leapfrog list' shows the library",
        name);
}

lf_status input_puzzle(Console *console, const char *operand, Buffer *text) {
    struct stat about;
    if (strcmp(operand, "-") != 0 &&
        (stat(operand, &about) == 0 ? S_ISDIR(about.st_mode) && lf_library_text(operand)
                                    : errno == ENOENT))
        return read_library(console, operand, text);
    FILE *file = NULL;
    lf_status status = input_open(console, operand, &file);
    if (file)
        status = input_read(console, operand, file, EOF, text);
    input_close(file);
    return status;
}
