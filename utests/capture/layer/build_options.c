#include "build_options.h"

#include "text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* With its quotes, to be freed; NULL at the end. */
static char *next_word(const char **rest)
{
    while (isspace((unsigned char)**rest))
        ++*rest;
    const char *start = *rest;
    for (bool quoted = false; **rest && (quoted || !isspace((unsigned char)**rest)); ++*rest)
        quoted ^= **rest == '"';
    return *rest > start ? text_format("%.*s", (int)(*rest - start), start) : NULL;
}

static void add_folder(struct words *folders, char *word)
{
    const bool quoted = *word == '"' || *word == '\'';
    if (quoted)
        word[strlen(word) - 1] = '\0';
    words_add(folders, word + (quoted && *word));
}

char *build_options_split(const char *options, struct words *folders)
{
    char *kept = text_copy("");
    const char *rest = options ? options : "";
    bool awaits_folder = false;
    for (char *word; (word = next_word(&rest)); free(word)) {
        if (awaits_folder || (text_starts_with(word, "-I") && word[2]))
            add_folder(folders, awaits_folder ? word : word + 2);
        else if (!text_equal(word, "-I") && !text_equal(word, "-create-library") &&
                 !text_equal(word, "-enable-link-options"))
            text_append(&kept, "%s%s", *kept ? " " : "", word);
        awaits_folder = !awaits_folder && text_equal(word, "-I");
    }
    for (char *end; (end = strpbrk(kept, "\r\n"));)
        *end = ' ';
    return kept;
}
