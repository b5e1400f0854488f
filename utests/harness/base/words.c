#include "words.h"

#include "text.h"

#include <stdlib.h>
#include <string.h>

void words_add(struct words *words, const char *word)
{
    APPEND(words->items, words->count, text_copy(word));
}

bool words_contain(const struct words *words, const char *word)
{
    for (size_t i = 0; i < words->count; i++)
        if (text_equal(words->items[i], word))
            return true;
    return false;
}

struct words words_distinct(const char *text)
{
    struct words words = {0};
    char *copy = text_copy(text), *rest = copy;
    for (const char *word; (word = strsep(&rest, " "));)
        if (*word && !words_contain(&words, word))
            words_add(&words, word);
    free(copy);
    return words;
}

char *words_join(const struct words *words, const char *separator)
{
    char *joined = text_copy("");
    for (size_t i = 0; i < words->count; i++)
        text_append(&joined, "%s%s", i ? separator : "", words->items[i]);
    return joined;
}

void words_free(struct words *words)
{
    for (size_t i = 0; i < words->count; i++)
        free(words->items[i]);
    free(words->items);
    *words = (struct words){0};
}

static size_t place_of(const struct named_texts *texts, const char *name)
{
    size_t at = 0;
    while (at < texts->count && !text_equal(texts->items[at].name, name))
        at++;
    return at;
}

void named_texts_set(struct named_texts *texts, const char *name, const char *text)
{
    const size_t at = place_of(texts, name);
    if (at == texts->count)
        APPEND(texts->items, texts->count, (struct named_text){text_copy(name), NULL});
    text_replace(&texts->items[at].text, text_copy(text));
}

const char *named_texts_find(const struct named_texts *texts, const char *name)
{
    const size_t at = place_of(texts, name);
    return at < texts->count ? texts->items[at].text : NULL;
}
