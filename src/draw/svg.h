/* Writing SVG. As with any Text, a failed allocation is left to be noticed in the arena. */
#ifndef LF_DRAW_SVG_H
#define LF_DRAW_SVG_H

#include "base/text.h"

/* In the units of the picture, with y growing downwards. */
typedef struct Xy {
    double x, y;
} Xy;

#define SVG_PI 3.14159265358979323846

#define SVG_INK "#22252a"
#define SVG_PAPER "#ffffff"
#define SVG_GROUND "#f6f1e5"
#define SVG_GROUND_DARK "#cdbb9a"
#define SVG_EDGE "#8a8171"
#define SVG_LABEL "#5f5a50"
#define SVG_ACCENT "#c2410c"

/* As text_format, but with only %s, %u, %d, %g and %%. Each %s is escaped, so that it stays text in
 * an element or an attribute; %g has at most three decimals, whatever the locale. */
void svg_add(Text *svg, const char *format, ...) PRINTF_LIKE(2, 3);

/* A generous guess, since the font is the reader's. */
double svg_text_width(const char *words, double size);

typedef enum { SVG_START, SVG_MIDDLE, SVG_END } SvgAnchor;

/* One line of class lf-label, whose middle height is at.y. */
void svg_label(Text *svg, Xy at, double size, SvgAnchor anchor, const char *words);
/* The same in a colour that no theme changes, centred, and made smaller or broken in two to fit
 * `room` across. */
void svg_fitted(Text *svg, Xy at, double size, double room, const char *colour, const char *words);

/* A picture in the making. A view draws into `body`, between (0, 0) and (width, height). */
typedef struct Sheet {
    Text body;
    double width, height;
    double pitch;            /* from cell to cell, or 0 */
    const char *title;       /* set above the body */
    const char *caption;     /* wrapped below it; may be NULL */
    const char *description; /* for those who cannot see it; if NULL, the caption */
    bool bare;               /* as in lf_drawing */
} Sheet;

/* Writes the whole file. */
void sheet_write(Text *svg, const Sheet *sheet);

#endif
