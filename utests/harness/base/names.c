#include "names.h"

#include "text.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *without_prefix(const char *name)
{
    static const char prefix[] = "benchmark_";
    return strncasecmp(name, prefix, strlen(prefix)) == 0 ? name + strlen(prefix) : name;
}

bool name_is_glob(const char *pattern)
{
    return strpbrk(pattern, "*?[") != NULL;
}

bool name_matches(const char *pattern, const char *name)
{
    return fnmatch(without_prefix(pattern), without_prefix(name), FNM_CASEFOLD) == 0;
}

bool name_selects(const char *pattern, const char *result_name)
{
    static const char *const ends[] = {"", ".", "/"};
    char *name = text_copy(result_name);
    bool selects = false;
    for (size_t i = 0; i < COUNT(ends) && !selects; i++) {
        name[strcspn(name, ends[i])] = '\0';
        selects = name_matches(pattern, name);
    }
    free(name);
    return selects;
}

char *name_key(const char *name)
{
    char *key = text_copy(without_prefix(name));
    key[strcspn(key, ".")] = '\0';
    for (char *c = key; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    return key;
}
