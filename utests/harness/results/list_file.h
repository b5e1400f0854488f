/* The line-by-line text files of deqp-runner: expectations, skips and flakes. */
#ifndef CLAFOUTIS_RESULTS_LIST_FILE_H
#define CLAFOUTIS_RESULTS_LIST_FILE_H

#include <regex.h>
#include <stdbool.h>
#include <stddef.h>

struct list_file {
    char *text;
    char **lines; /* trimmed; lines[0] is line 1 */
    size_t count;
};

/* Dies with a message that calls the file `what`. */
struct list_file list_file_read(const char *path, const char *what);
void list_file_free(struct list_file *file);
/* Neither blank nor a comment. */
bool list_line_is_entry(const char *line);

/* Regular expressions, each of which may match anywhere in a name. Start from {0}. */
struct patterns {
    regex_t *items;
    size_t count;
};

/* Adds a file's lines. Dies, with the file and line, at one that is no regular expression. */
void patterns_read(struct patterns *patterns, const char *path);
bool patterns_match(const struct patterns *patterns, const char *name);
void patterns_free(struct patterns *patterns);

#endif
