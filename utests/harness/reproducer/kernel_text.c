#include "kernel_text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool is_in_name(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_';
}

/* Up to a blank line, a directive, or the end of another declaration. Comments go with it. */
static char *heading_start(char *source, char *line)
{
    while (line - source > 1 && !strchr("\n;}", line[-2])) {
        char *newline = memrchr(source, '\n', line - 1 - source);
        char *above = newline ? newline + 1 : source;
        if (*above == '#')
            break;
        line = above;
    }
    return line;
}

/* The word before the parameters, which end at `last`; to be freed. NULL if it is no function. */
static char *function_name(const char *heading, const char *last)
{
    if (*last != ')')
        return NULL;
    for (int depth = 0; last > heading; last--) {
        depth += (*last == ')') - (*last == '(');
        if (!depth)
            break;
    }
    const char *first = last;
    while (first > heading && is_in_name(first[-1]))
        first--;
    /* What starts a line is a macro that makes the heading. */
    return first < last && first > heading && first[-1] != '\n' ? strndup(first, last - first)
                                                                : NULL;
}

static bool is_named_outside(const char *source, const char *name, const char *start,
                             const char *end)
{
    for (const char *at = source; (at = strstr(at, name)); at++)
        if ((at < start || at >= end) && (at == source || !is_in_name(at[-1])) &&
            !is_in_name(at[strlen(name)]))
            return true;
    return false;
}

static bool remove_one(char *source, const struct words *kernels)
{
    for (char *body = source; (body = strstr(body, "\n{\n")); body++) {
        char *start = heading_start(source, body + 1), *end = strstr(body, "\n}\n");
        char *name = end && body > start ? function_name(start, body - 1) : NULL;
        const bool unused =
            name && !words_contain(kernels, name) && !is_named_outside(source, name, start, end);
        free(name);
        if (unused) {
            end += strlen("\n}");
            end += strspn(end, "\n");
            memmove(start, end, strlen(end) + 1);
            return true;
        }
    }
    return false;
}

void kernel_text_trim(char *source, const struct words *kernels)
{
    while (remove_one(source, kernels))
        continue;
}
