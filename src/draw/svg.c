#include "draw/svg.h"

#include "base/bits.h"
#include "base/utf8.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

/* From the middle height of a line down to its baseline, in units of its size. Plain renderers do
 * not all know dominant-baseline. */
static const double BASELINE = 0.35;

static bool is_printable(uint32_t character) {
    return character >= ' ' && (character < 0x7f || character > 0x9f) && character != 0xfffe &&
           character != 0xffff;
}

static void add_escaped(Text *svg, const char *words) {
    static const char SPECIAL[] = "&<>\"'\n\t";
    static const char *const ESCAPES[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;", " ", " "};
    for (size_t left = strlen(words); left > 0;) {
        uint32_t character = 0;
        size_t size = utf8_decode(words, left, &character);
        const char *special = strchr(SPECIAL, *words);
        if (special)
            text_add(svg, ESCAPES[special - SPECIAL]);
        else if (size > 0 && is_printable(character))
            text_add_bytes(svg, words, size);
        words += MAX(size, 1);
        left -= MAX(size, 1);
    }
}

static void add_number(Text *svg, double number) {
    long long thousandths = llround(fabs(number) * 1000);
    text_format(svg, "%s%lld", number < 0 && thousandths > 0 ? "-" : "", thousandths / 1000);
    int fraction = (int)(thousandths % 1000);
    int digits = 3;
    for (; fraction > 0 && fraction % 10 == 0; fraction /= 10)
        digits--;
    if (fraction > 0)
        text_format(svg, ".%0*d", digits, fraction);
}

void svg_add(Text *svg, const char *format, ...) {
    va_list values;
    va_start(values, format);
    for (const char *sign; (sign = strchr(format, '%')) != NULL; format = sign + 2) {
        text_add_bytes(svg, format, (size_t)(sign - format));
        if (sign[1] == 's')
            add_escaped(svg, va_arg(values, const char *));
        else if (sign[1] == 'g')
            add_number(svg, va_arg(values, double));
        else if (sign[1] == 'u')
            text_format(svg, "%u", va_arg(values, unsigned));
        else if (sign[1] == 'd')
            text_format(svg, "%d", va_arg(values, int));
        else
            text_add(svg, "%");
    }
    text_add(svg, format);
    va_end(values);
}

static double character_ems(uint32_t character) {
    if (character >= 0x80)
        return character_width(character) == 2 ? 1.05 : 0.72 * character_width(character);
    if (strchr(" .,:;'!|ijltfrI()-", (int)character))
        return 0.38;
    if (strchr("mwMW@%", (int)character))
        return 0.98;
    return character >= 'A' && character <= 'Z' ? 0.74 : 0.64;
}

/* The bytes, at least one character's, that fit into `room` ems, and in `ems` what they take. */
static size_t bytes_within(const char *words, double room, double *ems) {
    size_t used = 0;
    *ems = 0;
    while (words[used] != '\0') {
        uint32_t character = '?';
        size_t left = 1;
        while (left < 4 && words[used + left] != '\0')
            left++;
        size_t size = utf8_decode(words + used, left, &character);
        if (used > 0 && *ems + character_ems(character) > room)
            break;
        *ems += character_ems(character);
        used += MAX(size, 1);
    }
    return used;
}

double svg_text_width(const char *words, double size) {
    double ems = 0;
    bytes_within(words, INFINITY, &ems);
    return ems * size;
}

void svg_label(Text *svg, Xy at, double size, SvgAnchor anchor, const char *words) {
    static const char *const ANCHORS[] = {"start", "middle", "end"};
    svg_add(svg,
            "<text class=\"lf-label\" x=\"%g\" y=\"%g\" font-size=\"%g\" text-anchor=\"%s\" "
            "fill=\"" SVG_LABEL "\">%s</text>\n",
            at.x, at.y + BASELINE * size, size, ANCHORS[anchor], words);
}

static void add_bold(Text *svg, Xy at, double size, const char *colour, const char *words) {
    svg_add(svg,
            "<text x=\"%g\" y=\"%g\" font-size=\"%g\" font-weight=\"bold\" text-anchor=\"middle\" "
            "fill=\"%s\">%s</text>",
            at.x, at.y + BASELINE * size, size, colour, words);
}

void svg_fitted(Text *svg, Xy at, double size, double room, const char *colour, const char *words) {
    const double boldness = 1.08;
    const double most_ems_unbroken = 5.2;
    double ems = svg_text_width(words, boldness);
    if (ems <= most_ems_unbroken || room / ems > 0.6 * size) {
        add_bold(svg, at, fmin(size, room / fmax(ems, 0.1)), colour, words);
        return;
    }
    double first_ems = 0;
    size_t cut = bytes_within(words, ems / boldness / 2 + 0.4, &first_ems);
    const char *first = arena_string(svg->arena, words, cut);
    size = fmin(size, 0.92 * room / fmax(first_ems * boldness, ems - first_ems * boldness));
    add_bold(svg, (Xy){at.x, at.y - 0.55 * size}, size, colour, first ? first : "");
    add_bold(svg, (Xy){at.x, at.y + 0.55 * size}, size, colour, words + cut);
}

/* Centred lines, broken at spaces, from the height `top` down. Returns the height that they take.
 */
static double add_paragraph(Text *svg, const char *words, Xy top, double size, double room) {
    const double leading = 1.35 * size;
    double height = 0;
    for (words += strspn(words, " \n"); *words; words += strspn(words, " \n")) {
        double ems = 0;
        size_t fitting = bytes_within(words, room / size, &ems);
        size_t length = MIN(fitting, strcspn(words, "\n"));
        while (length > 0 && !strchr(" \n", words[length]))
            length--;
        length = length > 0 ? length : fitting;
        const char *line = arena_string(svg->arena, words, length);
        height += leading;
        svg_add(svg, "<text x=\"%g\" y=\"%g\">%s</text>\n", top.x, top.y + height - 0.35 * size,
                line ? line : "");
        words += length;
    }
    return height;
}

static void open_root(Text *svg, const Sheet *sheet, Xy corner, Xy size) {
    svg_add(svg,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"%g %g %g %g\" width=\"%g\" "
            "height=\"%g\" role=\"img\" font-family=\"Helvetica, Arial, sans-serif\"",
            corner.x, corner.y, size.x, size.y, size.x, size.y);
    if (sheet->pitch > 0)
        svg_add(svg, " data-pitch=\"%g\"", sheet->pitch);
    const char *description = sheet->description ? sheet->description : sheet->caption;
    svg_add(svg, ">\n<title>%s</title>\n<desc>%s</desc>\n", sheet->title ? sheet->title : "Puzzle",
            description ? description : "");
}

static void add_text(Text *svg, const Text *part) {
    if (part->length > 0)
        text_add_bytes(svg, part->bytes, part->length);
}

/* The title and the margins lie at negative coordinates, so that the body needs no shifting. */
static void write_framed(Text *svg, const Sheet *sheet) {
    enum { MARGIN = 16, GAP = 8, TITLE_SIZE = 18, CAPTION_SIZE = 13, LEAST_MEASURE = 380 };
    const char *title = sheet->title ? sheet->title : "";
    const char *caption = sheet->caption ? sheet->caption : "";
    double zoom = fmax(1, sheet->width / 900);
    double wanted = fmax(svg_text_width(title, TITLE_SIZE), svg_text_width(caption, CAPTION_SIZE));
    double width = ceil(fmax(sheet->width, fmin(wanted + 1, LEAST_MEASURE)));
    double middle = sheet->width / 2;

    Text heading = {.arena = svg->arena};
    Text footing = {.arena = svg->arena};
    double above = add_paragraph(&heading, title, (Xy){middle, 0}, TITLE_SIZE * zoom, width);
    double below = add_paragraph(&footing, caption, (Xy){middle, sheet->height + GAP},
                                 CAPTION_SIZE * zoom, width);
    above = above > 0 ? ceil(above + GAP) : 0;
    below = below > 0 ? below + GAP : 0;
    Xy corner = {middle - width / 2 - MARGIN, -above - MARGIN};
    Xy size = {width + 2 * MARGIN, ceil(above + sheet->height + below + 2 * MARGIN)};
    open_root(svg, sheet, corner, size);
    svg_add(svg,
            "<rect class=\"lf-paper\" x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" "
            "fill=\"" SVG_PAPER "\"/>\n"
            "<g class=\"lf-title\" transform=\"translate(0 %g)\" font-size=\"%g\" "
            "font-weight=\"bold\" text-anchor=\"middle\" fill=\"" SVG_INK "\">\n",
            corner.x, corner.y, size.x, size.y, -above, TITLE_SIZE * zoom);
    add_text(svg, &heading);
    text_add(svg, "</g>\n");
    add_text(svg, &sheet->body);
    svg_add(svg,
            "<g class=\"lf-caption\" font-size=\"%g\" text-anchor=\"middle\" fill=\"" SVG_INK
            "\">\n",
            CAPTION_SIZE * zoom);
    add_text(svg, &footing);
    text_add(svg, "</g>\n");
}

void sheet_write(Text *svg, const Sheet *sheet) {
    if (sheet->bare) {
        open_root(svg, sheet, (Xy){0, 0}, (Xy){ceil(sheet->width), ceil(sheet->height)});
        add_text(svg, &sheet->body);
    } else {
        write_framed(svg, sheet);
    }
    text_add(svg, "</svg>\n");
}
