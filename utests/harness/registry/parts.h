/* The parts that a shrunk variant keeps, which end its name: "case/real_12-only-3-7_9" keeps the
 * parts 3, 7, 8 and 9. */
#ifndef CLAFOUTIS_REGISTRY_PARTS_H
#define CLAFOUTIS_REGISTRY_PARTS_H

#include <stdbool.h>
#include <stddef.h>

/* In rising order. Start from {0}. */
struct parts {
    size_t *items;
    size_t count;
};

void parts_add(struct parts *parts, size_t number);
bool parts_contain(const struct parts *parts, size_t number);
void parts_free(struct parts *parts);

/* The ending for a name, to be freed. */
char *parts_to_text(const struct parts *parts);
/* False unless the text is such an ending. */
bool parts_from_text(const char *text, struct parts *parts);
/* Where that ending starts in a generator's name, or else the name's end. */
const char *parts_in_name(const char *name);

#endif
