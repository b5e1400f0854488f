/* Lists of strings, and of names with a string each. Start from {0}. */
#ifndef CLAFOUTIS_BASE_WORDS_H
#define CLAFOUTIS_BASE_WORDS_H

#include <stdbool.h>
#include <stddef.h>

struct words {
    char **items;
    size_t count;
};

/* Adds a copy. */
void words_add(struct words *words, const char *word);
bool words_contain(const struct words *words, const char *word);
/* Each of the words that spaces separate in the text, once. NULL has none. */
struct words words_distinct(const char *text);
/* To be freed. */
char *words_join(const struct words *words, const char *separator);
void words_free(struct words *words);

struct named_text {
    char *name, *text;
};

struct named_texts {
    struct named_text *items;
    size_t count;
};

/* Copies both, and replaces any text of that name. */
void named_texts_set(struct named_texts *texts, const char *name, const char *text);
/* NULL if there is none. */
const char *named_texts_find(const struct named_texts *texts, const char *name);

#endif
