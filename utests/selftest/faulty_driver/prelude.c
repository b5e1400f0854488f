/* The layer that puts the prelude of each chosen fault before every program. */
#include "fault.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_TABLES = 16 };
static struct {
    const struct prelude_fault *rows;
    size_t count;
} tables[MAX_TABLES];
static size_t table_count;

static char *prelude;
static cl_icd_dispatch real;

static cl_program create_program(cl_context context, cl_uint count, const char **strings,
                                 const size_t *lengths, cl_int *status)
{
    return create_after_prelude(&real, prelude, context, count, strings, lengths, status);
}

static void install(cl_icd_dispatch *table)
{
    size_t length;
    FILE *text = open_memstream(&prelude, &length);

    if (!text)
        abort();
    for (size_t i = 0; i < table_count; i++)
        for (size_t row = 0; row < tables[i].count; row++)
            if (tables[i].rows[row].fault.on)
                fputs(tables[i].rows[row].prelude, text);
    fputs("#line 1\n", text);
    fclose(text);
    real = *table;
    table->clCreateProgramWithSource = create_program;
}

void register_prelude_faults(struct prelude_fault *table, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        table[i].fault.install = install;
        register_fault(&table[i].fault);
    }
    if (table_count == MAX_TABLES)
        abort();
    tables[table_count].rows = table;
    tables[table_count++].count = count;
}
