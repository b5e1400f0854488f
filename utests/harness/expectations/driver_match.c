#include "driver_match.h"

#include "data_folders.h"
#include "fails_file.h"
#include "text.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* A header line that is absent allows anything. */
static bool header_allows(const struct list_file *file, const char *key, const char *value)
{
    const char *glob = list_file_header(file, key);
    return !glob || fnmatch(glob, value, FNM_CASEFOLD | FNM_EXTMATCH) == 0;
}

enum driver_match driver_match(const struct list_file *file, const struct device *device)
{
    if (!list_file_header(file, "platform") && !list_file_header(file, "driver") &&
        !list_file_header(file, "device"))
        return MATCH_NO_HEADER;
    if (!header_allows(file, "platform", device->platform) ||
        !header_allows(file, "device", device->name) || !header_allows(file, "type", device->type))
        return MATCH_OTHER_DRIVER;
    return header_allows(file, "driver", device->driver_version) ? MATCH_EXACT
                                                                 : MATCH_OTHER_RELEASE;
}

/* The numbers at the front of a version, to be freed: "8.0" of "8.0-pre main-0-g50666". */
static char *release_of(const char *version)
{
    version += strcspn(version, "0123456789");
    return text_format("%.*s", (int)strspn(version, "0123456789."), version);
}

static int compare_releases(const char *a, const char *b)
{
    while (*a || *b) {
        const unsigned long in_a = strtoul(a, NULL, 10), in_b = strtoul(b, NULL, 10);
        if (in_a != in_b)
            return in_a < in_b ? -1 : 1;
        a = strchrnul(a, '.'), b = strchrnul(b, '.');
        a += *a == '.', b += *b == '.';
    }
    return 0;
}

static void write_glob(FILE *out, const char *key, const char *text, const char *ending)
{
    fprintf(out, "# %s: ", key);
    for (const char *c = text; *c; c++)
        fputc(strchr("*[\\\n", *c) || (*c == '(' && c > text && strchr("?*[\\+@!", c[-1])) ? '?'
                                                                                           : *c,
              out);
    fprintf(out, "%s\n", ending);
}

/* It names neither the CPU or card, nor the build, so that it holds for the whole release. */
void driver_write_header(FILE *out, const struct device *device)
{
    char *release = release_of(device->driver_version);
    write_glob(out, "platform", device->platform, "");
    write_glob(out, "type", device->type, "");
    if (*release && text_starts_with(device->driver_version, release))
        write_glob(out, "driver", release, "?([!.0-9]*)");
    else
        write_glob(out, "driver", device->driver_version, "");
    if (*release)
        fprintf(out, "# release: %s\n", release);
    free(release);
}

static int is_fails_file(const struct dirent *entry)
{
    return text_ends_with(entry->d_name, FAILS_SUFFIX);
}

static struct words shipped_paths(void)
{
    struct words paths = {0};
    for (char *const *folder = data_folders(DATA_EXPECTATIONS); *folder; folder++) {
        struct dirent **entries = NULL;
        const int count = scandir(*folder, &entries, is_fails_file, alphasort);
        for (int i = 0; i < count; i++) {
            APPEND(paths.items, paths.count, text_format("%s/%s", *folder, entries[i]->d_name));
            free(entries[i]);
        }
        free(entries);
    }
    return paths;
}

char *shipped_file_for(const struct device *device)
{
    struct words paths = shipped_paths();
    char *own_release = release_of(device->driver_version), *best = NULL, *best_release = NULL;
    bool exact = false;
    for (size_t i = 0; i < paths.count && !exact; i++) {
        struct list_file file = list_file_read(paths.items[i], "an expectations file");
        const char *release = list_file_header(&file, "release");
        const enum driver_match match = driver_match(&file, device);
        exact = match == MATCH_EXACT;
        if (exact || (match == MATCH_OTHER_RELEASE && release &&
                      compare_releases(release, own_release) <= 0 &&
                      (!best || compare_releases(release, best_release) > 0))) {
            text_replace(&best, text_copy(paths.items[i]));
            text_replace(&best_release, text_copy(release));
        }
        list_file_free(&file);
    }
    free(own_release);
    free(best_release);
    words_free(&paths);
    return best;
}

static char *name_of(const char *path)
{
    const char *file = strrchr(path, '/') + 1;
    return text_format("%.*s", (int)(strlen(file) - strlen(FAILS_SUFFIX)), file);
}

char *shipped_file_named(const char *name)
{
    struct words paths = shipped_paths();
    char *found = NULL;
    for (size_t i = 0; i < paths.count && !found; i++) {
        char *candidate = name_of(paths.items[i]);
        found = strcasecmp(candidate, name) == 0 ? text_copy(paths.items[i]) : NULL;
        free(candidate);
    }
    words_free(&paths);
    return found;
}

char *shipped_file_names(void)
{
    struct words paths = shipped_paths();
    for (size_t i = 0; i < paths.count; i++)
        text_replace(&paths.items[i], name_of(paths.items[i]));
    char *names = words_join(&paths, ", ");
    words_free(&paths);
    return names;
}
