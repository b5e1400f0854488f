#include "stale_outputs.h"

#include "files.h"
#include "options.h"
#include "text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct guarded_output {
    const char *path;
    const char *sign; /* stands near the start of a file that a runner wrote */
    char *stamp;      /* at the start of this run */
};

static bool was_written_by_runner(const struct guarded_output *output)
{
    char start[128] = "";
    FILE *file = fopen(output->path, "re");
    if (!file)
        return false;
    const bool has_text = fread(start, 1, sizeof start - 1, file) != 0;
    fclose(file);
    return has_text && strstr(start, output->sign);
}

static void move_aside(int status, void *guarded)
{
    const struct guarded_output *output = guarded;
    if (status != EXIT_COULD_NOT_RUN)
        return;
    char *stamp = file_stamp(output->path), *aside = text_format("%s.stale", output->path);
    if (text_equal(stamp, output->stamp) && was_written_by_runner(output)) {
        if (rename(output->path, aside) == 0)
            warning("%s was from an earlier run, and is now %s", output->path, aside);
        else
            warning("%s is from an earlier run, but cannot be renamed: %s", output->path,
                    strerror(errno));
    }
    free(aside);
    free(stamp);
}

void stale_outputs_guard(int argc, char **argv)
{
    static struct guarded_output outputs[] = {{.sign = "{\"schema\": "}, {.sign = "<testsuites"}};
    struct options options = options_peek(argc, argv);
    outputs[0].path = options.json;
    outputs[1].path = options.junit;
    for (size_t i = 0; options.action == ACTION_RUN && i < COUNT(outputs); i++)
        if (outputs[i].path && output_is_file(outputs[i].path) &&
            !(options.rerun && paths_name_one_file(outputs[i].path, options.rerun))) {
            outputs[i].stamp = file_stamp(outputs[i].path);
            on_exit(move_aside, &outputs[i]);
        }
    options_free_peeked(&options);
}
