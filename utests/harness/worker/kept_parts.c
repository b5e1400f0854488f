#include "kept_parts.h"

#include "parts.h"
#include "utests/api/fuzz.h"
#include "words.h"

#include <stdlib.h>

static struct parts wanted, kept;
static bool is_shrunk;
static void (*tell_supervisor)(const char *parts, const char *traits);

void kept_parts_begin(const char *ending, void (*announce)(const char *parts, const char *traits))
{
    parts_free(&wanted);
    parts_free(&kept);
    is_shrunk = parts_from_text(ending, &wanted);
    tell_supervisor = announce;
}

bool ocl_keeps_part(size_t number)
{
    if (is_shrunk && !parts_contain(&wanted, number))
        return false;
    parts_add(&kept, number);
    return true;
}

void ocl_parts_chosen(const char *traits)
{
    struct words words = words_distinct(traits);
    char *parts = parts_to_text(&kept), *distinct = words_join(&words, " ");
    tell_supervisor(parts, distinct);
    free(parts);
    free(distinct);
    words_free(&words);
}
