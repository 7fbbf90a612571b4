#define _POSIX_C_SOURCE 200809L
#include "input.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Far above any real puzzle; they keep an endless input from using up memory. */
enum { MOST_INPUT_MIB = 64, MOST_LIST_MIB = 16, MOST_LINE_MIB = 4, BLOCK_SIZE = 1 << 14 };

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

static bool has_room(const Buffer *buffer, unsigned most_mib) {
    return !buffer->failed && buffer->length <= (size_t)most_mib << 20;
}

/* `part` begins the message, as in "a line of ". */
static lf_status end_reading(Console *console, const char *path, FILE *file, const Buffer *buffer,
                             const char *part, unsigned most_mib) {
    if (!buffer->failed && !has_room(buffer, most_mib))
        return console_fail(console, "%s'%s' is too long: the limit is %u MB", part,
                            input_name(path), most_mib);
    return ferror(file) ? fail_to_read(console, path) : console_written(console, !buffer->failed);
}

static void add_byte(Buffer *buffer, unsigned byte) {
    buffer_add(buffer, (const char *)&(unsigned char){(unsigned char)byte}, 1);
}

static lf_status read_all(Console *console, const char *path, FILE *file, Buffer *buffer) {
    char block[BLOCK_SIZE];
    for (size_t size = sizeof block; size == sizeof block && has_room(buffer, MOST_INPUT_MIB);) {
        size = fread(block, 1, sizeof block, file);
        buffer_add(buffer, block, size);
    }
    return end_reading(console, path, file, buffer, "", MOST_INPUT_MIB);
}

static int next_byte(TextStream *stream) {
    return stream->ahead_count > 0 ? stream->ahead[--stream->ahead_count]
                                   : getc_unlocked(stream->file);
}

/* UTF-16 begins with its mark, or with a character that has a zero half. Nothing is read beyond
 * the end of a line, for which somebody may be awaiting an answer. */
static void find_encoding(TextStream *stream) {
    int first = next_byte(stream);
    stream->has_begun = true;
    if (first == EOF || first == '\n') {
        stream->ahead[stream->ahead_count++] = first;
        return;
    }
    int second = next_byte(stream);
    bool has_mark = (first == 0xff && second == 0xfe) || (first == 0xfe && second == 0xff);
    stream->is_utf16 = has_mark || (first == 0) != (second == 0);
    stream->is_big_endian = has_mark ? first == 0xfe : first == 0;
    stream->ahead[0] = second;
    stream->ahead[1] = first;
    stream->ahead_count = has_mark ? 0 : 2;
}

/* Half a unit at the end counts as a zero, which no text may hold. */
static int next_unit(TextStream *stream) {
    int first = next_byte(stream);
    if (first == EOF || !stream->is_utf16)
        return first;
    int second = next_byte(stream);
    if (second == EOF)
        return 0;
    return stream->is_big_endian ? first * 256 + second : second * 256 + first;
}

static void add_utf16(TextStream *stream, unsigned code, Buffer *buffer) {
    if (code >= 0xd800 && code < 0xe000) {
        int low = code < 0xdc00 ? next_unit(stream) : 0;
        code = low >= 0xdc00 && low < 0xe000
                   ? 0x10000 + ((code - 0xd800) << 10) + (unsigned)low - 0xdc00
                   : 0;
    }
    unsigned tail = (unsigned)((code >= 0x80) + (code >= 0x800) + (code >= 0x10000));
    add_byte(buffer, tail == 0 ? code : 0xff80U >> tail | code >> 6 * tail);
    while (tail-- > 0)
        add_byte(buffer, 0x80 | (code >> 6 * tail & 0x3f));
}

/* Returns whether the text may go on. */
static bool add_line(TextStream *stream, Buffer *buffer, unsigned most_mib) {
    if (!stream->has_begun)
        find_encoding(stream);
    buffer_add(buffer, "", 0);
    while (has_room(buffer, most_mib)) {
        int unit = next_unit(stream);
        bool ends_crlf = stream->after_return && unit == '\n';
        stream->after_return = unit == '\r';
        if (unit == EOF)
            return false;
        if (unit == '\r' || (unit == '\n' && !ends_crlf)) {
            add_byte(buffer, '\n');
            return true;
        }
        if (!ends_crlf && stream->is_utf16)
            add_utf16(stream, (unsigned)unit, buffer);
        else if (!ends_crlf)
            add_byte(buffer, (unsigned)unit);
    }
    return false;
}

lf_status input_line(Console *console, TextStream *stream, Buffer *buffer) {
    add_line(stream, buffer, MOST_LINE_MIB);
    return end_reading(console, stream->path, stream->file, buffer, "a line of ", MOST_LINE_MIB);
}

lf_status input_lines(Console *console, TextStream *stream, Buffer *buffer) {
    for (bool more = true; more;)
        more = add_line(stream, buffer, MOST_LIST_MIB);
    return end_reading(console, stream->path, stream->file, buffer, "", MOST_LIST_MIB);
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
        status = read_all(console, operand, file, text);
    input_close(file);
    return status;
}
