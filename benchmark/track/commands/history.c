#include "commands.h"

#include "events.h"
#include "figures.h"
#include "reference.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TREND_RUNS = 30, BAR_WIDTH = 24 };

struct listing {
    size_t runs; /* how many of the latest to show */
    double threshold;
    bool detailed;
    struct table *overview;
    size_t steady_tests;
};

static const struct point *first_shown(const struct series *series, const struct listing *listing)
{
    return series->points + (series->count > listing->runs ? series->count - listing->runs : 0);
}

/* What the marks and bars stand for; NaN if the point has none. */
static double height(const struct series *series, const struct point *point)
{
    if (series->follows_ratio)
        return point_ratio(series, point);
    return point_has_figure(point) ? point->value : NAN;
}

static double largest_height(const struct series *series, const struct point *first)
{
    const struct point *end = series->points + series->count;
    double largest = 0;
    for (const struct point *point = first; point < end; point++)
        largest = fmax(largest, height(series, point));
    return largest;
}

/* A mark for each run, as tall as its figure. The scale starts at zero, so noise looks small. */
static char *sparkline(const struct series *series, const struct point *first)
{
    static const char *const bars[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    const double largest = largest_height(series, first);
    const struct point *end = series->points + series->count;
    const size_t tallest = COUNT(bars) - 1;
    char *line = text_copy("");
    for (const struct point *point = first; point < end; point++) {
        const char *mark = status_is_faulty(point->status) ? "x" : ".";
        if (!isnan(height(series, point)))
            mark = bars[lround(height(series, point) / largest * (double)tallest)];
        text_append(&line, "%s", point->status == STATUS_SKIP ? "-" : mark);
    }
    return line;
}

static void add_status(struct table *table, enum status status)
{
    table_add(table, status_is_failure(status) ? COLOUR_RED : COLOUR_NONE, "%s",
              status == STATUS_PASS ? "" : status_name(status));
}

static void add_overview_row(struct listing *listing, const struct series *series,
                             struct events events)
{
    const struct point *last = &series->points[series->count - 1];
    if (!events.count && !point_has_figure(last)) {
        listing->steady_tests++;
        return;
    }
    struct table *table = listing->overview;
    const double ratio = point_ratio(series, last);
    char *line = sparkline(series, first_shown(series, listing));
    table_add(table, COLOUR_NONE, "%s", series->latest.name);
    table_add(table, COLOUR_NONE, "%zu", series->count);
    table_add(
        table, COLOUR_NONE, "%s",
        (isnan(ratio) ? cell_figure(last->value, last->unit) : cell_value(ratio, RATIO_UNIT)).text);
    add_status(table, last->status);
    table_add(table, COLOUR_NONE, "%s", line);
    free(line);
    if (!events.count) {
        table_add(table, COLOUR_NONE, "%s", "");
        return;
    }
    const struct event *event = &events.list[events.count - 1];
    table_add(table, event_colour(event), "%s %s %s", event_describe(event).text,
              event_is_doubtful(series, event) ? "near" : "at",
              point_run(series, event->likely)->commit);
}

static void add_events_at(struct table *table, struct events events, const struct point *point)
{
    char *text = text_copy("");
    enum colour colour = COLOUR_DIM;
    for (size_t i = 0; i < events.count; i++) {
        if (events.list[i].likely == point) {
            text_append(&text, "%s%s", *text ? "; " : "", event_describe(&events.list[i]).text);
            colour = event_colour(&events.list[i]);
        }
    }
    if (!*text && point->verdict != VERDICT_NONE)
        text_append(&text, "%s %s", verdict_name(point->verdict), cell_change(point->change).text);
    if (point->message)
        text_append(&text, "%s%s", *text ? ": " : "", point->message);
    table_add(table, colour, "%s", text);
    free(text);
}

static void print_runs(const struct listing *listing, const struct series *series,
                       struct events events)
{
    static const char full_bar[] = "████████████████████████";
    const struct point *first = first_shown(series, listing), *end = series->points + series->count;
    putchar('\n');
    print_coloured(stdout, COLOUR_BOLD, series->latest.name);
    if (first > series->points)
        printf(" (the last %zu of %zu runs)", listing->runs, series->count);
    puts(series->follows_ratio ? "; the bars show its time against the pinned reference" : "");

    const double largest = largest_height(series, first);
    struct table *table = table_new("commit|driver|>figure||status|note");
    for (const struct point *point = first; point < end; point++) {
        const long blocks =
            isnan(height(series, point)) ? 0 : lround(height(series, point) / largest * BAR_WIDTH);
        table_add(table, COLOUR_NONE, "%s", point_run(series, point)->commit);
        table_add(table, COLOUR_NONE, "%s", point_run(series, point)->driver_version);
        table_add(table, COLOUR_NONE, "%s", cell_figure(point->value, point->unit).text);
        table_add(table, COLOUR_DIM, "%.*s", (int)(blocks * strlen("█")), full_bar);
        if (largest > 0)
            add_status(table, point->status);
        else
            table_add(table, COLOUR_NONE, "%s", status_name(point->status));
        add_events_at(table, events, point);
    }
    table_print(table, stdout, TABLE_TEXT);
}

static void begin_setup(const struct setup *setup, void *context)
{
    struct listing *listing = context;
    if (listing->overview)
        putchar('\n');
    print_coloured(stdout, COLOUR_BOLD, setup->title);
    putchar('\n');
    listing->overview = table_new("name|>runs|>latest|status|trend|last change");
    listing->steady_tests = 0;
}

static void show_series(const struct series *series, void *context)
{
    struct listing *listing = context;
    const struct events events = events_find(series, listing->threshold);
    if (listing->detailed)
        print_runs(listing, series, events);
    else
        add_overview_row(listing, series, events);
    free(events.list);
}

static void end_setup(const struct setup *setup, void *context)
{
    struct listing *listing = context;
    table_print(listing->overview, stdout, TABLE_TEXT);
    if (listing->steady_tests)
        printf("Unchanged over %zu runs, and without a figure: %zu (-c NAME shows one)\n",
               setup->run_count, listing->steady_tests);
}

static int history(int argc, char **argv)
{
    const char *last = NULL;
    struct history_flags chosen = {0};
    const struct flag flags[] = {
        {"last", "N", "The latest N runs only (default 30; with -c, all)", .value = &last},
        {0},
    };
    parse_history_arguments(&history_command, flags, &chosen, argc, argv);
    struct listing listing = {
        .runs = chosen.names.count ? SIZE_MAX : TREND_RUNS,
        .threshold = flags_percent(chosen.threshold, "--threshold", DEFAULT_STEP_THRESHOLD),
        .detailed = chosen.names.count > 0,
    };
    if (last)
        listing.runs = text_to_whole(last, "--last", 1, UINT32_MAX);
    history_visit(&chosen.selection,
                  &(struct history_visitor){begin_setup, show_series, end_setup, &listing});
    free(chosen.names.items);
    return EXIT_ALL_WELL;
}

const struct command history_command = {
    .name = "history",
    .summary = "Show the recorded series",
    .usage = "--db FILE [-c NAME] [OPTION...]",
    .description =
        "Without -c, gives a line for each series: its latest figure, its trend and its\n"
        "last change. In a trend, x is a failure, . a pass with no figure and - a skip.\n"
        "With -c, gives a line for each run. Where commits were paired with a pinned\n"
        "reference, trends and bars show the time against it.",
    .run = history,
};
