#include "quick_set.h"

#include "names.h"
#include "text.h"
#include "utests/api/quick.h"

#include <stdlib.h>
#include <string.h>

static struct ocl_quick_row *rows;
static size_t row_count;

void ocl_register_quick_set(const struct ocl_quick_row *added, size_t count)
{
    for (size_t i = 0; i < count; i++)
        APPEND(rows, row_count, added[i]);
}

void quick_set_forget(void)
{
    row_count = 0;
}

static void mark_matches(const char *case_name, const char *glob, const struct words *names,
                         bool *members, bool is_member)
{
    const size_t length = strlen(case_name);
    bool any = false;
    for (size_t i = 0; i < names->count; i++) {
        const char *name = names->items[i];
        if (strncmp(name, case_name, length) != 0 || (name[length] && name[length] != '/'))
            continue;
        if (name_matches(glob, text_without_prefix(name + length, "/"))) {
            members[i] = is_member;
            any = true;
        }
    }
    if (!any)
        die("OCL_QUICK_SET has %s/%s, which matches no default variant; correct that row",
            case_name, glob);
}

bool *quick_set_members(const struct words *names)
{
    bool *members = allocate(names->count, sizeof *members);
    memset(members, true, names->count * sizeof *members);
    /* First for all rows, so that a second row of a case adds to the first. */
    for (const struct ocl_quick_row *row = rows; row < rows + row_count; row++)
        mark_matches(row->case_name, "*", names, members, false);
    for (const struct ocl_quick_row *row = rows; row < rows + row_count; row++) {
        struct words globs = words_distinct(row->variants);
        for (size_t i = 0; i < globs.count; i++)
            mark_matches(row->case_name, text_without_prefix(globs.items[i], "!"), names, members,
                         *globs.items[i] != '!');
        words_free(&globs);
    }
    return members;
}
