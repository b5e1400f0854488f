/* A run or a comparison for people to read, with what needs attention first. */
#include "formats.h"

#include "comparison.h"
#include "grouping.h"
#include "markdown.h"
#include "summary.h"

#include <stdlib.h>
#include <string.h>

static bool share_a_case(const struct result *a, const struct result *b)
{
    const size_t length = strcspn(a->name, "/.");
    return length == strcspn(b->name, "/.") && strncmp(a->name, b->name, length) == 0;
}

/* A table for each case, as the runner prints them. */
static void print_figures(const struct run *run, FILE *out, enum table_style style)
{
    for (size_t first = 0, end = 0; first < run->count; first = end) {
        bool has_figure = false;
        for (; end < run->count && share_a_case(&run->results[first], &run->results[end]); end++)
            has_figure = has_figure || result_has_figure(&run->results[end]);
        if (has_figure) {
            summary_print_figures(run, first, end, out, style);
            fputc('\n', out);
        }
    }
}

/* The figures, and the changes of status that are neither new failures nor fixes. */
static void print_changes(const struct run *run, FILE *out, enum table_style style)
{
    struct run shown = {.about = run->about}; /* borrows its results */
    for (size_t i = 0; i < run->count; i++) {
        const struct result *result = &run->results[i];
        const enum standing standing = result_standing(result);
        if (result_has_figure(result) || (result->details.baseline_status &&
                                          standing != STANDING_NEW && standing != STANDING_FIXED))
            run_add(&shown, *result);
    }
    summary_print_comparison(&shown, out, style);
    if (shown.count)
        fputc('\n', out);
    free(shown.results);
}

static void print_body(const struct run *run, struct group_limits limits, FILE *out,
                       enum table_style style)
{
    summary_print_header(run, out, style);
    /* The totals say so too, but the end of a long comment is seldom read. */
    if (run->about->complete == ANSWER_NO && style == TABLE_MARKDOWN)
        fputs("**The run ended early, so some of its results are missing.**\n\n", out);
    grouping_print_areas(run, out, style);
    grouping_print_causes(run, STANDING_NEW, limits, out, style);
    if (run_is_comparison(run))
        print_changes(run, out, style);
    else
        print_figures(run, out, style);
    grouping_print_causes(run, STANDING_FIXED, limits, out, style);
    /* A comparison is about what changed. */
    if (!run_is_comparison(run)) {
        grouping_print_causes(run, STANDING_KNOWN, limits, out, style);
        grouping_print_causes(run, STANDING_SKIPPED, limits, out, style);
    }
}

/* The totals count failures, of which a comparison minds only the new ones. */
static void print_totals(const struct run *run, FILE *out, enum table_style style)
{
    size_t counts[STANDING_COUNT] = {0};
    for (size_t i = 0; i < run->count; i++)
        counts[result_standing(&run->results[i])]++;
    if (run->about->paired == ANSWER_NO)
        fprintf(
            out,
            "Against the baseline: %zu newly broken, %zu fixed, %zu known or failing before\n%s",
            counts[STANDING_NEW], counts[STANDING_FIXED], counts[STANDING_KNOWN],
            style == TABLE_MARKDOWN ? "\n" : "");
    summary_print_totals(run, out, style);
}

void export_text(const struct run *run, FILE *out)
{
    print_body(run, (struct group_limits){SIZE_MAX, SIZE_MAX}, out, TABLE_TEXT);
    print_totals(run, out, TABLE_TEXT);
}

void export_markdown(const struct run *run, FILE *out)
{
    struct comment comment;
    comment_begin(&comment);
    print_body(run, (struct group_limits){.groups = 40, .names = 6}, comment.body, TABLE_MARKDOWN);
    comment_end(&comment, out);
    print_totals(run, out, TABLE_MARKDOWN);
}
