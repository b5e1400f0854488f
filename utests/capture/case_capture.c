/* Runs a program with the capture layer in its ICD loader, and reports what that saved. */
#include "clock.h"
#include "draft.h"
#include "files.h"
#include "first_replay.h"
#include "flags.h"
#include "folders.h"
#include "icd.h"
#include "running.h"
#include "saved_words.h"
#include "text.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { DEFAULT_LAUNCHES = 1000, DEFAULT_PER_KERNEL = 20, DEFAULT_BYTES = 1 << 30 };
enum { EXIT_BY_SIGNAL = 128, ROOM_FOR_UNFINISHED = 1000, LONGEST_TIME = 10000000 };

struct request {
    const char *folder, *launches, *per_kernel, *bytes, *timeout;
    struct words kernels, command;
    struct driver_request driver;
    bool version;
};

static const struct usage usage = {
    .synopsis = "-o DIR [OPTION]... -- PROGRAM [ARGUMENT]...",
    .description = "Save the kernel launches of an OpenCL program as tests and benchmarks.",
    .epilogue = "DIR will hold the program's kernel source and its data, so only you may read it.\n"
                "utest_run --cases DIR and benchmark_run --cases DIR run what was saved.\n\n"
                "The exit status is the program's, 128 plus the signal that ended it, or 2 if it\n"
                "could not be run.",
    .most_operands = SIZE_MAX};

static struct request read_request(int argc, char **argv)
{
    struct request request = {.driver.flag = "--driver"};
    const struct flag flags[] = {
        {.help = "Capturing"},
        {"output", "DIR", "a new or empty folder for the cases", .letter = 'o',
         .value = &request.folder},
        {"kernel", "NAME", "only kernels of this name or glob; repeatable", .letter = 'k',
         .values = &request.kernels},
        {"driver", "PATH", "an .icd file, a folder of them, or a library",
         .value = &request.driver.path},
        {.help = "Limits"},
        {"max-launches", "N", "save at most this many cases (1000)", .value = &request.launches},
        {"per-kernel", "N", "and this many of one kernel (20)", .value = &request.per_kernel},
        {"max-bytes", "SIZE", "and this much data, such as 500M (1G)", .value = &request.bytes},
        {"timeout", "SECONDS", "kill the program after this long", .value = &request.timeout},
        {.help = "Other"},
        {"help", NULL, "print this text", .letter = 'h'},
        {"version", NULL, "print the version", .given = &request.version},
        {0},
    };
    request.command = flags_parse(&usage, flags, argc, argv);
    return request;
}

static uint64_t read_size(const char *text)
{
    static const char prefixes[] = "KMGT";
    const size_t digits = strspn(text, "0123456789");
    const char *unit = text + digits;
    const char *prefix = *unit ? strchr(prefixes, toupper(*unit)) : NULL;
    unit += prefix != NULL;
    if (!digits || (*unit && strcasecmp(unit, "B") != 0 && strcasecmp(unit, "iB") != 0))
        die("--max-bytes takes a size such as 500M or 2G, not '%s'", text);
    const int shift = prefix ? 10 * (int)(prefix - prefixes + 1) : 0;
    char *number = text_format("%.*s", (int)digits, text);
    const uint64_t size = text_to_whole(number, "--max-bytes", 1, INT64_MAX >> shift) << shift;
    free(number);
    return size;
}

static size_t read_count(const char *text, const char *flag, size_t fallback)
{
    return text ? text_to_whole(text, flag, 1, MAX_CASES - ROOM_FOR_UNFINISHED) : fallback;
}

static void set_limits(const struct request *request)
{
    ledger->max_launches = read_count(request->launches, "--max-launches", DEFAULT_LAUNCHES);
    ledger->max_per_kernel = read_count(request->per_kernel, "--per-kernel", DEFAULT_PER_KERNEL);
    ledger->max_bytes = request->bytes ? read_size(request->bytes) : DEFAULT_BYTES;
    char *globs = words_join(&request->kernels, "\n");
    if (snprintf(ledger->kernels, sizeof ledger->kernels, "%s", globs) >=
        (int)sizeof ledger->kernels)
        die("the names of --kernel are too long together; use a glob");
    free(globs);
}

static void make_private_folder(const char *folder)
{
    const mode_t mask = umask(S_IRWXG | S_IRWXO);
    DIR *listing = folder_create(folder) ? opendir(folder) : NULL;
    if (!listing || !realpath(folder, ledger->folder))
        die("cannot make the folder %s: %s", folder, strerror(errno));
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (!text_equal(entry->d_name, ".") && !text_equal(entry->d_name, ".."))
            die("%s is not empty; name a new folder", folder);
    closedir(listing);
    char *data = text_format("%s/" DATA_FOLDER, folder);
    if (chmod(folder, S_IRWXU) != 0 || !folder_create(data))
        die("cannot write into %s: %s", folder, strerror(errno));
    free(data);
    umask(mask);
}

/* First in the list: ocl-icd cuts the variable there, and the program's children inherit that. */
static void add_layer(void)
{
    char *layer = path_beside_executable(LAYER_FILE);
    if (access(layer, R_OK) != 0)
        text_replace(&layer, path_beside_executable(INSTALLED_LAYER_FOLDER "/" LAYER_FILE));
    if (access(layer, R_OK) != 0 || strchr(layer, ':'))
        die("%s is missing, or has a ':' in its path, which no ICD loader takes", layer);
    const char *others = text_from_environment("OPENCL_LAYERS", NULL);
    if (others)
        text_append(&layer, ":%s", others);
    setenv("OPENCL_LAYERS", layer, true);
    free(layer);
}

static void choose_driver(const struct driver_request *request)
{
    struct words libraries = icd_libraries(request);
    char *vendors = icd_make_vendors_folder(folders_scratch(), &libraries);
    setenv("OCL_ICD_VENDORS", vendors, true);
    unsetenv("OCL_ICD_FILENAMES");
    free(vendors);
    words_free(&libraries);
}

static void note_application(const char *command, double seconds)
{
    char *name = text_printable(basename(command), strcspn(basename(command), "\r\n"));
    for (const struct ledger_case *saved = ledger->cases;
         saved < ledger->cases + ledger->case_count; saved++) {
        char *path = draft_case_path(saved->identity.name, saved->number);
        char *line = text_format("application %.6g %.4g %s\n", saved->launches, seconds, name);
        if (!draft_append(path, line))
            warning("cannot write %s: %s", path, strerror(errno));
        free(line);
        free(path);
    }
    free(name);
}

static void report(const char *folder, int status)
{
    bool any_unfinished = false;
    if (WIFSIGNALED(status))
        warning("the program ended by a signal: %s", strsignal(WTERMSIG(status)));
    if (!ledger->processes)
        warning("the program did not use OpenCL, or its ICD loader takes no layers, as ocl-icd "
                "does from 2.3 on");
    for (size_t i = 0; i < ledger->omission_count; i++)
        warning("not captured: %s, %zu time%s: %s", ledger->omissions[i].kernel,
                ledger->omissions[i].count, ledger->omissions[i].count == 1 ? "" : "s",
                ledger->omissions[i].reason);
    if (ledger->held_back)
        warning("not captured: %zu of the launches, which still waited for other commands",
                (size_t)ledger->held_back);
    for (const struct ledger_case *saved = ledger->cases;
         saved < ledger->cases + ledger->case_count; saved++)
        if (saved->is_unfinished) {
            any_unfinished = true;
            warning("%s/%zu: the driver had not finished it, so it is saved without output",
                    saved->identity.name, saved->number);
        }
    if (WIFSIGNALED(status) && !any_unfinished && *ledger->unwatched)
        warning("the last launch, of %s, was not saved; with --kernel %s each of its launches is "
                "on disk while it runs",
                ledger->unwatched, ledger->unwatched);
    warning("saved %zu case%s from %zu launch%s in %s", ledger->case_count,
            ledger->case_count == 1 ? "" : "s", (size_t)ledger->launches,
            ledger->launches == 1 ? "" : "es", folder);
    if (ledger->case_count)
        warning("the folder holds the program's kernel source and data, so it is private; look "
                "before you share it");
}

int main(int argc, char **argv)
{
    struct request request = read_request(argc, argv);
    if (request.version) {
        printf("%s (Clafoutis) %s\n", program_invocation_short_name, CLAFOUTIS_VERSION);
        return EXIT_ALL_WELL;
    }
    if (!request.folder || !*request.folder || !request.command.count)
        die("%s is missing; the form is %s", request.command.count ? "-o DIR" : "the program",
            usage.synopsis);
    const double timeout =
        request.timeout ? text_to_real(request.timeout, "--timeout", 0.01, LONGEST_TIME) : 0;
    char *ledger_path = ledger_create();
    setenv(LEDGER_VARIABLE, ledger_path, true);
    free(ledger_path);
    set_limits(&request);
    free(request.kernels.items);
    add_layer();
    /* Its cache holds binaries, which no other driver takes. */
    setenv("PYOPENCL_NO_CACHE", "1", false);
    atexit(folders_remove_scratch);
    if (request.driver.path)
        choose_driver(&request.driver);
    make_private_folder(request.folder);

    ledger->start_time = clock_now();
    const int status = run_program(request.command.items, timeout);
    const double seconds = clock_now() - ledger->start_time;
    if (status < 0)
        warning("cannot run %s: %s", *request.command.items, strerror(errno));
    else
        drafts_keep_unfinished();
    char *data = text_format("%s/" DATA_FOLDER, ledger->folder);
    if (!ledger->case_count)
        rmdir(data);
    free(data);
    if (status < 0)
        return EXIT_COULD_NOT_RUN;
    note_application(*request.command.items, seconds);
    report(request.folder, status);
    first_replay();
    return WIFSIGNALED(status) ? EXIT_BY_SIGNAL + WTERMSIG(status) : WEXITSTATUS(status);
}
