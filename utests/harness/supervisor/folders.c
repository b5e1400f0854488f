#include "folders.h"

#include "files.h"
#include "janitor.h"
#include "late_files.h"
#include "text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <utime.h>

/* Every rebuild of a driver starts a cache, so old ones have to go; a recent one may be in use. */
enum { KEPT_CACHES = 16, IN_USE_SECONDS = 6 * 3600, KEY_DIGITS = 16 };

static char *scratch;

const char *folders_scratch(void)
{
    if (scratch)
        return scratch;
    const char *parent = text_from_environment("TMPDIR", P_tmpdir);
    char *folder = text_format("%s/clafoutis-XXXXXX", parent);
    if (!mkdtemp(folder))
        die("cannot make a folder in %s: %s. Set TMPDIR to a writable one", parent,
            strerror(errno));
    janitor_watch_folder(folder);
    return scratch = folder;
}

void folders_remove_scratch(void)
{
    if (scratch)
        folder_remove(scratch);
    free(scratch);
    scratch = NULL;
}

struct cache {
    char *path;
    time_t used;
};

static int latest_first(const void *a, const void *b)
{
    const time_t x = ((const struct cache *)a)->used, y = ((const struct cache *)b)->used;
    return (x < y) - (x > y);
}

static void prune_caches(const char *root)
{
    struct cache *caches = NULL;
    size_t count = 0;
    DIR *folder = opendir(root);
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        struct stat about;
        if (strspn(entry->d_name, "0123456789abcdef") == KEY_DIGITS && !entry->d_name[KEY_DIGITS] &&
            fstatat(dirfd(folder), entry->d_name, &about, 0) == 0)
            APPEND(caches, count,
                   (struct cache){text_format("%s/%s", root, entry->d_name), about.st_mtime});
    }
    if (folder)
        closedir(folder);
    if (count)
        qsort(caches, count, sizeof *caches, latest_first);
    for (size_t i = 0; i < count; i++) {
        if (i >= KEPT_CACHES && time(NULL) - caches[i].used > IN_USE_SECONDS)
            folder_remove(caches[i].path);
        free(caches[i].path);
    }
    free(caches);
}

/* Of several runs that start together, the lock lets only the first do it. */
static void empty_if_outdated(const char *root, const char *cache)
{
    const int lock = open(root, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    flock(lock, LOCK_EX);
    if (late_files_have_changed(cache)) {
        folder_remove(cache);
        folder_create(cache);
    }
    close(lock);
}

char *folders_kernel_cache(const char *key)
{
    static bool warned;
    const char *caches = text_from_environment("XDG_CACHE_HOME", NULL);
    const char *home = text_from_environment("HOME", NULL);
    char *root = caches ? text_format("%s/clafoutis", caches)
                        : text_format("%s/.cache/clafoutis", home ? home : folders_scratch());
    char *cache = text_format("%s/%s", root, key);
    if (folder_create(cache) && access(cache, W_OK) == 0) {
        empty_if_outdated(root, cache);
        utime(cache, NULL);
        prune_caches(root);
    } else {
        if (!warned)
            warning("cannot write to %s, so kernels are compiled afresh; XDG_CACHE_HOME moves it",
                    root);
        warned = true;
        free(cache);
        cache = text_format("%s/%s", folders_scratch(), key);
        folder_create(cache);
    }
    free(root);
    return cache;
}
