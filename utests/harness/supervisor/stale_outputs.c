#include "stale_outputs.h"

#include "files.h"
#include "junit.h"
#include "options.h"
#include "text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define UNFINISHED "The run is still going, or was killed."

struct guarded_output {
    const char *path;
    const char *sign; /* stands near the start of a file that a runner wrote */
    void (*write)(const struct run *run, const char *path);
    char *stamp; /* at the start of this run */
    bool has_placeholder;
};

static struct guarded_output outputs[] = {{.sign = "{\"schema\": ", .write = run_write},
                                          {.sign = "<testsuites", .write = junit_write}};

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

/* A second killed run must not put the first one's placeholder in the place of real results. */
static void keep_earlier_results(const char *path)
{
    enum { LARGEST_PLACEHOLDER = 1 << 20 };
    char *text = file_read(path, LARGEST_PLACEHOLDER, NULL), *aside = text_format("%s.stale", path);
    if (!text || !strstr(text, UNFINISHED)) {
        unlink(aside);
        /* A link, since `path` may be a symbolic link, which is to stay one. */
        if (linkat(AT_FDCWD, path, AT_FDCWD, aside, AT_SYMLINK_FOLLOW) != 0)
            rename(path, aside);
    }
    free(aside);
    free(text);
}

void stale_outputs_replace(const struct about *about)
{
    struct run placeholder = {.about = about_copy(about)};
    placeholder.about->complete = ANSWER_NO;
    text_replace(&placeholder.about->ended_early, text_copy(UNFINISHED));
    for (struct guarded_output *output = outputs; output < outputs + COUNT(outputs); output++) {
        output->has_placeholder = output->stamp && was_written_by_runner(output);
        if (output->has_placeholder) {
            keep_earlier_results(output->path);
            output->write(&placeholder, output->path);
        }
    }
    run_free(&placeholder);
}

void stale_outputs_remove(void)
{
    for (size_t i = 0; i < COUNT(outputs); i++)
        if (outputs[i].has_placeholder) {
            char *aside = text_format("%s.stale", outputs[i].path);
            unlink(aside);
            free(aside);
        }
}
