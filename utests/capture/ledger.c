#include "ledger.h"

#include "text.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

struct ledger *ledger;

static bool map_ledger(int file)
{
    void *memory = mmap(NULL, sizeof *ledger, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    ledger = memory == MAP_FAILED ? NULL : memory;
    return ledger;
}

char *ledger_create(void)
{
    const int file = memfd_create("clafoutis-capture", MFD_CLOEXEC);
    if (ftruncate(file, sizeof *ledger) != 0 || !map_ledger(file))
        die("cannot share memory with the program: %s", strerror(errno));
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_setpshared(&attributes, PTHREAD_PROCESS_SHARED);
    pthread_mutexattr_setrobust(&attributes, PTHREAD_MUTEX_ROBUST);
    pthread_mutex_init(&ledger->lock, &attributes);
    return text_format("/proc/%d/fd/%d", (int)getpid(), file);
}

bool ledger_open(const char *path)
{
    const int file = open(path, O_RDWR | O_CLOEXEC);
    if (file < 0)
        return false;
    const bool opened = lseek(file, 0, SEEK_END) == sizeof *ledger && map_ledger(file);
    close(file);
    return opened;
}

static void lock(void)
{
    if (pthread_mutex_lock(&ledger->lock) == EOWNERDEAD)
        pthread_mutex_consistent(&ledger->lock);
}

static void unlock(void)
{
    pthread_mutex_unlock(&ledger->lock);
}

bool ledger_wants(const char *kernel_name)
{
    bool wanted = !*ledger->kernels;
    char *globs = text_copy(ledger->kernels);
    for (char *rest = globs; rest && !wanted;)
        wanted = fnmatch(strsep(&rest, "\n"), kernel_name, FNM_CASEFOLD) == 0;
    free(globs);
    return wanted;
}

size_t ledger_add_device(const char *origin, const char *index)
{
    lock();
    size_t place = 0;
    while (place < ledger->device_count && !text_equal(ledger->devices[place].origin, origin))
        place++;
    if (place == ledger->device_count && place < MAX_DEVICES) {
        struct ledger_device *added = &ledger->devices[ledger->device_count++];
        snprintf(added->origin, sizeof added->origin, "%s", origin);
        snprintf(added->index, sizeof added->index, "%s", index);
        char *end = added->environment;
        for (char **setting = environ; setting && *setting; setting++)
            if (**setting &&
                end - added->environment + strlen(*setting) + 2 < sizeof added->environment)
                end = stpcpy(end, *setting) + 1;
    }
    unlock();
    return place % MAX_DEVICES;
}

static const char *limit_against(const struct launch_identity *launch)
{
    size_t siblings = 0;
    for (size_t i = 0; i < ledger->case_count; i++)
        siblings += ledger->cases[i].identity.kernel == launch->kernel;
    return siblings >= ledger->max_per_kernel           ? "past the limit of --per-kernel"
           : ledger->case_count >= ledger->max_launches ? "past the limit of --max-launches"
                                                        : NULL;
}

const char *ledger_limit(const struct launch_identity *launch)
{
    lock();
    const char *limit = limit_against(launch);
    unlock();
    return limit;
}

static bool count_repeat(const struct launch_identity *launch)
{
    for (size_t i = 0; i < ledger->case_count; i++)
        if (ledger->cases[i].identity.whole == launch->whole) {
            ledger->cases[i].launches++;
            return true;
        }
    return false;
}

bool ledger_count_repeat(const struct launch_identity *launch)
{
    lock();
    const bool counted = count_repeat(launch);
    unlock();
    return counted;
}

/* For its share of the time, the saved launch of the nearest size stands in, scaled by that. */
static void find_stand_in(const struct launch_identity *launch)
{
    struct ledger_case *nearest = NULL;
    double least = 0;
    for (struct ledger_case *saved = ledger->cases; saved < ledger->cases + ledger->case_count;
         saved++) {
        if (saved->identity.kernel != launch->kernel || !launch->work_items)
            continue;
        const double ratio = launch->work_items / saved->identity.work_items;
        const double distance = ratio > 1 ? ratio : 1 / ratio;
        if (!nearest || distance <= least) {
            nearest = saved;
            least = distance;
        }
    }
    if (nearest)
        nearest->launches += launch->work_items / nearest->identity.work_items;
}

static void omit(const struct launch_identity *launch, const char *reason)
{
    struct omission wanted = {"", "", 0};
    snprintf(wanted.kernel, sizeof wanted.kernel, "%s", launch->name);
    snprintf(wanted.reason, sizeof wanted.reason, "%s", reason);
    size_t place = 0;
    while (place < ledger->omission_count &&
           !(text_equal(ledger->omissions[place].kernel, wanted.kernel) &&
             text_equal(ledger->omissions[place].reason, wanted.reason)))
        place++;
    if (place == ledger->omission_count && place >= MAX_OMISSIONS - 1) {
        place = MAX_OMISSIONS - 1;
        wanted = (struct omission){"other kernels", "too many to list", 0};
    }
    if (place == ledger->omission_count)
        ledger->omissions[ledger->omission_count++] = wanted;
    ledger->omissions[place].count++;
    find_stand_in(launch);
}

void ledger_omit(const struct launch_identity *launch, const char *reason)
{
    lock();
    omit(launch, reason);
    unlock();
}

static size_t admit(const struct launch_identity *launch, uint64_t bytes, bool is_unfinished)
{
    if (!is_unfinished && count_repeat(launch))
        return 0;
    const char *limit = limit_against(launch);
    if (!limit && ledger->bytes + bytes > ledger->max_bytes)
        limit = "past the limit of --max-bytes";
    if (limit && (!is_unfinished || ledger->case_count == MAX_CASES)) {
        omit(launch, limit);
        return 0;
    }
    size_t number = 1;
    for (size_t i = 0; i < ledger->case_count; i++)
        number += strcasecmp(ledger->cases[i].identity.name, launch->name) == 0;
    ledger->cases[ledger->case_count++] = (struct ledger_case){*launch, number, 1, is_unfinished};
    ledger->bytes += bytes;
    return number;
}

size_t ledger_admit(const struct launch_identity *launch, uint64_t bytes, bool is_unfinished)
{
    lock();
    const size_t number = admit(launch, bytes, is_unfinished);
    unlock();
    return number;
}

void ledger_note_unwatched(const char *name)
{
    lock();
    snprintf(ledger->unwatched, sizeof ledger->unwatched, "%s", name ? name : "");
    unlock();
}
