#include "commands.h"

#include "events.h"
#include "figures.h"
#include "markdown.h"
#include "text.h"

#include <stdlib.h>

enum { COLUMNS = 8 };

/* A row outlives its series, so that a setup's rows can be sorted. */
struct row {
    char *cells[COLUMNS];
    enum colour colour;
    bool stands;
    size_t age, number;
};

struct search {
    double threshold;
    enum table_style style;
    FILE *out;
    size_t gate; /* what got worse within this many commits is recent */
    struct row *rows;
    size_t row_count, series_count, change_count, recent_count, short_count, noisy_count;
};

static char *row_note(const struct series *series, const struct event *event)
{
    char *note = event_note(series, event);
    if (event_is_doubtful(series, event))
        text_replace(&note,
                     text_format("most likely at %s%s%s", point_run(series, event->likely)->commit,
                                 *note ? "; " : "", note));
    return note;
}

static const char *last_before(const struct series *series, const struct event *event)
{
    if (event->before)
        return point_run(series, event->before)->commit;
    return event->is_verdict ? "(baseline)" : "(start)";
}

static void add_row(struct search *search, const struct series *series, const struct event *event)
{
    const struct row row = {
        .cells = {text_copy(series->latest.name), text_copy(event_name(event->kind)),
                  text_copy(cell_change(event->change).text), text_copy(last_before(series, event)),
                  text_copy(point_run(series, event->after)->commit),
                  text_copy(cell_figure(event->value_before, event_unit(event)).text),
                  text_copy(cell_figure(event->value_after, event_unit(event)).text),
                  row_note(series, event)},
        .colour = event_colour(event),
        .stands = event->stands,
        .age = point_age(series, event->after),
        .number = search->change_count++,
    };
    /* Listing a failure as known is how a team accepts it. */
    const bool accepted =
        event->kind == EVENT_BROKE &&
        (series->latest.status == STATUS_EXPECTED_FAIL || series->latest.tolerated);
    search->recent_count += row.stands && !accepted && row.age < search->gate;
    APPEND(search->rows, search->row_count, row);
}

static void search_series(const struct series *series, void *context)
{
    struct search *search = context;
    const struct events events = events_find(series, search->threshold);
    for (size_t i = 0; i < events.count; i++)
        add_row(search, series, &events.list[i]);
    search->series_count++;
    search->short_count += events.too_few_runs;
    search->noisy_count += events.too_noisy;
    free(events.list);
}

/* What is still worse, then the rest; each newest first. */
static int by_urgency(const void *a, const void *b)
{
    const struct row *x = a, *y = b;
    if (x->stands != y->stands)
        return x->stands ? -1 : 1;
    if (x->age != y->age)
        return x->age < y->age ? -1 : 1;
    return x->number < y->number ? -1 : 1;
}

static void print_setup(const struct setup *setup, void *context)
{
    struct search *search = context;
    if (!search->row_count)
        return;
    if (search->style == TABLE_MARKDOWN) {
        fputs("### ", search->out);
        print_markdown(search->out, setup->title);
        fputc('\n', search->out);
    } else {
        print_coloured(search->out, COLOUR_BOLD, setup->title);
    }
    fputc('\n', search->out);

    qsort(search->rows, search->row_count, sizeof *search->rows, by_urgency);
    struct table *table = table_new("name|change|>time|last before|first after|>was|>became|note");
    for (struct row *row = search->rows; row < search->rows + search->row_count; row++) {
        for (size_t column = 0; column < COLUMNS; column++) {
            table_add(table, column == 1 ? row->colour : COLOUR_NONE, "%s", row->cells[column]);
            free(row->cells[column]);
        }
    }
    table_print(table, search->out, search->style);
    fputc('\n', search->out);
    free(search->rows);
    search->rows = NULL;
    search->row_count = 0;
}

static int changes(int argc, char **argv)
{
    const char *gate = NULL, *format = NULL;
    struct history_flags chosen = {0};
    const struct flag flags[] = {
        {"fail-within", "N", "Exit with 1 if a case got worse in the last N commits",
         .value = &gate},
        {"format", "FORMAT", "text (default) or markdown", .value = &format},
        {0},
    };
    parse_history_arguments(&changes_command, flags, &chosen, argc, argv);
    struct search search = {
        .threshold = flags_percent(chosen.threshold, "--threshold", DEFAULT_STEP_THRESHOLD),
        .style = parse_style(format),
        .gate = gate ? text_to_whole(gate, "--fail-within", 1, UINT32_MAX) : 0,
    };
    struct comment comment = {.body = stdout};
    if (search.style == TABLE_MARKDOWN)
        comment_begin(&comment);
    search.out = comment.body;
    history_visit(&chosen.selection,
                  &(struct history_visitor){NULL, search_series, print_setup, &search});
    if (search.style == TABLE_MARKDOWN)
        comment_end(&comment, stdout);
    free(chosen.names.items);

    printf("%zu change%s in %zu series", search.change_count, search.change_count == 1 ? "" : "s",
           search.series_count);
    if (gate)
        printf("; %zu for the worse in the last %zu commits", search.recent_count, search.gate);
    if (search.short_count)
        printf("; too few runs to rule out a step in %zu series", search.short_count);
    if (search.noisy_count)
        printf("; intervals too wide to show a small step in %zu series (give benchmark_run a "
               "longer --max-time)",
               search.noisy_count);
    putchar('\n');
    return search.recent_count ? EXIT_FOUND_FAULT : EXIT_ALL_WELL;
}

const struct command changes_command = {
    .name = "changes",
    .summary = "Name the commits at which cases got slower, faster, broke or were fixed",
    .usage = "--db FILE [OPTION...]",
    .description =
        "Lists each lasting step in a series, with its size and the commits on both\n"
        "sides; each commit at which a case began or ceased to fail or skip; and the\n"
        "verdicts of recorded comparisons. What is still worse comes first.\n\n"
        "Where commits were paired with one pinned reference driver, the steps are those\n"
        "of the ratio to it, which a drifting machine does not move.\n\n"
        "A step shows after 3 to 5 runs at the new level, or about 8 if it is close to\n"
        "the noise, so give --fail-within 10 or more. That ignores what has been undone.",
    .run = changes,
};
