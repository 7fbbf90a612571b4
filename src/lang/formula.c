#include "lang/formula.h"

#include "base/spelling.h"

#include <string.h>

typedef struct Formula {
    Reader *reader;
    Span rest;
    unsigned depth;
} Formula;

static bool read_sum(Formula *formula, int64_t *value);

/* The next character that is not blank, or 0 at the end. */
static int peek(Formula *formula) {
    formula->rest = span_trim(formula->rest);
    return formula->rest.length > 0 ? *span_text(formula->rest) : 0;
}

static Span take(Formula *formula, uint32_t length) {
    Span taken = span_part(formula->rest, 0, length);
    formula->rest = span_from(formula->rest, length);
    return taken;
}

static Span take_while(Formula *formula, bool (*belongs)(char)) {
    uint32_t length = 0;
    while (length < formula->rest.length && belongs(span_text(formula->rest)[length]))
        length++;
    return take(formula, length);
}

static Span next_character(const Formula *formula) {
    return span_part(formula->rest, 0, MIN(formula->rest.length, 1));
}

static bool overflow(const Formula *formula, Span span) {
    return FAIL(formula->reader, span, "the number is too large: arithmetic is done in 64 bits");
}

static const char *suggest_parameter(Reader *reader, const char *name, const char *otherwise) {
    Guess guess = {.word = name};
    for (uint32_t i = 0; i < reader->parameters.count; i++)
        guess_offer(&guess, reader->parameters.at[i].name);
    if (reader->parameters.count == 1)
        guess.nearest = reader->parameters.at[0].name;
    return reader_suggest(reader, guess.nearest, otherwise);
}

/* number = digit+ */
static bool read_digits(Formula *formula, int64_t *value) {
    Span digits = take_while(formula, is_digit);
    *value = 0;
    for (uint32_t i = 0; i < digits.length; i++)
        if (__builtin_mul_overflow(*value, 10, value) ||
            __builtin_add_overflow(*value, span_text(digits)[i] - '0', value))
            return overflow(formula, digits);
    return true;
}

/* parameter = name */
static bool read_parameter(Formula *formula, int64_t *value) {
    Reader *reader = formula->reader;
    Span span = take_while(formula, is_name_byte);
    uint32_t index = key_find(&reader->parameter_names, span_text(span), span.length);
    if (index == NOT_IN_TABLE) {
        const char *name = arena_string(reader->arena, span_text(span), span.length);
        return name && FAIL(reader, span, "no parameter '%s' is declared above this line%s", name,
                            suggest_parameter(reader, name, "; declare it first, with 'let'"));
    }
    const Parameter *parameter = &reader->parameters.at[index];
    if (parameter->line > span.line->number && !span.line->is_start_option)
        return FAIL(reader, span, "'%s' is used before its 'let' on line %u; move that line up",
                    parameter->name, parameter->line);
    *value = parameter->value;
    return true;
}

/* bracket = "(" sum ")" | "{" sum "}" */
static bool read_bracket(Formula *formula, int64_t *value) {
    Span opening = take(formula, 1);
    char closing = *span_text(opening) == '(' ? ')' : '}';
    if (!read_sum(formula, value))
        return false;
    if (peek(formula) != closing)
        return FAIL(formula->reader, opening, "this bracket is not closed: expected '%c'", closing);
    take(formula, 1);
    return true;
}

/* factor = number | parameter | bracket | ("-" | "+") factor */
static bool read_factor(Formula *formula, int64_t *value) {
    char next = (char)peek(formula);
    if (is_digit(next))
        return read_digits(formula, value);
    if (is_name_byte(next))
        return read_parameter(formula, value);
    Span span = next_character(formula);
    if (++formula->depth > MAX_NESTING)
        return FAIL(formula->reader, span, "the formula is nested more than %d deep", MAX_NESTING);
    if (next == '(' || next == '{') {
        if (!read_bracket(formula, value))
            return false;
    } else if (next == '-' || next == '+') {
        take(formula, 1);
        if (!read_factor(formula, value))
            return false;
        if (next == '-' && __builtin_sub_overflow((int64_t)0, *value, value))
            return overflow(formula, span);
    } else {
        return FAIL(formula->reader, span, "expected a number, a parameter or '(' in the formula");
    }
    formula->depth--;
    return true;
}

/* Rounds down, where C rounds towards zero; the remainder takes the divisor's sign to match. */
static bool divide(const Formula *formula, Span sign, int64_t *value, int64_t divisor) {
    if (divisor == 0)
        return FAIL(formula->reader, sign, "division by zero");
    if (divisor == -1 && *value == INT64_MIN)
        return overflow(formula, sign);
    int64_t quotient = *value / divisor;
    int64_t remainder = *value % divisor;
    if (remainder != 0 && (remainder < 0) != (divisor < 0)) {
        quotient--;
        remainder += divisor;
    }
    *value = *span_text(sign) == '/' ? quotient : remainder;
    return true;
}

/* product = factor (("*" | "/" | "%") factor)* */
static bool read_product(Formula *formula, int64_t *value) {
    if (!read_factor(formula, value))
        return false;
    for (int next = peek(formula); next == '*' || next == '/' || next == '%';
         next = peek(formula)) {
        Span sign = take(formula, 1);
        int64_t factor = 0;
        if (!read_factor(formula, &factor))
            return false;
        if (next != '*' && !divide(formula, sign, value, factor))
            return false;
        if (next == '*' && __builtin_mul_overflow(*value, factor, value))
            return overflow(formula, sign);
    }
    return true;
}

/* sum = product (("+" | "-") product)* */
static bool read_sum(Formula *formula, int64_t *value) {
    if (!read_product(formula, value))
        return false;
    for (int next = peek(formula); next == '+' || next == '-'; next = peek(formula)) {
        Span sign = take(formula, 1);
        int64_t term = 0;
        if (!read_product(formula, &term))
            return false;
        if (next == '+' ? __builtin_add_overflow(*value, term, value)
                        : __builtin_sub_overflow(*value, term, value))
            return overflow(formula, sign);
    }
    return true;
}

bool formula_value(Reader *reader, Span text, int64_t *value) {
    Formula formula = {.reader = reader, .rest = text};
    if (!read_sum(&formula, value))
        return false;
    if (peek(&formula) != 0)
        return FAIL(reader, next_character(&formula),
                    "expected + - * / or %% here: a formula is arithmetic on whole numbers");
    return true;
}

static bool is_plain_number(Span span) {
    for (uint32_t at = 0; at < span.length; at++)
        if (!is_digit(span_text(span)[at]) && (at > 0 || span_text(span)[at] != '-'))
            return false;
    return true;
}

/* let = "let" name "=" sum */
bool formula_declare(Reader *reader, const Statement *statement) {
    Formula formula = {.reader = reader, .rest = statement->rest};
    Span name = take_while(&formula, is_name_byte);
    if (name.length == 0 || is_digit(*span_text(name)))
        return FAIL(reader, name, "expected the name of a parameter, as in 'let n = 3'");
    if (peek(&formula) != '=')
        return FAIL(reader, next_character(&formula), "expected '=', as in 'let n = 3'");
    take(&formula, 1);
    uint32_t earlier = key_find(&reader->parameter_names, span_text(name), name.length);
    if (earlier != NOT_IN_TABLE)
        return FAIL(reader, name, "the parameter '%.*s' is already declared on line %u",
                    SPAN_ARGUMENTS(name), reader->parameters.at[earlier].line);
    Parameter parameter = {.name = arena_string(reader->arena, span_text(name), name.length),
                           .line = name.line->number};
    parameter.is_plain = is_plain_number(span_trim(formula.rest));
    if (!parameter.name || !formula_value(reader, formula.rest, &parameter.value))
        return false;
    for (size_t i = 0; i < reader->input->setting_count; i++)
        if (strcmp(reader->input->settings[i].name, parameter.name) == 0)
            parameter.value = reader->input->settings[i].value;
    return LIST_ADD(reader->arena, reader->parameters, parameter) &&
           key_add(reader->arena, &reader->parameter_names, parameter.name, name.length) !=
               NOT_IN_TABLE;
}

bool formula_check_settings(Reader *reader) {
    for (size_t i = 0; i < reader->input->setting_count; i++) {
        const char *name = reader->input->settings[i].name;
        if (key_find(&reader->parameter_names, name, strlen(name)) != NOT_IN_TABLE)
            continue;
        if (reader->parameters.count == 0)
            return FAIL(reader, NOWHERE, "cannot set '%s': the puzzle has no parameters", name);
        return FAIL(reader, NOWHERE, "cannot set '%s': the puzzle has no such parameter%s", name,
                    suggest_parameter(reader, name, "; its 'let' lines name those it has"));
    }
    return true;
}
