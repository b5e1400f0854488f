#include "includes.h"

#include "hash.h"
#include "saved_words.h"
#include "text.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\v\f"

enum { MAX_DEPTH = 32, MAX_INCLUDES = 10000 };

struct inliner {
    FILE *out;
    include_finder *find;
    void *context;
    const char *open_paths[MAX_DEPTH];
    size_t depth, includes;
    bool has_moved_lines; /* an included file has been put in */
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
static bool copy_included(struct inliner *inliner, const char *line, size_t number,
                          const char *includer)
{
    char name[256], *path = NULL;
    int end = 0;
    if (sscanf(line, " # include %*1[\"<]%255[^\">]%*1[\">]%n", name, &end) != 1 || !end ||
        inliner->depth == MAX_DEPTH)
        return false;
    char *text = inliner->find(inliner->context, name, includer, &path);
    const bool found = text != NULL;
    inliner->includes++;
    inliner->has_moved_lines |= found;
    if (found && !is_open(inliner, path)) {
        fputs("#line 1\n", inliner->out);
        copy_file(inliner, text, path);
    }
    /* What follows the name may open a comment. */
    if (found)
        fprintf(inliner->out, "\n#line %zu\n%s", number, line + end);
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

/* A #line in the branch above may have been left out with it. */
static bool ends_branch(const char *line)
{
    char word[8] = "";
    (void)sscanf(line, " # %7[a-z]", word);
    return text_equal(word, "endif") || text_equal(word, "else") || text_equal(word, "elif");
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
    for (size_t number = 1; rest && !is_too_large(inliner); number++) {
        const char *line = strsep(&rest, "\n");
        const bool is_directive = !in_comment && line[strspn(line, " \t")] == '#';
        if (is_directive && inliner->depth > 1 && !is_guarded && says_once(line)) {
            is_guarded = true;
            fprintf(inliner->out, "#ifndef ONCE_%" PRIx64 "\n#define ONCE_%" PRIx64 "\n#line %zu",
                    guard, guard, number + 1);
        } else if (!is_directive || !copy_included(inliner, line, number, path)) {
            fputs(line, inliner->out);
        }
        in_comment = ends_in_comment(line, in_comment);
        if (is_directive && inliner->has_moved_lines && ends_branch(line) && !in_comment &&
            !strchr(line, '\\'))
            fprintf(inliner->out, "\n#line %zu", number + 1);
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

/* Past the backslashes that join lines. */
static const char *past_joints(const char *at)
{
    for (;;) {
        const size_t backslash = *at == '\\' ? 1 : text_starts_with(at, "?\?/") ? 3 : 0;
        const char *end = at + backslash + (backslash ? strspn(at + backslash, BLANKS) : 0);
        if (!backslash || !strspn(end, "\r\n"))
            return at;
        at = end + strspn(end, "\r\n");
    }
}

/* What follows `word`, if the compiler reads that at `at`; otherwise NULL. */
static const char *past_word(const char *at, const char *word)
{
    for (; *word; word++, at++)
        if (*(at = past_joints(at)) != *word)
            return NULL;
    return at;
}

static const char *past_blanks_and_comments(const char *at)
{
    for (bool in_comment = false; *(at = past_joints(at));) {
        const char *after = past_word(at, in_comment ? "*/" : "/*");
        if (!after && !in_comment && !strchr(BLANKS, *at) && (unsigned char)*at <= SCHAR_MAX)
            break;
        in_comment ^= after != NULL;
        at = after ? after : at + 1;
    }
    return at;
}

const char *includes_next_left(const char *text)
{
    static const char *const signs[] = {"#", "%:", "?\?="};
    static const char *const names[] = {"include", "import", "embed", "__include"};
    for (const char *at = text; (at = strpbrk(at, "#%?")); at++) {
        /* A directive starts its line, but for comments. */
        const char *before = at;
        while (before > text && strchr(BLANKS, before[-1]))
            before--;
        if (before > text && before[-1] != '/' && before[-1] > ' ' && before[-1] <= '~')
            continue;
        for (size_t i = 0; i < COUNT(signs); i++) {
            const char *sign_end = past_word(at, signs[i]);
            const char *name = sign_end ? past_blanks_and_comments(sign_end) : "";
            for (size_t k = 0; k < COUNT(names); k++)
                if (past_word(name, names[k]))
                    return name;
        }
    }
    return NULL;
}
