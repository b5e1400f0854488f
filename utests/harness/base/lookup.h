/* Finds a number by its key among very many. Start from {0}. */
#ifndef CLAFOUTIS_BASE_LOOKUP_H
#define CLAFOUTIS_BASE_LOOKUP_H

#include <stddef.h>
#include <stdint.h>

#define LOOKUP_ABSENT SIZE_MAX

struct lookup {
    void *tree;
};

/* Gives the key this number unless it has one already. Returns the number that it then has. */
size_t lookup_add(struct lookup *lookup, const char *key, size_t number);
size_t lookup_find(const struct lookup *lookup, const char *key);
void lookup_free(struct lookup *lookup);

#endif
