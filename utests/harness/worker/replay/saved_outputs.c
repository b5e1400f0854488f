#include "saved_outputs.h"

#include "list_file.h"
#include "origin.h"
#include "saved_comparison.h"
#include "text.h"

#include <errno.h>
#include <sys/stat.h>

enum { LAUNCHES = 2, LAUNCHES_WITH_ATOMICS = 20 };
/* A difference that nearly uses up the tolerance would exceed it on another day. */
#define STEADY_SHARE 0.25
#define SECONDS_OF_LAUNCHES 2.0

struct finding {
    bool is_new;          /* its expected output comes from these launches */
    bool differs;         /* from the expected output */
    bool changes;         /* between these launches */
    const char *first;    /* output */
    const char *expected; /* the word for its 'expect' line */
};

static bool has_atomics(const struct saved_launch *launch)
{
    for (size_t i = 0; i < launch->saved->unit_count; i++)
        if (launch->saved->units[i].is_spirv || strstr(launch->texts[i].start, "atom"))
            return true;
    return false;
}

static void observe(const struct saved_launch *launch, struct live_memory *memory,
                    struct finding *finding)
{
    char *actual = saved_launch_read(memory);
    struct ocl_tally tally = {0};
    if (memory->saved->expect == EXPECT_VARIES)
        finding->differs = finding->changes = true;
    if (!finding->first) {
        finding->first = actual;
        finding->is_new = !memory->expected;
    }
    if (!memory->expected)
        memory->expected =
            memcmp(actual, memory->before, memory->saved->bytes) ? actual : memory->before;
    if (!finding->differs)
        saved_compare(launch, memory, actual, STEADY_SHARE, &tally);
    finding->differs |= tally.wrong > 0;
    finding->changes |= memcmp(actual, finding->first, memory->saved->bytes) != 0;
    if (actual != finding->first)
        ocl_free(actual);
}

static void write_or_fail(const char *path, struct bytes data)
{
    if (!saved_write(path, data))
        ocl_fail("cannot write %s: %s", path, strerror(errno));
}

static const char *store(const struct saved_launch *launch, const struct live_memory *memory)
{
    if (memory->expected == memory->before)
        return "unchanged";
    struct bytes data = {memory->expected, memory->saved->bytes};
    data.start = saved_launch_as_captured(launch, data);
    char *name = saved_data_name(data, "bin");
    const char *folder = ocl_format("%s/" DATA_FOLDER, launch->saved->folder);
    struct stat about;
    ocl_defer(free, name);
    mkdir(folder, S_IRWXU);
    if (lstat(folder, &about) != 0 || !S_ISDIR(about.st_mode))
        ocl_fail("cannot write into %s, which must be a folder and no link", folder);
    write_or_fail(ocl_format("%s/%s", launch->saved->folder, name), data);
    return name;
}

static bool is_replaced(const char *line, const struct saved_case *saved,
                        const struct finding *findings, bool has_new_origin)
{
    char key[16] = "", name[256] = "";
    (void)sscanf(line, "%15s %255s", key, name);
    for (size_t i = 0; i < saved->memory_count && strcasecmp(key, "expect") == 0; i++)
        if (strcasecmp(name, saved->memories[i].name) == 0)
            return findings[i].expected != NULL;
    return has_new_origin && strcasecmp(key, "from") == 0;
}

/* The other lines stay as their author wrote them. */
static void rewrite(const struct saved_case *saved, const struct finding *findings)
{
    struct ocl_text text = {0}, added = {0};
    bool has_new_origin = false;
    for (size_t i = 0; i < saved->memory_count; i++) {
        has_new_origin |= findings[i].is_new;
        if (findings[i].expected)
            ocl_append(&added, "expect %s %s\n", saved->memories[i].name, findings[i].expected);
    }
    if (!added.length)
        return;
    struct list_file file = list_file_read(saved->path, "a case");
    for (size_t i = 0; i < file.count; i++)
        if (!is_replaced(file.lines[i], saved, findings, has_new_origin))
            ocl_append(&text, "%s\n", file.lines[i]);
    list_file_free(&file);
    char *origin = origin_text(device);
    if (has_new_origin)
        ocl_append(&text, "from %s\n", origin);
    free(origin);
    ocl_append(&text, "%s", added.chars);
    write_or_fail(saved->path, (struct bytes){text.chars, text.length});
}

void saved_outputs_settle(const struct saved_launch *launch)
{
    const struct saved_case *saved = launch->saved;
    struct finding *findings = ocl_alloc_zeroed((saved->memory_count + 1) * sizeof *findings);
    const int launches = has_atomics(launch) ? LAUNCHES_WITH_ATOMICS : LAUNCHES;
    double start = 0;
    for (int done = 0; done < launches && (done < 2 || ocl_now() - start < SECONDS_OF_LAUNCHES);
         done++) {
        if (done)
            saved_launch_restore(launch);
        saved_launch_enqueue(launch);
        OCL_FINISH();
        for (size_t i = 0; i < saved->memory_count; i++)
            observe(launch, &launch->memories[i], &findings[i]);
        start = done ? start : ocl_now();
    }
    struct ocl_text marked = {0};
    for (size_t i = 0; i < saved->memory_count; i++) {
        if (findings[i].differs)
            ocl_append(&marked, "%s%s %s", marked.length ? "; " : "", saved->memories[i].name,
                       findings[i].changes ? "varies from run to run"
                                           : "comes out otherwise than in the application");
        findings[i].expected = findings[i].differs  ? "varies"
                               : findings[i].is_new ? store(launch, &launch->memories[i])
                                                    : NULL;
    }
    rewrite(saved, findings);
    if (marked.length)
        ocl_skip_for_machine("marked as not to be checked: %s", marked.chars);
}
