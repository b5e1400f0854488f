#include "formats.h"

#include "comparison.h"
#include "summary.h"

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

void export_markdown(const struct run *run, FILE *out)
{
    if (run_is_comparison(run)) {
        comparison_print(run, out, TABLE_MARKDOWN);
        return;
    }
    summary_print_header(run, out, TABLE_MARKDOWN);
    print_failures(run, out);
    summary_print_figures(run, 0, run->count, out, TABLE_MARKDOWN);
    fputc('\n', out);
    summary_print_totals(run, out);
}
