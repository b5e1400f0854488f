#include "list_file.h"

#include "files.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_BYTES = 16 << 20 };

struct list_file list_file_read(const char *path, const char *what)
{
    struct list_file file = {.text = file_read_or_die(path, what, MAX_FILE_BYTES, NULL)};
    for (char *line = file.text; *line;) {
        char *end = line + strcspn(line, "\r\n");
        char *next = end + (text_starts_with(end, "\r\n") ? 2 : *end != '\0');
        *end = '\0';
        APPEND(file.lines, file.count, text_trim(line));
        line = next;
    }
    return file;
}

void list_file_free(struct list_file *file)
{
    free(file->text);
    free(file->lines);
}

bool list_line_is_entry(const char *line)
{
    /* A spreadsheet saves a blank row as commas. */
    return line[strspn(line, ",")] && *line != '#';
}
