/* A text file with an entry on each line, and "#" before comments. */
#ifndef CLAFOUTIS_BASE_LIST_FILE_H
#define CLAFOUTIS_BASE_LIST_FILE_H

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

#endif
