#include "draw/chart.h"

#include "view/layout.h"
#include "view/phrases.h"
#include "view/sweep.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BARS = 720, MOST_FIGURES = 60, MOST_DIGITS = 26, PLOT_HEIGHT = 280, TICK_SIZE = 12 };
static const double FIGURE_SIZE = 10, LOG_FROM = 1e5;

typedef struct Chart {
    Text *svg;
    const uint64_t *depths; /* or else the sweep's */
    const SweepTable *sweep;
    unsigned column;
    size_t count;
    const char *across, *up; /* what the axes measure */

    bool is_log, has_figures, figures_stand;
    double top, tick; /* on the scale: powers of ten if it is logarithmic */
    double left, base, width;
} Chart;

/* In decimal, or NULL where there is none. */
static const char *digits_at(const Chart *chart, size_t index) {
    if (!chart->sweep)
        return arena_format(chart->svg->arena, "%" PRIu64, chart->depths[index]);
    const char *figure = sweep_figure(&chart->sweep->rows[index], chart->column);
    return figure && figure[strspn(figure, "0123456789")] == '\0' ? figure : NULL;
}

/* On the scale, on which a count of 1 must still have a bar. */
static double size_at(const Chart *chart, size_t index) {
    if (!chart->sweep) {
        double count = (double)chart->depths[index];
        return chart->is_log && count > 0 ? log10(count) + chart->tick / 4 : count;
    }
    const char *digits = digits_at(chart, index);
    if (!digits || *digits == '0')
        return 0;
    double leading = 0;
    size_t used = 0;
    for (; digits[used] && used < MOST_DIGITS; used++)
        leading = 10 * leading + (digits[used] - '0');
    return chart->is_log ? log10(leading) + (double)strlen(digits + used) + chart->tick / 4
                         : leading;
}

static const char *figure_at(const Chart *chart, size_t index) {
    const char *digits = digits_at(chart, index);
    return digits ? grouped_digits(chart->svg->arena, digits) : "\u2013";
}

static double greatest(const Chart *chart, size_t first, size_t end) {
    double most = 0;
    for (size_t i = first; i < end; i++)
        most = fmax(most, size_at(chart, i));
    return most;
}

/* The least of 1, 2, 5, 10, 20 and so on that is no less. */
static double round_step(double least) {
    double power = pow(10, floor(log10(fmax(least, 1))));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

static void lay_out(Chart *chart) {
    chart->is_log = greatest(chart, 0, chart->count) >= LOG_FROM;
    chart->tick = round_step(greatest(chart, 0, chart->count) / (chart->is_log ? 10 : 6));
    chart->top = fmax(greatest(chart, 0, chart->count), 1);
    chart->width = fmin(fmax(26.0 * (double)chart->count, 380), MOST_BARS);
    double widest = 0;
    for (size_t i = 0; chart->count <= MOST_FIGURES && i < chart->count; i++)
        widest = fmax(widest, svg_text_width(figure_at(chart, i), FIGURE_SIZE));
    chart->has_figures = widest > 0 && widest <= MOST_DIGITS * FIGURE_SIZE;
    chart->figures_stand = widest > chart->width / (double)chart->count - 2;
    chart->left = 72;
    chart->base = PLOT_HEIGHT + 20 + (chart->has_figures && chart->figures_stand ? widest - 10 : 0);
}

static double height_of(const Chart *chart, double size) {
    return chart->base - PLOT_HEIGHT * size / chart->top;
}

static double middle_of(const Chart *chart, size_t index) {
    return chart->left + chart->width * ((double)index + 0.5) / (double)chart->count;
}

static void draw_upwards(Text *svg, Xy at, double size, SvgAnchor anchor, const char *words) {
    svg_add(svg, "<g transform=\"translate(%g %g) rotate(-90)\">", at.x, at.y);
    svg_label(svg, (Xy){0, 0}, size, anchor, words);
    text_add(svg, "</g>\n");
}

static void draw_scale(const Chart *chart) {
    Text *svg = chart->svg;
    double offset = chart->is_log ? chart->tick / 4 : 0;
    for (uint64_t mark = 0; (double)mark + offset <= chart->top; mark += (uint64_t)chart->tick) {
        Xy at = {chart->left - 7, height_of(chart, (double)mark + offset)};
        svg_add(svg,
                "<path class=\"lf-edge\" d=\"M%g %gh%g\" stroke=\"" SVG_EDGE
                "\" stroke-opacity=\"0.3\"/>\n",
                chart->left - 3, at.y, chart->width + 3);
        if (!chart->is_log || mark < 2) {
            svg_label(svg, at, TICK_SIZE, SVG_END,
                      grouped_number(svg->arena, chart->is_log ? 1 + 9 * mark : mark));
            continue;
        }
        const char *power = grouped_number(svg->arena, mark);
        at.x -= svg_text_width(power, 8);
        svg_label(svg, at, TICK_SIZE, SVG_END, "10");
        svg_label(svg, (Xy){at.x, at.y - 4}, 9, SVG_START, power);
    }
    const char *name =
        arena_format(svg->arena, "%s%s", chart->up, chart->is_log ? " (logarithmic scale)" : "");
    draw_upwards(svg, (Xy){9, chart->base - PLOT_HEIGHT / 2.0}, 13, SVG_MIDDLE, name ? name : "");
}

static void draw_bars(const Chart *chart) {
    size_t group = (chart->count + MOST_BARS - 1) / MOST_BARS;
    double room = chart->width * (double)group / (double)chart->count;
    double breadth = room < 4 ? room : fmin(0.8 * room, 44);
    text_add(chart->svg, "<path class=\"lf-bar\" fill=\"#2f7fb5\" d=\"");
    for (size_t i = 0; i < chart->count; i += group) {
        double size = greatest(chart, i, MIN(i + group, chart->count));
        if (size > 0)
            svg_add(chart->svg, "M%g %gV%gh%gV%gz", middle_of(chart, i) - breadth / 2, chart->base,
                    fmin(height_of(chart, size), chart->base - 1), breadth, chart->base);
    }
    text_add(chart->svg, "\"/>\n");
    for (size_t i = 0; chart->has_figures && i < chart->count; i++) {
        Xy at = {middle_of(chart, i), height_of(chart, size_at(chart, i)) - 5};
        if (chart->figures_stand)
            draw_upwards(chart->svg, at, FIGURE_SIZE, SVG_START, figure_at(chart, i));
        else
            svg_label(chart->svg, (Xy){at.x, at.y - 4}, FIGURE_SIZE, SVG_MIDDLE,
                      figure_at(chart, i));
    }
}

static void draw_axes(const Chart *chart) {
    Text *svg = chart->svg;
    svg_add(svg,
            "<path class=\"lf-edge\" d=\"M%g %gv%dh%g\" fill=\"none\" stroke=\"" SVG_LABEL "\"/>\n",
            chart->left, chart->base - PLOT_HEIGHT, PLOT_HEIGHT, chart->width);
    double label_room = 8 * (floor(log10((double)chart->count)) + 2);
    size_t step = (size_t)round_step((double)chart->count * label_room / chart->width);
    for (size_t i = 0; i < chart->count; i += step) {
        int64_t value = !chart->sweep ? (int64_t)i : chart->sweep->rows[i].values[0];
        const char *label = arena_format(svg->arena, "%" PRId64, value);
        svg_add(svg, "<path class=\"lf-edge\" d=\"M%g %gv4\" stroke=\"" SVG_LABEL "\"/>",
                middle_of(chart, i), chart->base);
        svg_label(svg, (Xy){middle_of(chart, i), chart->base + 14}, TICK_SIZE, SVG_MIDDLE,
                  label ? label : "");
    }
    svg_label(svg, (Xy){chart->left + chart->width / 2, chart->base + 35}, 13, SVG_MIDDLE,
              chart->across ? chart->across : "");
}

static void take_depths(Chart *chart, Text *caption, const Report *report) {
    const lf_summary *summary = &report->summary;
    const char *unit = length_unit(report->puzzle);
    bool is_perft = report->kind == REPORT_PERFT;
    bool is_hardest = report->kind == REPORT_DESIGN;
    chart->depths = summary->depths;
    chart->count = summary->depth_count;
    chart->up = is_perft ? "games" : is_hardest ? "starts" : "positions";
    chart->across = is_perft ? unit
                             : arena_format(caption->arena, "%s from the %s", unit,
                                            is_hardest ? "goal" : "start");
    text_add(caption, summary->status == LF_UNKNOWN && !is_perft ? "So far, " : "");
    add_quantity(caption, is_perft ? chart->depths[chart->count - 1] : summary->positions,
                 chart->up);
    text_add(caption, summary->symmetries > 1 ? " up to symmetry" : "");
    text_add(caption, is_perft ? " of " : ", all within ");
    add_quantity(caption, chart->count - 1, unit);
    text_add(caption, is_perft ? ". " : is_hardest ? " of the goal. " : " of the start. ");
    if (summary->reason)
        text_format(caption, "%s ", summary->reason);
}

static void take_sweep(Chart *chart, Sheet *sheet, Text *caption, const SweepTable *sweep) {
    while (chart->column + 1 < SWEEP_COLUMNS && !sweep_has(sweep, chart->column))
        chart->column++;
    chart->sweep = sweep;
    chart->count = sweep->row_count;
    chart->across = sweep->names[0];
    chart->up = chart->column == SWEEP_LENGTH && sweep->unit ? sweep->unit
                                                             : sweep_column_name(chart->column);
    sheet->title = sweep->title;
    text_format(caption, "The %s for each value of %s%s. ", sweep_column_name(chart->column),
                sweep->names[0],
                sweep->up_to_symmetry && chart->column != SWEEP_LENGTH ? ", up to symmetry" : "");
}

bool chart_suits(const Report *report) {
    return report->sweep || report->kind == REPORT_CENSUS || report->kind == REPORT_PERFT ||
           (report->kind == REPORT_DESIGN && report->design.question == DESIGN_HARDEST);
}

const char *chart_draw(Sheet *sheet, const Report *report) {
    if ((report->sweep ? report->sweep->row_count : report->summary.depth_count) == 0)
        return "there are no figures to chart";
    if (report->sweep && report->sweep->names[1])
        return "only a sweep over one parameter has a chart";
    Chart chart = {.svg = &sheet->body};
    Text caption = {.arena = sheet->body.arena};
    if (report->sweep)
        take_sweep(&chart, sheet, &caption, report->sweep);
    else
        take_depths(&chart, &caption, report);
    if (report->summary.limit != LF_LIMIT_NONE)
        text_format(&caption, "%s. ", limit_phrase(report->summary.limit));
    if (chart.count > MOST_BARS)
        text_add(&caption, "Each bar is the tallest of several.");
    lay_out(&chart);
    draw_scale(&chart);
    draw_bars(&chart);
    draw_axes(&chart);
    sheet->width = chart.left + chart.width + 16;
    sheet->height = chart.base + 46;
    sheet->caption = text_string(&caption);
    return NULL;
}
