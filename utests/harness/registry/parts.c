#include "parts.h"

#include "text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PART = 1000000 };
static const char mark[] = "-only";

/* The number of parts below this one. */
static size_t rank_of(const struct parts *parts, size_t number)
{
    size_t rank = parts->count;
    while (rank && parts->items[rank - 1] >= number)
        rank--;
    return rank;
}

bool parts_contain(const struct parts *parts, size_t number)
{
    const size_t rank = rank_of(parts, number);
    return rank < parts->count && parts->items[rank] == number;
}

void parts_add(struct parts *parts, size_t number)
{
    if (parts_contain(parts, number))
        return;
    const size_t rank = rank_of(parts, number), later = parts->count - rank;
    APPEND(parts->items, parts->count, 0);
    memmove(&parts->items[rank + 1], &parts->items[rank], later * sizeof number);
    parts->items[rank] = number;
}

void parts_free(struct parts *parts)
{
    free(parts->items);
    *parts = (struct parts){0};
}

char *parts_to_text(const struct parts *parts)
{
    char *text = text_copy(mark);
    for (size_t first = 0, last = 0; first < parts->count; first = ++last) {
        while (last + 1 < parts->count && parts->items[last + 1] == parts->items[last] + 1)
            last++;
        text_append(&text, "-%zu", parts->items[first]);
        if (last > first)
            text_append(&text, "_%zu", parts->items[last]);
    }
    return text;
}

/* Reads the number that follows `separator`, if there is one. */
static bool take_number(const char **text, char separator, size_t *number)
{
    if (**text != separator || !isdigit((unsigned char)(*text)[1]))
        return false;
    char *end;
    *number = strtoull(*text + 1, &end, 10);
    *text = end;
    return true;
}

bool parts_from_text(const char *text, struct parts *parts)
{
    *parts = (struct parts){0};
    bool is_valid = text_starts_with(text, mark);
    text = text_without_prefix(text, mark);
    for (size_t first, last; is_valid && take_number(&text, '-', &first);) {
        if (!take_number(&text, '_', &last))
            last = first;
        is_valid = first <= last && last <= MAX_PART && rank_of(parts, first) == parts->count;
        while (is_valid && first <= last)
            APPEND(parts->items, parts->count, first++);
    }
    if (is_valid && !*text)
        return true;
    parts_free(parts);
    return false;
}

const char *parts_in_name(const char *name)
{
    const char *start = strstr(name, mark);
    return start ? start : name + strlen(name);
}
