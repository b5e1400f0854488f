#include "rerun.h"

#include "forms.h"
#include "lookup.h"
#include "run.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

struct words rerun_names(const char *path, const char *runner, uint64_t *seed, const char **via)
{
    struct run run = run_read(path);
    if (*run.about->runner && !text_equal(run.about->runner, runner))
        die("--rerun: %s was written by %s", path, run.about->runner);
    struct words names = {0};
    struct lookup seen = {0};
    for (const struct result *result = run.results; result < run.results + run.count; result++) {
        /* A phase is run with its variant. */
        char *name = text_format("%.*s", (int)strcspn(result->name, "."), result->name);
        if (result_fails_run(result) && lookup_add(&seen, name, names.count) == names.count)
            words_add(&names, name);
        free(name);
    }
    lookup_free(&seen);
    if (!names.count && run.about->complete == ANSWER_NO)
        die("--rerun: nothing failed in %s, but that run ended early; --resume goes on with it",
            path);
    if (!names.count) {
        printf("Nothing failed in %s.\n", path);
        exit(EXIT_ALL_WELL);
    }
    if (run.about->seed >= 0)
        *seed = (uint64_t)run.about->seed;
    if (!*via && *run.about->via)
        *via = form_name(form_named(run.about->via));
    run_free(&run);
    return names;
}
