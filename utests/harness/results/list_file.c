#include "list_file.h"

#include "files.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_BYTES = 16 << 20, MAX_PATTERN_BYTES = 1024 };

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

/* deqp-runner's expressions are Rust's. These are its common forms that POSIX spells otherwise. */
static char *to_posix(const char *pattern)
{
    char *posix = text_copy("");
    bool in_class = false;
    for (const char *c = pattern; *c; c++) {
        if (text_starts_with(c, "\\d")) {
            text_append(&posix, in_class ? "0-9" : "[0-9]");
            c++;
        } else if (in_class && text_starts_with(c, "\\w")) {
            text_append(&posix, "[:alnum:]_");
            c++;
        } else if (*c == '\\' && c[1]) {
            text_append(&posix, "%.2s", c++);
        } else if (text_starts_with(c, "(?:")) {
            text_append(&posix, "(");
            c += 2;
        } else {
            in_class = *c == '[' || (in_class && *c != ']');
            text_append(&posix, "%c", *c);
        }
    }
    return posix;
}

void patterns_read(struct patterns *patterns, const char *path)
{
    struct list_file file = list_file_read(path, "a list of regular expressions");
    for (size_t i = 0; i < file.count; i++) {
        if (!list_line_is_entry(file.lines[i]))
            continue;
        if (strlen(file.lines[i]) > MAX_PATTERN_BYTES)
            die("%s:%zu: the line is longer than %d bytes", path, i + 1, MAX_PATTERN_BYTES);
        char *posix = to_posix(file.lines[i]);
        regex_t compiled;
        const int error = regcomp(&compiled, posix, REG_EXTENDED | REG_NOSUB | REG_ICASE);
        free(posix);
        if (error) {
            char cause[128];
            regerror(error, &compiled, cause, sizeof cause);
            die("%s:%zu: '%s' is not a regular expression: %s", path, i + 1, file.lines[i], cause);
        }
        APPEND(patterns->items, patterns->count, compiled);
    }
    list_file_free(&file);
}

bool patterns_match(const struct patterns *patterns, const char *name)
{
    for (size_t i = 0; i < patterns->count; i++)
        if (regexec(&patterns->items[i], name, 0, NULL, 0) == 0)
            return true;
    return false;
}

void patterns_free(struct patterns *patterns)
{
    for (size_t i = 0; i < patterns->count; i++)
        regfree(&patterns->items[i]);
    free(patterns->items);
}
