#include "saved_cases.h"

#include "case_facts.h"
#include "details.h"
#include "lookup.h"
#include "origin.h"
#include "registry.h"
#include "saved_comparison.h"
#include "saved_outputs.h"
#include "saved_program.h"
#include "text.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>

/* The task's number, and then a line for each folder. */
#define CHOICE_VARIABLE "CLAFOUTIS_WORKER_CASES"

/* The file NAME.VARIANT.case or NAME.case. */
struct case_file {
    char *path, *variant;
    struct saved_case *saved; /* once it has been read */
};

/* The files that share a NAME, and so are the variants of one case. */
static struct file_group {
    char *name;
    struct case_file *files;
    size_t count;
    struct lookup by_variant;
} * groups;
static size_t group_count;
static struct lookup group_by_name;
static enum saved_task chosen_task;

static void skip_unless_output_is_checked(const struct saved_launch *launch)
{
    const struct saved_case *saved = launch->saved;
    bool varies = false, changes = false;
    for (size_t i = 0; i < saved->memory_count; i++) {
        if (!saved->memories[i].expect)
            ocl_skip("ran, but has no expected output for %s; utest_run --write-outputs takes it "
                     "from a driver that you trust",
                     saved->memories[i].name);
        varies |= saved->memories[i].expect == EXPECT_VARIES;
        changes |= saved->memories[i].expect == EXPECT_FILE;
    }
    if (!saved->memory_count || (varies && !changes))
        ocl_skip("ran, but %s", varies ? "all its output varies from run to run"
                                       : "has no memory that could be checked");
}

static void check_outputs(const struct saved_launch *launch)
{
    const struct saved_case *saved = launch->saved;
    OCL_FINISH();
    for (size_t i = 0; i < saved->memory_count; i++) {
        const struct live_memory *memory = &launch->memories[i];
        struct ocl_tally tally = {0};
        if (!memory->expected)
            continue;
        const size_t total = saved_compare(launch, memory, saved_launch_read(memory), 1, &tally);
        const size_t length = strlen(tally.first);
        if (tally.wrong)
            snprintf(tally.first + length, sizeof tally.first - length,
                     "\nThe expected values came from another driver or run (%s), and not from the "
                     "specification",
                     saved->origin ? saved->origin : "the case does not say which");
        if (ocl_is_benchmark())
            OCL_ASSERT_TALLY(&tally, total);
        else
            OCL_CHECK_TALLY(&tally, total, "%s", memory->saved->name);
    }
    skip_unless_output_is_checked(launch);
}

static struct saved_launch prepare(void)
{
    const struct saved_case *saved = ocl_data();
    ocl_trying("%s", saved->path);
    facts_add_to_identity(ocl_format("%" PRIx64, saved->work_hash));
    return saved_launch_prepare(saved);
}

static void require_same_origin(const struct saved_case *saved)
{
    char *origin = origin_text(device);
    ocl_defer(free, origin);
    if (!text_equal(origin, saved->origin))
        ocl_skip_for_machine("is from another driver or device than %s", origin);
}

static void test(void)
{
    if (chosen_task == SAVED_MARK_VARYING)
        require_same_origin(ocl_data());
    const struct saved_launch launch = prepare();
    saved_program_build(launch.saved, launch.texts, false);
    if (!launch.saved->kernel)
        return;
    saved_launch_set_kernel(&launch);
    for (size_t i = 0; chosen_task == SAVED_WRITE_OUTPUTS && i < launch.saved->memory_count; i++)
        launch.memories[i].expected = NULL;
    if (chosen_task != SAVED_CHECK) {
        saved_outputs_settle(&launch);
        return;
    }
    saved_launch_enqueue(&launch);
    check_outputs(&launch);
}

static void time_launch(void)
{
    const struct saved_launch launch = prepare();
    const struct saved_case *saved = launch.saved;
    saved_program_build(saved, launch.texts, false);
    saved_launch_set_kernel(&launch);
    if (saved->application_seconds > 0) {
        ocl_note(NOTE_APPLICATION, "%s", saved->application);
        ocl_note(NOTE_APPLICATION_SECONDS, "%g", saved->application_seconds);
        ocl_note(NOTE_LAUNCHES, "%g", saved->launches);
    }
    OCL_MEASURE(.counts = "one launch, to its end") {
        OCL_UNTIMED() {
            saved_launch_restore(&launch);
        }
        saved_launch_enqueue(&launch);
    }
    check_outputs(&launch);
}

static void time_build(void)
{
    const struct saved_launch launch = prepare();
    const struct saved_case *saved = launch.saved;
    const struct bytes *salted = NULL;
    OCL_MEASURE(.counts = "from a source that no cache has seen to its first finished launch") {
        OCL_UNTIMED() {
            if (kernel)
                OCL_CALL(clReleaseKernel, kernel);
            if (salted)
                OCL_CALL(clReleaseProgram, program);
            salted = saved_program_salted(saved, launch.texts);
            saved_launch_restore(&launch);
        }
        OCL_PHASE("build") {
            saved_program_build(saved, salted, true);
        }
        if (!saved->kernel)
            continue;
        OCL_PHASE("first_launch") {
            saved_launch_set_kernel(&launch);
            saved_launch_enqueue(&launch);
        }
    }
    if (saved->kernel)
        check_outputs(&launch);
    else
        OCL_ASSERT_EQUAL(OCL_QUERY(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_STATUS),
                         CL_BUILD_SUCCESS);
}

static bool is_new_program(struct lookup *programs, const struct saved_case *saved, size_t number)
{
    char *key = text_format("%" PRIx64 " %s", saved->program_hash, saved->folder);
    const bool is_new = lookup_add(programs, key, number) == number;
    free(key);
    return is_new;
}

static void declare_variants(void)
{
    const struct file_group *group = &groups[lookup_find(&group_by_name, registry_declaring())];
    struct lookup programs = {0};
    for (size_t i = 0; i < group->count; i++) {
        struct case_file *file = &group->files[i];
        if (!file->saved) {
            file->saved = allocate(1, sizeof *file->saved);
            *file->saved = case_file_read(file->path);
        }
        const char *variant = file->variant;
        char *cold = variant ? text_format("%s-cold", variant) : text_copy("cold");
        OCL_UTEST(variant, .data = file->saved);
        if (file->saved->kernel)
            OCL_BENCHMARK(variant ? variant : "launch", .data = file->saved, .run = time_launch,
                          .unranked = true);
        if (is_new_program(&programs, file->saved, i))
            OCL_BENCHMARK(cold, .data = file->saved, .run = time_build, .unranked = true);
        free(cold);
    }
    lookup_free(&programs);
}

static bool is_name(const char *text)
{
    return *text && !text[strspn(text, NAME_CHARACTERS)];
}

/* The first file of a name registers its case. */
static struct file_group *group_named(const char *name)
{
    const size_t index = lookup_add(&group_by_name, name, group_count);
    if (index == group_count) {
        APPEND(groups, group_count, (struct file_group){.name = text_copy(name)});
        ocl_register_case(&(struct ocl_case){groups[index].name, "A saved case.", test,
                                             declare_variants, "cases/saved/"});
    }
    return &groups[index];
}

static void add_file(const char *folder, const char *file_name)
{
    char *path = text_format("%s/%s", folder, file_name);
    char *name = text_format("%.*s", (int)(strlen(file_name) - strlen(CASE_SUFFIX)), file_name);
    char *variant = name;
    strsep(&variant, ".");
    if (!is_name(name) || (variant && !is_name(variant)))
        die("%s: a case's file is NAME.case or NAME.VARIANT.case, in letters, digits, '_' and '-'",
            path);
    struct file_group *group = group_named(name);
    const size_t place = lookup_add(&group->by_variant, variant ? variant : "", group->count);
    if (place != group->count)
        die("%s and %s would have one name; rename one", group->files[place].path, path);
    APPEND(group->files, group->count,
           (struct case_file){path, .variant = variant ? text_copy(variant) : NULL});
    free(name);
}

static void forget_files(void)
{
    for (struct file_group *group = groups; group < groups + group_count; group++) {
        for (size_t i = 0; i < group->count; i++) {
            free(group->files[i].path);
            free(group->files[i].variant);
        }
        free(group->files);
        free(group->name);
        lookup_free(&group->by_variant);
    }
    group_count = 0;
    lookup_free(&group_by_name);
}

static int is_case_file(const struct dirent *entry)
{
    const char *suffix = strrchr(entry->d_name, '.');
    return *entry->d_name != '.' && suffix && strcasecmp(suffix, CASE_SUFFIX) == 0;
}

void saved_cases_add(const char *folder)
{
    struct dirent **entries;
    const int count = scandir(folder, &entries, is_case_file, versionsort);
    if (count < 0)
        die("cannot read the folder of cases %s: %s", folder, strerror(errno));
    if (!count)
        die("%s holds no saved case, whose name would end in " CASE_SUFFIX, folder);
    for (int i = 0; i < count; i++) {
        add_file(folder, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
}

void saved_cases_choose(const struct words *folders, enum saved_task task)
{
    static bool has_chosen;
    if (has_chosen)
        return;
    has_chosen = true;
    chosen_task = task;
    char *choice = text_format("%d", task);
    if (folders->count) {
        registry_forget_cases();
        forget_files();
    }
    for (size_t i = 0; i < folders->count; i++) {
        saved_cases_add(folders->items[i]);
        text_append(&choice, "\n%s", folders->items[i]);
    }
    setenv(CHOICE_VARIABLE, choice, true);
    free(choice);
}

void saved_cases_inherit(void)
{
    char *choice = text_copy(text_from_environment(CHOICE_VARIABLE, "0")), *rest = choice;
    const int task =
        (int)text_to_whole(strsep(&rest, "\n"), CHOICE_VARIABLE, 0, SAVED_MARK_VARYING);
    struct words folders = {0};
    while (rest)
        words_add(&folders, strsep(&rest, "\n"));
    saved_cases_choose(&folders, task);
    words_free(&folders);
    free(choice);
}
