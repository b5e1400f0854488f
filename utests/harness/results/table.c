#include "table.h"

#include "result.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct entry {
    char *text;
    enum colour colour;
};

struct column {
    bool right, used;
    size_t width;
};

struct table {
    struct column *columns;
    struct entry *entries; /* the first row holds the titles */
    size_t column_count, entry_count;
};

void print_coloured(FILE *out, enum colour colour, const char *text)
{
    static const char *const codes[] = {"", "1;31", "32", "33", "2", "1"};
    const char *refused = getenv("NO_COLOR");
    if (colour != COLOUR_NONE && !(refused && *refused) && isatty(fileno(out)))
        fprintf(out, "\033[%sm%s\033[0m", codes[colour], text);
    else
        fputs(text, out);
}

void print_markdown(FILE *out, const char *text)
{
    for (const char *c = text; *c; c++) {
        if (strchr("\\`*_[]<>|&~$#!@", *c))
            fputc('\\', out);
        fputc(*c == '\n' ? ' ' : *c, out);
    }
}

struct table *table_new(const char *titles)
{
    struct table *table = allocate(1, sizeof *table);
    char *copy = text_copy(titles), *rest = copy;
    for (const char *title; (title = strsep(&rest, "|"));) {
        const bool right = *title == '>';
        APPEND(table->columns, table->column_count, (struct column){.right = right});
        table_add(table, COLOUR_BOLD, "%s", title + right);
    }
    free(copy);
    return table;
}

void table_add(struct table *table, enum colour colour, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *raw = text_vformat(format, arguments);
    va_end(arguments);
    raw[strcspn(raw, "\n")] = '\0';
    APPEND(table->entries, table->entry_count,
           (struct entry){text_printable(raw, strlen(raw)), colour});
    free(raw);
}

static size_t display_width(const char *text)
{
    size_t width = 0;
    for (; *text; text++)
        width += (*text & 0xc0) != 0x80;
    return width;
}

static void print_text_row(const struct table *table, const struct entry *row, FILE *out)
{
    /* Padding is owed until a cell needs it, so that no line ends in spaces. */
    size_t owed = 0;
    for (size_t i = 0; i < table->column_count; i++) {
        const struct column *column = &table->columns[i];
        if (!column->used)
            continue;
        const size_t padding = column->width - display_width(row[i].text);
        owed += column->right ? padding : 0;
        if (*row[i].text) {
            fprintf(out, "%*s", (int)owed, "");
            print_coloured(out, row[i].colour, row[i].text);
            owed = 0;
        }
        owed += 2 + (column->right ? 0 : padding);
    }
    fputc('\n', out);
}

static void print_markdown_row(const struct table *table, const struct entry *row, FILE *out)
{
    for (size_t i = 0; i < table->column_count; i++) {
        if (!table->columns[i].used)
            continue;
        const char *emphasis = row[i].colour == COLOUR_RED && *row[i].text ? "**" : "";
        fprintf(out, "| %s", emphasis);
        print_markdown(out, row[i].text);
        fprintf(out, "%s ", emphasis);
    }
    fputs("|\n", out);
    if (row != table->entries)
        return;
    for (size_t i = 0; i < table->column_count; i++)
        if (table->columns[i].used)
            fputs(table->columns[i].right ? "|---:" : "|---", out);
    fputs("|\n", out);
}

void table_print(struct table *table, FILE *out, enum table_style style)
{
    const size_t columns = table->column_count;
    for (size_t i = 0; i < table->entry_count; i++) {
        struct column *column = &table->columns[i % columns];
        const size_t width = display_width(table->entries[i].text);
        column->width = width > column->width ? width : column->width;
        column->used |= i >= columns && width;
    }
    for (size_t i = 0; table->entry_count > columns && i + columns <= table->entry_count;
         i += columns)
        (style == TABLE_TEXT ? print_text_row : print_markdown_row)(table, table->entries + i, out);
    for (size_t i = 0; i < table->entry_count; i++)
        free(table->entries[i].text);
    free(table->entries);
    free(table->columns);
    free(table);
}

struct cell cell_number(double value)
{
    struct cell cell = {""};
    const double size = fabs(value);
    if (size >= 1e9 || size < 1e-4)
        snprintf(cell.text, sizeof cell.text, "%.3g", value);
    else if (!isnan(value))
        snprintf(cell.text, sizeof cell.text, "%.*f", (int)fmax(0, 2 - floor(log10(size))), value);
    return cell;
}

struct cell cell_value(double value, const char *unit)
{
    struct cell cell = {""};
    if (!isnan(value) && unit)
        snprintf(cell.text, sizeof cell.text, "%.24s %.64s", cell_number(value).text, unit);
    return cell;
}

struct cell cell_seconds(double seconds)
{
    static const char *const units[] = {"s", "ms", "us", "ns"};
    size_t unit = 0;
    for (; seconds < 1 && unit + 1 < COUNT(units); unit++)
        seconds *= 1e3;
    return cell_value(seconds, units[unit]);
}

struct cell cell_figure(double value, const char *unit)
{
    return unit && unit_seconds(unit) > 0 ? cell_seconds(value_cost(value, unit))
                                          : cell_value(value, unit);
}

struct cell cell_change(double change)
{
    struct cell cell = {""};
    if (!isnan(change))
        snprintf(cell.text, sizeof cell.text, "%+.1f%%", 100 * change);
    return cell;
}
