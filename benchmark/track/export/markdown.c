#include "markdown.h"

#include "text.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_BODY_BYTES = 64000, MAX_LINE_BYTES = 2000 };

void comment_begin(struct comment *comment)
{
    comment->body = open_memstream(&comment->text, &comment->length);
    if (!comment->body)
        die("out of memory");
}

void comment_end(struct comment *comment, FILE *out)
{
    if (ferror(comment->body) || fclose(comment->body) != 0)
        die("out of memory");
    size_t written = 0, left_out = 0;
    char *rest = comment->text;
    for (const char *line; (line = strsep(&rest, "\n")) && (rest || *line);) {
        char *start = text_first_line(line, MAX_LINE_BYTES);
        const char *ending = line[strlen(start)] ? " ...\n" : "\n";
        written += strlen(start) + strlen(ending);
        if (written <= MAX_BODY_BYTES)
            fprintf(out, "%s%s", start, ending);
        else
            left_out += *line != '\0';
        free(start);
    }
    if (left_out)
        fprintf(out, "\n%zu more lines are left out, to fit a pull request.\n\n", left_out);
    free(comment->text);
}
