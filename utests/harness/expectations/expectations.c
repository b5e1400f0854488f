#include "expectations.h"

#include "driver_match.h"
#include "files.h"
#include "hash.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static void add_to_hash(struct expectations *expectations, const char *path, const char *role)
{
    struct list_file file = list_file_read(path, "an expectations file");
    expectations->hash = hash_text(expectations->hash, role);
    for (size_t i = 0; i < file.count; i++)
        if (list_line_is_entry(file.lines[i]))
            expectations->hash = hash_text(expectations->hash, file.lines[i]);
    list_file_free(&file);
}

static const struct fails_file *add_file(struct expectations *expectations, const char *path,
                                         bool strict)
{
    const struct fails_file file = fails_file_read(path);
    const bool borrowed =
        expectations->via && *expectations->via && !list_file_header(&file.text, "via");
    if (!borrowed)
        fails_file_require_form(&file, expectations->via);
    APPEND(expectations->lists, expectations->count, (struct known_faults){file, strict, borrowed});
    add_to_hash(expectations, path, strict ? "strict fails" : "fails");
    return &expectations->lists[expectations->count - 1].file;
}

void expectations_add_patterns(struct expectations *expectations, struct patterns *patterns,
                               const char *path)
{
    patterns_read(patterns, path);
    add_to_hash(expectations, path, patterns == &expectations->skips ? "skips" : "flakes");
}

static void add_companion(struct expectations *expectations, struct patterns *patterns,
                          const char *fails, const char *suffix)
{
    char *path = text_format("%.*s%s", (int)(strlen(fails) - strlen(FAILS_SUFFIX)), fails, suffix);
    if (access(path, F_OK) == 0)
        expectations_add_patterns(expectations, patterns, path);
    free(path);
}

/* A shipped file serves many machines and builds, so a fault that does not show is no failure. */
static const struct fails_file *add_shipped(struct expectations *expectations, const char *path)
{
    add_companion(expectations, &expectations->skips, path, "-skips.txt");
    add_companion(expectations, &expectations->flakes, path, "-flakes.txt");
    return add_file(expectations, path, false);
}

void expectations_add(struct expectations *expectations, const char *name,
                      const struct device *device)
{
    if (strcasecmp(name, "none") == 0)
        return;
    const bool is_path = (access(name, F_OK) == 0 && !path_is_folder(name)) || strchr(name, '/');
    char *shipped = is_path ? NULL : shipped_file_named(name);
    if (!is_path && !shipped)
        die("--expect: %s is neither a file nor one of the shipped lists: %s", name,
            shipped_file_names());
    const struct fails_file *file =
        shipped ? add_shipped(expectations, shipped) : add_file(expectations, name, true);
    free(shipped);
    const enum driver_match match = driver_match(&file->text, device);
    if (match == MATCH_OTHER_DRIVER || match == MATCH_OTHER_RELEASE)
        text_append(&expectations->remark,
                    "Warning: the header of %s names another %s than %s %s on %s.\n", file->path,
                    match == MATCH_OTHER_DRIVER ? "driver or device" : "release", device->platform,
                    device->driver_version, device->name);
}

void expectations_add_default(struct expectations *expectations, const struct device *device)
{
    char *path = shipped_file_for(device);
    const struct fails_file *file = path ? add_shipped(expectations, path) : NULL;
    free(path);
    if (file && driver_match(&file->text, device) != MATCH_EXACT)
        text_append(&expectations->remark,
                    "No faults are listed for %s %s, so those of the nearest earlier release, %s, "
                    "count as known.\n",
                    device->platform, device->driver_version,
                    list_file_header(&file->text, "release"));
}

void expectations_free(struct expectations *expectations)
{
    for (size_t i = 0; i < expectations->count; i++)
        fails_file_free(&expectations->lists[i].file);
    free(expectations->lists);
    patterns_free(&expectations->skips);
    patterns_free(&expectations->flakes);
    free(expectations->remark);
}
