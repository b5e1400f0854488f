/* The regular expressions of a skips or flakes file. Each may match anywhere in a name. */
#ifndef CLAFOUTIS_EXPECTATIONS_PATTERNS_H
#define CLAFOUTIS_EXPECTATIONS_PATTERNS_H

#include <stdbool.h>
#include <stddef.h>

/* Start from {0}. */
struct patterns {
    struct pattern *items;
    size_t count;
};

/* Adds a file's lines. Dies, with the file and line, at one that is no regular expression. */
void patterns_read(struct patterns *patterns, const char *path);
/* `check` is NULL to ask about the variant as a whole. */
bool patterns_match(const struct patterns *patterns, const char *variant, const char *check);
void patterns_free(struct patterns *patterns);

#endif
