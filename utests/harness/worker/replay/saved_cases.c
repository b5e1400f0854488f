#include "saved_cases.h"

#include "case_facts.h"
#include "details.h"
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
static struct case_file {
    char *path, *name, *variant;
    struct saved_case *saved; /* once it has been read */
} * files;
static size_t file_count;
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

static bool is_first_with_its_program(const struct case_file *file)
{
    for (const struct case_file *other = files; other < file; other++)
        if (text_equal(other->name, file->name) &&
            other->saved->program_hash == file->saved->program_hash &&
            text_equal(other->saved->folder, file->saved->folder))
            return false;
    return true;
}

static void declare_variants(void)
{
    for (struct case_file *file = files; file < files + file_count; file++) {
        if (!text_equal(file->name, registry_declaring()))
            continue;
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
        if (is_first_with_its_program(file))
            OCL_BENCHMARK(cold, .data = file->saved, .run = time_build, .unranked = true);
        free(cold);
    }
}

static bool is_name(const char *text)
{
    return *text && !text[strspn(text, NAME_CHARACTERS)];
}

static void add_file(const char *folder, const char *file_name)
{
    struct case_file file = {
        text_format("%s/%s", folder, file_name),
        .name = text_format("%.*s", (int)(strlen(file_name) - strlen(CASE_SUFFIX)), file_name)};
    file.variant = file.name;
    strsep(&file.variant, ".");
    if (!is_name(file.name) || (file.variant && !is_name(file.variant)))
        die("%s: a case's file is NAME.case or NAME.VARIANT.case, in letters, digits, '_' and '-'",
            file.path);
    bool is_new = true;
    for (const struct case_file *other = files; other < files + file_count; other++) {
        is_new &= !text_equal(other->name, file.name);
        if (text_equal(other->name, file.name) && text_equal(other->variant, file.variant))
            die("%s and %s would have one name; rename one", other->path, file.path);
    }
    APPEND(files, file_count, file);
    if (is_new)
        ocl_register_case(
            &(struct ocl_case){file.name, "A saved case.", test, declare_variants, "cases/saved/"});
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
        while (file_count--) {
            free(files[file_count].path);
            free(files[file_count].name);
        }
        file_count = 0;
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
