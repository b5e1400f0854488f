/* What is expected of one device: its known faults, skips and flakes. Start from {0}. */
#ifndef CLAFOUTIS_EXPECTATIONS_EXPECTATIONS_H
#define CLAFOUTIS_EXPECTATIONS_EXPECTATIONS_H

#include "fails_file.h"
#include "patterns.h"

struct known_faults {
    struct fails_file file;
    bool strict;   /* a listed fault that has gone fails the run */
    bool borrowed; /* it is for plain source, so under --via it only excuses its faults */
};

struct expectations {
    struct known_faults *lists;
    size_t count;
    struct patterns skips, flakes;
    uint64_t hash;    /* of the entries of all its files, wherever those lie */
    bool other_sizes; /* --param has renamed variants, whose skips cannot be listed */
    const char *via;  /* the run's form, or NULL */
    char *remark;     /* for the user, if a file is for another release or driver */
};

/* Each dies, with the file and line, at a bad line. `name` is a path, or a shipped file's name. */
void expectations_add(struct expectations *expectations, const char *name,
                      const struct device *device);
/* The shipped file for the device, if there is one. */
void expectations_add_default(struct expectations *expectations, const struct device *device);
void expectations_add_patterns(struct expectations *expectations, struct patterns *patterns,
                               const char *path);
void expectations_free(struct expectations *expectations);

#endif
