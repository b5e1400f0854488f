#include "outputs.h"

#include "fails_file.h"
#include "files.h"
#include "junit.h"
#include "text.h"
#include "updating.h"

#include <stdlib.h>
#include <unistd.h>

struct named_file {
    const char *flag, *path;
};

static void refuse_same_file(struct named_file output, const char *flag, const char *path)
{
    if (output.path && path && paths_name_one_file(output.path, path))
        die("%s is named for both %s and %s; give %s another file", output.path, flag, output.flag,
            output.flag);
}

static void refuse_inputs(struct named_file output, const struct options *options)
{
    /* Updating the file of known faults in place is what --write-expectations is for. */
    for (size_t i = 0; output.path != options->write_expectations && i < options->expect.count; i++)
        refuse_same_file(output, "--expect", options->expect.items[i]);
    for (size_t i = 0; i < options->skips.count; i++)
        refuse_same_file(output, "--skips", options->skips.items[i]);
    for (size_t i = 0; i < options->flakes.count; i++)
        refuse_same_file(output, "--flakes", options->flakes.items[i]);
    refuse_same_file(output, "--rerun", options->rerun);
    refuse_same_file(output, options->driver.flag, options->driver.path);
    refuse_same_file(output, options->baseline.flag, options->baseline.path);
}

void outputs_check(const struct options *options)
{
    char *journal = options->json ? text_format("%s.journal", options->json) : NULL;
    const struct named_file outputs[] = {{"--json", options->json},
                                         {"the journal of --json", journal},
                                         {"--junit", options->junit},
                                         {"--write-expectations", options->write_expectations}};
    for (size_t i = 0; i < COUNT(outputs); i++) {
        refuse_inputs(outputs[i], options);
        for (size_t j = 0; j < i; j++)
            refuse_same_file(outputs[i], outputs[j].flag, outputs[j].path);
        if (outputs[i].path && outputs[i].path != journal)
            output_check(outputs[i].path);
    }
    free(journal);

    /* Its lines will be kept, so they must be readable. */
    if (options->write_expectations && output_is_file(options->write_expectations) &&
        access(options->write_expectations, F_OK) == 0) {
        struct fails_file earlier = fails_file_read(options->write_expectations);
        fails_file_require_form(&earlier, options->via);
        fails_file_free(&earlier);
    }
}

bool outputs_use_stdout(const struct options *options)
{
    return output_is_stdout(options->json) || output_is_stdout(options->junit) ||
           output_is_stdout(options->write_expectations);
}

bool outputs_write(const struct options *options, const struct run *run)
{
    output_outlive_failures();
    if (options->json)
        run_write(run, options->json);
    if (options->junit)
        junit_write(run, options->junit);
    if (options->write_expectations)
        expectations_write(run, options->write_expectations);
    return !output_has_failed();
}
