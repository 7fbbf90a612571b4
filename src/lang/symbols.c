#include "lang/symbols.h"

#include "lang/fittings.h"
#include "lang/position.h"
#include "lang/statement.h"

#include <string.h>

static Symbol *add_symbol(Reader *reader, Syntax *syntax, const Word *word, SymbolKind kind) {
    Arena *arena = reader->arena;
    if (syntax->symbols.count > ID_ANY + MAX_NAMES) {
        reader_error(reader, word->span, "too many names of pieces and groups: the limit is %d",
                     MAX_NAMES);
        return NULL;
    }
    Symbol *symbol = ARENA_NEW(arena, Symbol, 1);
    if (!symbol)
        return NULL;
    *symbol = (Symbol){
        .name = word->text, .kind = kind, .id = syntax->symbols.count, .first_use = word->span};
    bool added =
        LIST_ADD(arena, syntax->symbols, symbol) &&
        key_add(arena, &syntax->symbol_names, word->text, strlen(word->text)) != NOT_IN_TABLE &&
        (kind != SYMBOL_GROUP || LIST_ADD(arena, syntax->group_names, symbol));
    return added ? symbol : NULL;
}

bool symbols_begin(Reader *reader, Syntax *syntax) {
    return add_symbol(reader, syntax, &(Word){.text = "."}, SYMBOL_EMPTY) &&
           add_symbol(reader, syntax, &(Word){.text = "?"}, SYMBOL_ANYTHING) &&
           add_symbol(reader, syntax, &(Word){.text = "any"}, SYMBOL_GROUP);
}

static Symbol *find_exactly(const Syntax *syntax, const Word *word) {
    uint32_t id = key_find(&syntax->symbol_names, word->text, strlen(word->text));
    return id == NOT_IN_TABLE ? NULL : syntax->symbols.at[id];
}

Symbol *symbols_find(const Syntax *syntax, const Word *word) {
    Symbol *symbol = find_exactly(syntax, word);
    /* `any` is a keyword, so `ANY` is the same unless the puzzle has given that name a meaning. */
    return !symbol && word_is(word, "any") ? syntax->symbols.at[ID_ANY] : symbol;
}

static bool refuse_early_use(Reader *reader, Span use, const char *name, Span declaration) {
    return FAIL(reader, use,
                "the group '%s' is used before it is declared on line %u; move that "
                "line up",
                name, declaration.line->number);
}

static bool resolve(Reader *reader, Syntax *syntax, const Word *word, Term *term) {
    Symbol *symbol = symbols_find(syntax, word);
    if (!symbol && word_is(word, "-"))
        return FAIL(reader, word->span,
                    "'-' is a missing cell, which belongs only in a position; "
                    "an empty cell is written '.'");
    if (!symbol && word_check_name(reader, word, "a piece"))
        symbol = add_symbol(reader, syntax, word, SYMBOL_PIECE);
    if (!symbol)
        return false;
    if (symbol->kind == SYMBOL_GROUP && symbol->id != ID_ANY &&
        symbol->first_use.line->number > word->span.line->number)
        return refuse_early_use(reader, word->span, word->text, symbol->first_use);
    symbol->uses++;
    *term = (Term){symbol, word->span};
    return true;
}

static bool resolve_all(Reader *reader, Syntax *syntax, Words words, Terms *terms) {
    Term *resolved = ARENA_NEW(reader->arena, Term, words.count);
    for (uint32_t i = 0; resolved && i < words.count; i++)
        if (!resolve(reader, syntax, &words.at[i], &resolved[i]))
            return false;
    *terms = (Terms){resolved, words.count};
    return resolved != NULL;
}

bool symbols_resolve(Reader *reader, Syntax *syntax, Words words, Terms *terms) {
    if (!resolve_all(reader, syntax, words, terms))
        return false;
    for (uint32_t i = 0; i < terms->count; i++)
        terms->at[i].symbol->is_named = true;
    return true;
}

/* start = "start" position [":" side] */
bool read_start(Reader *reader, Syntax *syntax, const Statement *statement) {
    Statement position = *statement;
    if (!turns_read_first(reader, syntax, &position))
        return false;
    const Word *words = position_read(reader, &syntax->board, &position);
    Term *terms = ARENA_NEW(reader->arena, Term, syntax->board.cell_count);
    if (!words || !terms)
        return false;
    for (Cell cell = 0; cell < syntax->board.cell_count; cell++) {
        Symbol *symbol = find_exactly(syntax, &words[cell]);
        if (!symbol)
            symbol = add_symbol(reader, syntax, &words[cell], SYMBOL_PIECE);
        if (!symbol)
            return false;
        if (symbol->id == ID_ANYTHING || symbol->id == ID_ANY)
            return FAIL(reader, words[cell].span,
                        "'%s' cannot stand in a start, which gives each cell a piece or '.'",
                        symbol->name);
        symbol->in_a_start = true;
        terms[cell] = (Term){symbol, words[cell].span};
    }
    syntax->start = (Terms){terms, syntax->board.cell_count};
    if (!statement->keyword.line->is_start_option)
        syntax->file_start = syntax->start;
    return true;
}

static bool check_only_pieces(Reader *reader, Terms terms, const char *keyword) {
    for (uint32_t i = 0; i < terms.count; i++)
        if (terms.at[i].symbol->id < ID_ANY)
            return FAIL(reader, terms.at[i].span,
                        "'%s' lists pieces or groups, and '%s' is neither", keyword,
                        terms.at[i].symbol->name);
    return true;
}

static bool declare_group(Reader *reader, Syntax *syntax, const Word *name, Term *term) {
    if (!word_check_name(reader, name, "a group"))
        return false;
    const Symbol *known = find_exactly(syntax, name);
    if (known && known->id == ID_ANY)
        return FAIL(reader, name->span, "'any' is already the group of all pieces");
    if (known && known->kind == SYMBOL_GROUP)
        return FAIL(reader, name->span, "the group '%s' is already declared on line %u", name->text,
                    known->first_use.line->number);
    if (known && !known->in_a_start && known->first_use.line != name->span.line)
        return refuse_early_use(reader, known->first_use, name->text, name->span);
    if (known)
        return FAIL(reader, name->span,
                    "'%s' is the name of a piece, so a group cannot have it; choose another name",
                    name->text);
    if (syntax->group_names.count > MAX_GROUPS)
        return FAIL(reader, name->span, "too many groups: the limit is %d", MAX_GROUPS);
    *term = (Term){add_symbol(reader, syntax, name, SYMBOL_GROUP), name->span};
    return term->symbol != NULL;
}

/* group = "group" name+ "=" list */
bool read_group(Reader *reader, Syntax *syntax, const Statement *statement) {
    Words words;
    if (!words_split(reader, statement->rest, &words) || !words_expand(reader, words, &words))
        return false;
    uint32_t equals = words_find(words, "=");
    if (equals == 0 || equals + 1 >= words.count)
        return FAIL(reader, words.span,
                    "expected a name, '=' and the members, as in 'group black = K W T'");
    GroupSyntax group = {0};
    Term *names = ARENA_NEW(reader->arena, Term, equals);
    if (!names || !resolve_all(reader, syntax, words_from(words, equals + 1), &group.members) ||
        !check_only_pieces(reader, group.members, "group"))
        return false;
    for (uint32_t i = 0; i < equals; i++)
        if (!declare_group(reader, syntax, &words.at[i], &names[i]))
            return false;
    group.names = (Terms){names, equals};
    return LIST_ADD(reader->arena, syntax->groups, group);
}

/* fix = "fix" list */
bool read_fix(Reader *reader, Syntax *syntax, const Statement *statement) {
    Words words;
    Terms terms;
    if (!words_split(reader, statement->rest, &words) || !words_expand(reader, words, &words))
        return false;
    if (statement->rest.length == 0)
        return FAIL(reader, words.span, "expected the pieces that never move, as in 'fix 7 13'");
    if (!symbols_resolve(reader, syntax, words, &terms) || !check_only_pieces(reader, terms, "fix"))
        return false;
    for (uint32_t i = 0; i < terms.count; i++)
        if (!LIST_ADD(reader->arena, syntax->fixed, terms.at[i]))
            return false;
    return true;
}

/* Members wait until now, because `any` takes in pieces that later rules bring. */
bool symbols_finish(Reader *reader, Syntax *syntax) {
    size_t words = symbol_set_words(syntax);
    uint64_t *every_piece = ARENA_NEW(reader->arena, uint64_t, words);
    if (!every_piece)
        return false;
    for (uint32_t id = 0; id < syntax->symbols.count; id++)
        if (syntax->symbols.at[id]->kind == SYMBOL_PIECE)
            bitset_add(every_piece, id);
    syntax->symbols.at[ID_ANY]->members = every_piece;
    for (uint32_t i = 0; i < syntax->groups.count; i++) {
        const GroupSyntax *group = &syntax->groups.at[i];
        uint64_t *members = ARENA_NEW(reader->arena, uint64_t, words);
        if (!members)
            return false;
        for (uint32_t j = 0; j < group->members.count; j++) {
            const Symbol *member = group->members.at[j].symbol;
            if (member->kind == SYMBOL_PIECE)
                bitset_add(members, member->id);
            for (size_t k = 0; member->kind == SYMBOL_GROUP && k < words; k++)
                members[k] |= member->members[k];
        }
        for (uint32_t j = 0; j < group->names.count; j++)
            group->names.at[j].symbol->members = members;
    }
    return true;
}
