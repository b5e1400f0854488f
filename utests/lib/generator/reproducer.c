/* Shrinks scripts that fail, and saves them as .cl files that explain themselves. */
#include "script.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

static const char folder[] = "clafoutis-failures";

/* Words for a message: where the latest script that failed was saved. */
static const char *last_saved;

static const char *driver_name(void)
{
    return ocl_format("%s, driver %s", ocl_device_text(CL_DEVICE_NAME),
                      ocl_device_text(CL_DRIVER_VERSION));
}

/* A seed has at most one file with each ending for each driver. */
static const char *path_of(const struct ocl_script *script, const char *ending)
{
    uint16_t driver_tag = 0;
    for (const char *letter = driver_name(); *letter; letter++)
        driver_tag = driver_tag * 31 + (unsigned char)*letter;
    return ocl_format("%s/seed-%" PRIu64 "-%04x-%s", folder, script->seed, driver_tag, ending);
}

static const char *launch_text(const struct ocl_script *script, size_t groups)
{
    struct ocl_text text = {0};
    ocl_append(&text, "%zu", script->shape[0] * groups);
    for (cl_uint d = 1; d < ocl_script_dimensions(script); d++)
        ocl_append(&text, "x%zu", script->shape[d]);
    return text.chars;
}

static const char *file_text(const struct ocl_script *script, const char *findings)
{
    char *driver = ocl_format("%s", driver_name());
    for (char *star; (star = strchr(driver, '*'));)
        *star = '_'; /* or it could end the comment */
    if (!findings)
        findings = ocl_format("The driver crashed, hung or gave an error. To shrink this:\n"
                              "utest_run compiler_generated/shrink_crash --param first=%" PRIu64
                              " --repeat 20\n",
                              script->seed);
    return ocl_format("/*\nFrom seed %" PRIu64 " of compiler_generated, on %s.\n"
                      "Build without options; launch with global size %s and local size %s.\n"
                      "`results` starts as %zu zeros, and in[k] holds k for k below %d.\n"
                      "No two work-items race, and a barrier is met by all of a group or none.\n"
                      "%s*/\n%s",
                      script->seed, driver, launch_text(script, script->groups),
                      launch_text(script, 1), script->groups * ocl_script_group_size(script),
                      MAX_ITEMS, findings, ocl_script_source(script));
}

static FILE *open_in_folder(const char *path, const char *mode)
{
    FILE *file = NULL;
    /* Another worker may remove the empty folder between the two calls. */
    for (int tries = 0; !file && tries < 10; tries++)
        if (mkdir(folder, 0777) == 0 || errno == EEXIST)
            file = fopen(path, mode);
    return file;
}

/* Returns words for a message, followed by the file's text if it could not be written. No findings
 * mean that the driver stopped. */
static const char *save(const struct ocl_script *script, const char *ending, const char *findings)
{
    const char *path = path_of(script, ending), *text = file_text(script, findings);
    FILE *file = open_in_folder(path, "w");
    const bool written = file && fputs(text, file) >= 0;
    if (file && fclose(file) == 0 && written)
        return ocl_format("saved as %s", path);
    return ocl_format("not saved as %s (%s):\n%s", path, strerror(errno), text);
}

/* Also removes the folder, if that leaves it empty. */
static void remove_file(const struct ocl_script *script, const char *ending)
{
    unlink(path_of(script, ending));
    rmdir(folder);
}

/* The file is saved before the driver sees the script, so that a crash or a hang leaves it. */
static const char *build_and_run(const struct ocl_script *script)
{
    ocl_trying("a kernel that is %s", save(script, "stopped.cl", NULL));
    ocl_script_build(script);
    const char *findings = ocl_script_run(script);
    remove_file(script, "stopped.cl");
    ocl_trying("%s", "");
    return findings;
}

static bool gives_wrong_result(const struct ocl_script *script)
{
    const char *findings = build_and_run(script);
    if (findings)
        last_saved = save(script, "wrong.cl", findings);
    return findings != NULL;
}

static void fail_with_smallest(struct ocl_script *script, const char *findings, size_t builds)
{
    const int statements = script->count;
    last_saved = save(script, "wrong.cl", findings);
    const bool smallest = ocl_script_shrink(script, gives_wrong_result, builds);
    /* --dump makes its reproducer from this last run of the smallest script. */
    if (ocl_dumped_check()) {
        ocl_script_build(script);
        ocl_script_compare(script, true);
    }
    OCL_FAIL("seed %" PRIu64 " gives wrong results; shrunk from %d statements to %d%s, %s",
             script->seed, statements, script->count,
             smallest ? "" : " (--param shrinks=200 goes further)", last_saved);
}

void ocl_check_script(struct ocl_script *script, size_t builds)
{
    /* After a crash in the check the variant starts again, and must leave that crash's file. */
    const char *path = path_of(script, "stopped.cl");
    const bool was_saved = access(path, F_OK) == 0;
    /* A crash or a time-out has no message but what was printed before it. */
    fprintf(stderr, "if the driver stops, the kernel is %s\n",
            was_saved ? ocl_format("saved as %s", path) : save(script, "stopped.cl", NULL));
    ocl_script_build(script);
    if (!was_saved)
        remove_file(script, "stopped.cl");
    OCL_CHECK("results") {
        save(script, "stopped.cl", NULL);
        const char *findings = ocl_script_run(script);
        remove_file(script, "stopped.cl");
        if (findings)
            fail_with_smallest(script, findings, builds);
    }
}

/* A crash ends the worker, so shrinking one takes many runs. The journal has a letter for each
 * script so far, which a later run reads in place of running that script again. */
static FILE *journal;
enum { DRIVER_STOPPED = 's', DRIVER_RETURNED = 'r' };

static void close_journal(void *file)
{
    fclose(file);
}

static void write_outcome(long place, int outcome)
{
    OCL_ASSERT(fseek(journal, place, SEEK_SET) == 0 && fputc(outcome, journal) != EOF &&
               fflush(journal) == 0);
}

static bool stops_driver(const struct ocl_script *script)
{
    const long place = ftell(journal);
    const int outcome = fgetc(journal);
    if (outcome == EOF) {
        write_outcome(place, DRIVER_STOPPED);
        build_and_run(script);
        write_outcome(place, DRIVER_RETURNED);
    }
    if (outcome == DRIVER_STOPPED)
        last_saved = save(script, "shrunk.cl", NULL);
    return outcome == DRIVER_STOPPED;
}

void ocl_shrink_script_crash(struct ocl_script *script)
{
    const int statements = script->count;
    const char *path = path_of(script, "journal.txt");
    journal = open_in_folder(path, access(path, F_OK) == 0 ? "r+" : "w+");
    if (!journal)
        OCL_FAIL("cannot open %s: %s", path, strerror(errno));
    ocl_defer(close_journal, journal);
    if (stops_driver(script)) {
        ocl_script_shrink(script, stops_driver, SIZE_MAX);
        OCL_FAIL("seed %" PRIu64 " stopped the driver; shrunk from %d statements to %d, %s",
                 script->seed, statements, script->count, last_saved);
    }
    remove_file(script, "journal.txt");
}
