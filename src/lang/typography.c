#include "lang/typography.h"

#include "base/text.h"

#include <string.h>

static const char ELLIPSIS[] = "…";

/* What a line's statement allows, and where in the line the reading is. */
typedef struct Context {
    const char *word;  /* the one in hand */
    const char *arrow; /* that of a rule, or NULL */
    bool is_formula, has_sizes, has_no_names, has_places;
    bool in_braces, after_count;
} Context;

static size_t sign_among(const char *text, const char *const *signs, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (*text == *signs[i] && strncmp(text, signs[i], strlen(signs[i])) == 0)
            return strlen(signs[i]);
    return 0;
}

static size_t sign_at(const char *text, const char *sign) {
    return sign_among(text, &sign, 1);
}

size_t typography_dash(const char *text) {
    static const char *const dashes[] = {"\u2010", "\u2011", "\u2012", "\u2013",
                                         "\u2014", "\u2015", "\u2212", "\uff0d"};
    return sign_among(text, dashes, LENGTH_OF(dashes));
}

size_t typography_arrow(const char *text) {
    static const char *const arrows[] = {"->", "-->", "=>", "→", "⟶", "⇒", "⟹", "➔", "➜", "↦"};
    size_t dash = typography_dash(text);
    return dash && text[dash] == '>' ? dash + 1 : sign_among(text, arrows, LENGTH_OF(arrows));
}

static bool begins_with_word(const char *text, const char *keyword) {
    size_t length = 0;
    while (keyword[length] != '\0' && lower_case(text[length]) == keyword[length])
        length++;
    return keyword[length] == '\0' && !is_letter(text[length]);
}

static bool begins_number(const char *text) {
    return is_digit(*text) || *text == '{';
}

static bool dash_is_a_sign(const Context *context, const char *at, const char *after) {
    static const char *const halves[] = {"up", "down", "top"};
    static const char *const sides[] = {"left", "right"};
    if (context->has_no_names || context->is_formula || context->in_braces)
        return true;
    for (size_t i = 0; i < LENGTH_OF(halves); i++)
        if (begins_with_word(context->word, halves[i]) && at == context->word + strlen(halves[i]))
            return begins_with_word(after, sides[0]) || begins_with_word(after, sides[1]);
    bool in_point = *context->word == '(' || (at > context->word && at[-1] == ',');
    return begins_number(after) && (in_point || (context->has_places && at == context->word));
}

/* As in `1…4`, `u1…u8` or `1...{n}`. */
static bool dots_make_a_range(const Context *context, const char *at, const char *after) {
    size_t stem = 0;
    while (stem < MAX_NAME_BYTES && is_letter(after[stem]) && after[stem] == context->word[stem])
        stem++;
    return at > context->word && (is_digit(at[-1]) || at[-1] == '}') && begins_number(after + stem);
}

static bool may_compare(const Context *context, const char *after) {
    after += strspn(after, " \t");
    return context->has_no_names ||
           (context->after_count && (begins_number(after) || begins_with_word(after, "count")));
}

/* The plain spelling of the sign at `at`, with its size; NULL if there is none. */
static const char *plain_sign(const Context *context, const char *at, bool is_row, size_t *size) {
    bool in_formula = context->is_formula || context->in_braces;
    if (at == context->arrow) {
        *size = typography_arrow(at);
        return "->";
    }
    *size = typography_dash(at);
    if (*size > 0)
        return dash_is_a_sign(context, at, at + *size) ? "-" : NULL;
    *size = MAX(sign_at(at, ELLIPSIS), sign_at(at, "..."));
    if (*size > 0)
        return !is_row && dots_make_a_range(context, at, at + *size) ? ".." : NULL;
    *size = sign_at(at, "×");
    if (*size > 0 && !in_formula && context->has_sizes) {
        *size += strspn(at + *size, " \t");
        return "x";
    }
    if (*size > 0)
        return in_formula ? "*" : NULL;
    *size = MAX(sign_at(at, "≤"), sign_at(at, "≥"));
    if (*size > 0 && may_compare(context, at + *size))
        return sign_at(at, "≤") ? "<=" : ">=";
    return NULL;
}

static bool respell(Reader *reader, Line *line, Context context, bool is_row) {
    Text text = {.arena = reader->arena};
    const char *copied = line->text - line->margin;
    context.word = line->text;
    for (const char *at = line->text; *at != '\0' && (*at != '#' || is_row);) {
        size_t size = 0;
        bool may_be_sign = (unsigned char)*at >= 0x80 || *at == '.' || at == context.arrow;
        const char *sign = may_be_sign ? plain_sign(&context, at, is_row, &size) : NULL;
        if (sign) {
            const char *end = at;
            while (*sign == 'x' && end > copied && is_blank(end[-1]))
                end--;
            text_add_bytes(&text, copied, (size_t)(end - copied));
            text_add(&text, sign);
            copied = at += size;
            continue;
        }
        context.in_braces = *at == '{' || (context.in_braces && *at != '}');
        context.after_count |= !is_row && at == context.word && begins_with_word(at, "count");
        if (is_blank(*at++))
            context.word = at;
    }
    if (text.length == 0)
        return !text.failed;
    text_add(&text, copied);
    if (text.failed)
        return false;
    line->text = text.bytes + line->margin;
    line->length = (uint32_t)text.length - line->margin;
    return true;
}

static bool has_plain_arrow(Span text) {
    for (uint32_t at = 0; at < text.length;
         at += (uint32_t)MAX(typography_arrow(span_text(text) + at), 1))
        if (sign_at(span_text(text) + at, "->"))
            return true;
    return false;
}

/* A rule on one line must have an arrow, so where there is just one it cannot be a piece. */
static bool find_arrow(Reader *reader, Span rule, const char **arrow) {
    const char *colon = memchr(span_text(rule), ':', rule.length);
    if (!colon || has_plain_arrow(rule))
        return true;
    for (uint32_t at = (uint32_t)(colon - span_text(rule)); at < rule.length;) {
        uint32_t size = (uint32_t)typography_arrow(span_text(rule) + at);
        if (size > 0 && *arrow)
            return FAIL(reader, span_part(rule, at, size),
                        "this rule has several arrows, and a piece may be named by one; write "
                        "'->' between its two sides");
        *arrow = size > 0 ? span_text(rule) + at : *arrow;
        at += MAX(size, 1);
    }
    return true;
}

/* In a rule's picture the two sides are equally wide, so an odd word in the middle is the arrow. */
static const char *middle_arrow(Span row) {
    uint32_t count = 0;
    for (Span rest = row; span_take_word(&rest).length > 0;)
        count++;
    Span rest = row;
    for (uint32_t i = 0; i < count / 2; i++)
        span_take_word(&rest);
    Span middle = span_take_word(&rest);
    return count % 2 == 1 && !has_plain_arrow(row) &&
                   typography_arrow(span_text(middle)) == middle.length
               ? span_text(middle)
               : NULL;
}

bool typography_mend(Reader *reader, Line *line, uint32_t body_count) {
    Span rest = source_before_comment(span_of_line(line));
    Span keyword = span_take_word(&rest);
    if (span_is(keyword, "title") || span_is(keyword, "source") || span_is(keyword, "note") ||
        span_is(keyword, "solution"))
        return true;
    bool is_rule = span_is(keyword, "rule");
    bool has_rows = false;
    for (Line *row = line + 1; row <= line + body_count; row++) {
        Span cells = source_before_comment(span_of_line(row));
        has_rows |= cells.length > 0;
        Context context = {.arrow = is_rule ? middle_arrow(cells) : NULL};
        if (!respell(reader, row, context, !is_rule))
            return false;
    }
    Context context = {.is_formula = span_is(keyword, "let"),
                       .has_sizes = span_is(keyword, "board") || span_is(keyword, "place"),
                       .has_no_names =
                           span_is(keyword, "army") || span_is(keyword, "chess") ||
                           (span_is(keyword, "wall") && !memchr(span_text(rest), '-', rest.length)),
                       .has_places = span_is(keyword, "layout") && strstr(line->text, " at ")};
    return (!is_rule || has_rows || find_arrow(reader, rest, &context.arrow)) &&
           respell(reader, line, context, false);
}

/* A start that was copied from a command line may still have its quotation marks. */
bool typography_mend_start(Reader *reader, Line *line) {
    static const char *const quotes[][2] = {{"\"", "\""}, {"“", "”"}, {"„", "“"}};
    Span text = span_trim(span_of_line(line));
    for (size_t i = 0; i < LENGTH_OF(quotes); i++) {
        uint32_t opening = (uint32_t)sign_at(span_text(text), quotes[i][0]);
        uint32_t closing = (uint32_t)strlen(quotes[i][1]);
        if (opening == 0 || is_blank(span_text(text)[opening]) || text.length < opening + closing ||
            !sign_at(span_text(text) + text.length - closing, quotes[i][1]))
            continue;
        line->length = text.length - opening - closing;
        line->text = arena_string(reader->arena, line->text + text.offset + opening, line->length);
        break;
    }
    return line->text && respell(reader, line, (Context){0}, false);
}

void typography_check_name(Reader *reader, const char *name, Span span) {
    if (typography_dash(name) > 0 && name[typography_dash(name)] == '\0')
        reader_warn(reader, span, "the dash '%s' is read as a name; write '-' for a missing cell",
                    name);
    else if (strstr(name, ELLIPSIS))
        reader_warn(reader, span,
                    "the ellipsis '%s' is read as a name; write '.' for each empty cell, or '..' "
                    "in a range",
                    name);
}
