#include "lookup.h"

#include "text.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

struct node {
    const char *key;
    size_t number;
    char key_bytes[];
};

static int by_key(const void *a, const void *b)
{
    return strcmp(((const struct node *)a)->key, ((const struct node *)b)->key);
}

size_t lookup_add(struct lookup *lookup, const char *key, size_t number)
{
    const size_t size = strlen(key) + 1;
    struct node *node = allocate(1, sizeof *node + size);
    node->key = memcpy(node->key_bytes, key, size);
    node->number = number;
    struct node *const *kept = tsearch(node, &lookup->tree, by_key);
    if (!kept)
        die("out of memory");
    if (*kept != node)
        free(node);
    return (*kept)->number;
}

size_t lookup_find(const struct lookup *lookup, const char *key)
{
    struct node *const *found = tfind(&(struct node){.key = key}, &lookup->tree, by_key);
    return found ? (*found)->number : LOOKUP_ABSENT;
}

void lookup_free(struct lookup *lookup)
{
    tdestroy(lookup->tree, free);
    lookup->tree = NULL;
}
