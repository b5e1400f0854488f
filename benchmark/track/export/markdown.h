/* Markdown that fits a comment on a pull request, which holds 65,536 characters. */
#ifndef CLAFOUTIS_TRACK_MARKDOWN_H
#define CLAFOUTIS_TRACK_MARKDOWN_H

#include <stdio.h>

/* Write the most important part of the body first. */
struct comment {
    FILE *body;
    char *text;
    size_t length;
};

void comment_begin(struct comment *comment);
/* Prints the lines that fit, and how many did not. Leaves room for a few lines of totals. */
void comment_end(struct comment *comment, FILE *out);

#endif
