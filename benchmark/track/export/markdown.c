#include "formats.h"

#include "comparison.h"
#include "summary.h"

#include <string.h>

/* A comment on a pull request holds 65,536 characters. */
enum { MAX_FAILURES = 100 };

static void print_failures(const struct run *run, FILE *out)
{
    struct table *table = table_new("name|status|message");
    size_t count = 0;
    for (size_t i = 0; i < run->count; i++) {
        const struct result *result = &run->results[i];
        if (!result_fails_run(result) || count++ >= MAX_FAILURES)
            continue;
        table_add(table, COLOUR_NONE, "%s", result->name);
        table_add(table, COLOUR_RED, "%s", status_name(result->status));
        table_add(table, COLOUR_NONE, "%.200s", result->message ? result->message : "");
    }
    table_print(table, out, TABLE_MARKDOWN);
    if (count > MAX_FAILURES)
        fprintf(out, "\nAnd %zu more.\n", count - MAX_FAILURES);
    if (count)
        fputc('\n', out);
}

static bool share_a_case(const struct result *a, const struct result *b)
{
    const size_t length = strcspn(a->name, "/.");
    return length == strcspn(b->name, "/.") && strncmp(a->name, b->name, length) == 0;
}

/* A table for each case, as the runner prints them. */
static void print_figures(const struct run *run, FILE *out)
{
    for (size_t first = 0, end = 0; first < run->count; first = end) {
        bool has_figure = false;
        for (; end < run->count && share_a_case(&run->results[first], &run->results[end]); end++)
            has_figure = has_figure || result_has_figure(&run->results[end]);
        if (has_figure) {
            summary_print_figures(run, first, end, out, TABLE_MARKDOWN);
            fputc('\n', out);
        }
    }
}

void export_markdown(const struct run *run, FILE *out)
{
    if (run_is_comparison(run)) {
        comparison_print(run, out, TABLE_MARKDOWN);
        return;
    }
    summary_print_header(run, out, TABLE_MARKDOWN);
    print_failures(run, out);
    print_figures(run, out);
    summary_print_totals(run, out);
}
