/* A table, printed aligned or as Markdown, and the cells that reports share. */
#ifndef CLAFOUTIS_RESULTS_TABLE_H
#define CLAFOUTIS_RESULTS_TABLE_H

#include "die.h"

#include <stdbool.h>
#include <stdio.h>

enum colour { COLOUR_NONE, COLOUR_RED, COLOUR_GREEN, COLOUR_YELLOW, COLOUR_DIM, COLOUR_BOLD };
enum table_style { TABLE_TEXT, TABLE_MARKDOWN };

/* Prints in colour if `out` is a terminal and NO_COLOR is not set. */
void print_coloured(FILE *out, enum colour colour, const char *text);
/* Prints text so that Markdown shows it as it is, on one line. */
void print_markdown(FILE *out, const char *text);

struct table;
/* `titles` is "name|>time"; a '>' aligns the column to the right. */
struct table *table_new(const char *titles);
/* Cells fill the rows from left to right. */
void table_add(struct table *table, enum colour colour, const char *format, ...) PRINTF_LIKE(3);
/* Leaves out columns in which every cell is empty, and frees the table. */
void table_print(struct table *table, FILE *out, enum table_style style);

/* Short texts, returned by value so that they can be arguments. Each is "" for a NaN. */
struct cell {
    char text[96];
};
struct cell cell_number(double value);                   /* three significant digits or more */
struct cell cell_value(double value, const char *unit);  /* "81.2 GB/s" */
struct cell cell_seconds(double seconds);                /* "2.22 ms" */
struct cell cell_figure(double value, const char *unit); /* whichever of those two fits */
struct cell cell_change(double change);                  /* "+5.1%" */

#endif
