#include "summary.h"

#include "lookup.h"
#include "ranking.h"
#include "shares.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void print_line(FILE *out, enum table_style style, char *line)
{
    char *printable = text_printable(line, strlen(line));
    if (style == TABLE_MARKDOWN) {
        fputs("- ", out);
        print_markdown(out, printable);
    } else {
        fputs(printable, out);
    }
    fputc('\n', out);
    free(printable);
    free(line);
}

static void print_side(const char *label, const struct driver_identity *driver,
                       const struct devices *devices, FILE *out, enum table_style style)
{
    for (size_t i = 0; i < devices->count; i++) {
        const struct device *device = &devices->items[i];
        char *line = text_format("%-9s %s %s on %s (%s %s), build %.8s", label, device->platform,
                                 device->driver_version, device->name, device->type, device->index,
                                 driver->fingerprint);
        if (*device->library || *driver->path)
            text_append(&line, ", from %s", *device->library ? device->library : driver->path);
        for (size_t j = 0; j < driver->settings.count; j++)
            text_append(&line, "%s%s", j ? " " : ", with ", driver->settings.items[j]);
        print_line(out, style, line);
    }
}

void summary_print_header(const struct run *run, FILE *out, enum table_style style)
{
    const struct driver_identity *tested = &run->about->driver;
    const struct baseline *baseline = &run->about->baseline;
    print_side("Driver:", tested, &run->about->devices, out, style);
    print_side("Baseline:", &baseline->driver, &baseline->devices, out, style);
    if (*run->about->via)
        print_line(out, style, text_format("%-9s %s", "Via:", run->about->via));
    if (*tested->fingerprint && text_equal(tested->fingerprint, baseline->driver.fingerprint) &&
        codec_equal(&named_texts_shape, &tested->environment, &baseline->driver.environment))
        print_line(out, style, text_copy("Note: both sides are the same driver and environment."));
    fputc('\n', out);
}

static void add_device(struct table *table, const struct run *run, const struct result *result)
{
    if (run->about->devices.count > 1)
        table_add(table, COLOUR_NONE, "%s %s", run_device(run, result->device)->type,
                  run_device(run, result->device)->index);
    else
        table_add(table, COLOUR_NONE, "%s", "");
}

static void add_percentage(struct table *table, int decimals, double share)
{
    if (isnan(share))
        table_add(table, COLOUR_NONE, "%s", "");
    else
        table_add(table, COLOUR_NONE, "%.*f%%", decimals, 100 * share);
}

static void add_figure(struct table *table, const struct run *run, const struct result *result,
                       double ratio)
{
    const bool is_time = unit_seconds(result->unit) > 0;
    if (result->phase)
        table_add(table, COLOUR_DIM, "  %s", result->phase);
    else
        table_add(table, COLOUR_NONE, "%s", result->name);
    add_device(table, run, result);
    table_add(table, COLOUR_NONE, "%s", cell_seconds(result->seconds).text);
    add_percentage(table, 1, result->spread);
    table_add(table, COLOUR_NONE, "%s",
              is_time ? "" : cell_value(result->value, result->unit).text);
    table_add(table, COLOUR_NONE, "%s", cell_value(result->bandwidth, "GB/s").text);
    if (ratio == 1)
        table_add(table, COLOUR_GREEN, "fastest");
    else
        table_add(table, COLOUR_NONE, "%s%s", cell_number(ratio).text, isnan(ratio) ? "" : "x");
    add_percentage(table, 0, result->ceiling_share);
    table_add(table, COLOUR_YELLOW, "%s", cell_change(result->drift).text);
}

/* What the figures count: each wording once, after the variants that use it unless all do. */
static void print_counts(const struct run *run, size_t first, size_t end, FILE *out,
                         enum table_style style)
{
    struct wording {
        const char *counts;
        struct words variants;
    } *wordings = allocate(end - first, sizeof *wordings);
    struct lookup places = {0};
    size_t count = 0;
    for (const struct result *result = run->results + first; result < run->results + end;
         result++) {
        if (!result_has_figure(result) || !result->counts || result->phase)
            continue;
        struct wording *wording = &wordings[lookup_add(&places, result->counts, count)];
        count += !wording->counts;
        wording->counts = result->counts;
        const char *slash = strchr(result->name, '/');
        words_add(&wording->variants, slash ? slash + 1 : result->name);
    }
    for (struct wording *wording = wordings; wording < wordings + count; wording++) {
        char *names = words_join(&wording->variants, ", ");
        print_line(out, style,
                   count == 1 ? text_format("Counts: %s", wording->counts)
                              : text_format("Counts (%s): %s", names, wording->counts));
        free(names);
        words_free(&wording->variants);
    }
    lookup_free(&places);
    free(wordings);
}

void summary_print_figures(const struct run *run, size_t first, size_t end, FILE *out,
                           enum table_style style)
{
    struct table *table = table_new("benchmark|device|>time (host clock)|>spread|>rate|>bandwidth|"
                                    ">to fastest|>of ceiling|>drift in time");
    double *ratios = ratios_to_fastest(run->results + first, end - first);
    size_t rows = 0;
    for (size_t i = first; i < end; i++)
        if (result_has_figure(&run->results[i])) {
            add_figure(table, run, &run->results[i], ratios[i - first]);
            rows++;
        }
    free(ratios);
    table_print(table, out, style);
    if (rows && style == TABLE_MARKDOWN)
        fputc('\n', out);
    print_counts(run, first, end, out, style);
}

static void add_comparison(struct table *table, const struct run *run, const struct result *result)
{
    static const enum colour colours[VERDICT_COUNT] = {COLOUR_DIM, COLOUR_RED, COLOUR_GREEN,
                                                       COLOUR_NONE, COLOUR_YELLOW};
    table_add(table, COLOUR_NONE, "%s", result->name);
    add_device(table, run, result);
    table_add(table, COLOUR_NONE, "%s", cell_figure(result->baseline_value, result->unit).text);
    table_add(table, COLOUR_NONE, "%s", cell_figure(result->value, result->unit).text);
    table_add(table, COLOUR_NONE, "%s", cell_change(result->change).text);
    table_add(table, COLOUR_NONE, "%s%s%s", cell_change(result->change_low).text,
              isnan(result->change_low) ? "" : " to ", cell_change(result->change_high).text);
    if (result->verdict == VERDICT_NONE && result->status != STATUS_PASS)
        table_add(table, result_fails_run(result) ? COLOUR_RED : COLOUR_DIM, "%s",
                  status_name(result->status));
    else
        table_add(table, colours[result->verdict], "%s",
                  result->verdict == VERDICT_NONE ? "none" : verdict_name(result->verdict));
    table_add(table, COLOUR_DIM, "%s", result->message ? result->message : "");
}

void summary_print_comparison(const struct run *run, FILE *out, enum table_style style)
{
    struct table *table =
        table_new("benchmark|device|>baseline|>now|>change in time|>interval|verdict|note");
    for (int failing = 1; failing >= 0; failing--)
        for (size_t i = 0; i < run->count; i++)
            if (result_fails_run(&run->results[i]) == failing)
                add_comparison(table, run, &run->results[i]);
    table_print(table, out, style);
}

void summary_print_totals(const struct run *run, FILE *out, enum table_style style)
{
    shares_print(run, out, style);
    static const char *const labels[STATUS_COUNT] = {
        "passed",  "failed",       "crashed",           "timed out",
        "skipped", "known faults", "unexpected passes", "flaky"};
    size_t statuses[STATUS_COUNT] = {0}, verdicts[VERDICT_COUNT] = {0}, failing = 0, regressed = 0;
    for (size_t i = 0; i < run->count; i++) {
        statuses[run->results[i].status]++;
        verdicts[run->results[i].verdict]++;
        failing += result_fails_run(&run->results[i]);
        regressed += run->results[i].regressed && !status_is_failure(run->results[i].status);
    }

    const bool ended_early = run->about->complete == ANSWER_NO;
    if (ended_early) {
        const char *why =
            *run->about->ended_early ? run->about->ended_early : "The run ended early.";
        if (style == TABLE_MARKDOWN)
            print_markdown(out, why);
        else
            fputs(why, out);
        fputc('\n', out);
    }
    char *line = text_copy(ended_early ? "Summary of an incomplete run:" : "Summary:");
    for (size_t i = 0; i < STATUS_COUNT; i++)
        if (statuses[i] || i <= STATUS_FAIL)
            text_append(&line, "%s %zu %s", i ? "," : "", statuses[i], labels[i]);
    if (regressed)
        text_append(&line, " (%zu regressed)", regressed);
    for (size_t i = VERDICT_SLOWER; verdicts[VERDICT_NONE] < run->count && i < VERDICT_COUNT; i++)
        text_append(&line, "%s %zu %s", i == VERDICT_SLOWER ? ";" : ",", verdicts[i],
                    verdict_name(i));
    if (!isnan(run->about->duration))
        text_append(&line, " in %s", cell_seconds(run->about->duration).text);
    const bool ran_nothing = statuses[STATUS_SKIP] == run->count;
    print_coloured(out,
                   failing                      ? COLOUR_RED
                   : ran_nothing || ended_early ? COLOUR_YELLOW
                                                : COLOUR_GREEN,
                   line);
    fputc('\n', out);
    free(line);
    if (ran_nothing && run->count)
        fputs("Every case was skipped: nothing was tested.\n", out);
}
