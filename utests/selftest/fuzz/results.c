/* A results file that is accepted can be printed, and each result can be stored and read again. */
#include "fuzz.h"
#include "junit.h"
#include "summary.h"

void parse(const char *path)
{
    struct run run = run_read(path);
    input_was_accepted();

    summary_print_header(&run, stdout, TABLE_MARKDOWN);
    summary_print_figures(&run, 0, run.count, stdout, TABLE_TEXT);
    summary_print_comparison(&run, stdout, TABLE_MARKDOWN);
    summary_print_totals(&run, stdout, TABLE_MARKDOWN);
    junit_write(&run, "-");
    run_write(&run, "-");
    for (size_t i = 0; i < run.count; i++) {
        json_t *stored = result_to_json(&run.results[i]);
        struct result again;
        require(!result_from_json(stored, &again) && again.status == run.results[i].status);
        result_free(&again);
        json_decref(stored);
    }
    run_free(&run);
}
