#include "reproducer.h"

#include "source.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

static const char folder[] = "clafoutis-failures";

static const char *driver_name(void)
{
    return ocl_format("%s, driver %s", ocl_device_text(CL_DEVICE_NAME),
                      ocl_device_text(CL_DRIVER_VERSION));
}

static const char *path_of(const struct script *script, enum reproducer_kind kind)
{
    static const char *const endings[] = {"wrong.cl", "stopped.cl", "shrunk.cl", "journal.txt"};
    uint16_t driver_tag = 0;
    for (const char *letter = driver_name(); *letter; letter++)
        driver_tag = driver_tag * 31 + (unsigned char)*letter;
    return ocl_format("%s/seed-%" PRIu64 "-%04x-%s", folder, script->seed, driver_tag,
                      endings[kind]);
}

/* The driver's words must not end the comment that they stand in. */
static const char *as_comment(const char *words)
{
    char *safe = ocl_format("%s", words);
    for (char *star = strchr(safe, '*'); star; star = strchr(star, '*'))
        *star = '_';
    return safe;
}

static const char *launch_text(const struct script *script, size_t groups)
{
    struct ocl_text text = {0};
    ocl_append(&text, "%zu", script->shape[0] * groups);
    for (cl_uint d = 1; d < script_dimensions(script); d++)
        ocl_append(&text, "x%zu", script->shape[d]);
    return text.chars;
}

static const char *file_text(const struct script *script, const char *findings)
{
    return ocl_format("/* From seed %" PRIu64 " of compiler_generated, on %s.\n"
                      " * Build without options; launch with global size %s and local size %s.\n"
                      " * `results` starts as %zu zeros, and in[k] holds k for k below %d.\n"
                      " * No two work-items race, and a barrier is met by all of a group or none.\n"
                      "%s */\n%s",
                      script->seed, as_comment(driver_name()), launch_text(script, script->groups),
                      launch_text(script, 1), script->groups * script_group_size(script), MAX_ITEMS,
                      findings, script_source(script));
}

static FILE *create(const char *path, const char *mode)
{
    FILE *file = NULL;
    /* Another worker may remove the empty folder between the two calls. */
    for (int tries = 0; !file && tries < 10; tries++) {
        if (mkdir(folder, 0777) != 0 && errno != EEXIST)
            return NULL;
        file = fopen(path, mode);
    }
    return file;
}

const char *reproducer_save(const struct script *script, enum reproducer_kind kind,
                            const char *findings)
{
    if (!findings)
        findings =
            ocl_format(" * The driver crashed, hung or gave an error. To shrink this:\n"
                       " *   utest_run compiler_generated/shrink_crash --param first=%" PRIu64
                       " --repeat 20\n",
                       script->seed);
    const char *path = path_of(script, kind), *text = file_text(script, findings);
    FILE *file = create(path, "w");
    if (file) {
        const bool written = fputs(text, file) >= 0;
        if (fclose(file) == 0 && written)
            return ocl_format("saved as %s", path);
    }
    return ocl_format("not saved as %s (%s):\n%s", path, strerror(errno), text);
}

void reproducer_remove(const struct script *script, enum reproducer_kind kind)
{
    unlink(path_of(script, kind));
    rmdir(folder);
}

static void close_file(void *file)
{
    fclose(file);
}

FILE *reproducer_journal(const struct script *script)
{
    const char *path = path_of(script, JOURNAL);
    FILE *journal = create(path, access(path, F_OK) == 0 ? "r+" : "w+");
    if (!journal)
        OCL_FAIL("cannot open %s: %s", path, strerror(errno));
    ocl_defer(close_file, journal);
    return journal;
}
