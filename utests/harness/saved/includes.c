#include "includes.h"

#include "hash.h"
#include "saved_words.h"
#include "text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 32, MAX_INCLUDES = 10000 };

struct inliner {
    FILE *out;
    include_finder *find;
    void *context;
    const char *open_paths[MAX_DEPTH];
    size_t depth, includes;
};

static bool is_too_large(const struct inliner *inliner)
{
    return inliner->includes > MAX_INCLUDES || ftell(inliner->out) > MAX_SAVED_SOURCE;
}

static bool is_open(const struct inliner *inliner, const char *path)
{
    for (size_t i = 0; i < inliner->depth; i++)
        if (text_equal(inliner->open_paths[i], path))
            return true;
    return false;
}

static void copy_file(struct inliner *inliner, const char *text, const char *path);

/* False if the line is to stay. */
static bool copy_included(struct inliner *inliner, const char *line, const char *includer)
{
    char name[256], *path = NULL;
    int end = 0;
    if (sscanf(line, " # include %*1[\"<]%255[^\">]%*1[\">]%n", name, &end) != 1 || !end ||
        inliner->depth == MAX_DEPTH)
        return false;
    char *text = inliner->find(inliner->context, name, includer, &path);
    const bool found = text != NULL;
    inliner->includes++;
    if (found && !is_open(inliner, path))
        copy_file(inliner, text, path);
    /* What follows the name may open a comment. */
    if (found)
        fprintf(inliner->out, "\n%s", line + end);
    free(text);
    free(path);
    return found;
}

static bool says_once(const char *line)
{
    int end = 0;
    (void)sscanf(line, " # pragma once%n", &end);
    return end > 0;
}

/* Follows comments, in which an #include is only text. */
static bool ends_in_comment(const char *line, bool in_comment)
{
    for (bool in_string = false; *line; line++)
        if (in_string && *line == '\\' && line[1])
            line++;
        else if (!in_comment && *line == '"')
            in_string = !in_string;
        else if (!in_comment && !in_string && text_starts_with(line, "//"))
            break;
        else if (!in_string && text_starts_with(line, in_comment ? "*/" : "/*"))
            in_comment = !in_comment, line++;
    return in_comment;
}

static void copy_file(struct inliner *inliner, const char *text, const char *path)
{
    const uint64_t guard = hash_text(HASH_START, text);
    char *copy = text_copy(text), *rest = copy;
    bool is_guarded = false, in_comment = false;
    inliner->open_paths[inliner->depth++] = path;
    while (rest && !is_too_large(inliner)) {
        const char *line = strsep(&rest, "\n");
        const bool is_directive = !in_comment && line[strspn(line, " \t")] == '#';
        if (is_directive && inliner->depth > 1 && !is_guarded && says_once(line)) {
            is_guarded = true;
            fprintf(inliner->out, "#ifndef ONCE_%" PRIx64 "\n#define ONCE_%" PRIx64, guard, guard);
        } else if (!is_directive || !copy_included(inliner, line, path)) {
            fputs(line, inliner->out);
        }
        in_comment = ends_in_comment(line, in_comment);
        if (rest)
            fputc('\n', inliner->out);
    }
    if (is_guarded)
        fputs("\n#endif", inliner->out);
    inliner->depth--;
    free(copy);
}

char *includes_inline(const char *source, const char *path, include_finder *find, void *context)
{
    char *text = NULL;
    size_t length;
    struct inliner inliner = {open_memstream(&text, &length), find, .context = context};
    if (!inliner.out)
        return NULL;
    copy_file(&inliner, source, path);
    const bool too_large = is_too_large(&inliner);
    if (fclose(inliner.out) != 0 || too_large)
        text_replace(&text, NULL);
    return text;
}
