/* Which variants `--quick` runs. A case that has no row is in the quick set with all of its default
 * variants, so a new case is never left out by accident. */
#ifndef CLAFOUTIS_API_QUICK_H
#define CLAFOUTIS_API_QUICK_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

struct ocl_quick_row {
    const char *case_name;
    /* Globs for what follows "case/", with spaces between. One that starts with '!' takes its
     * matches out again: "2d* 3d_* !*_recorded". "" leaves the whole case out. */
    const char *variants;
};

/* Outside any function, after an array of rows. --quick refuses to run if a row has no case, or if
 * a glob matches none of the case's default variants. */
#define OCL_QUICK_SET(rows)                                                                        \
    __attribute__((constructor)) static void ocl_register_quick_##rows(void)                       \
    {                                                                                              \
        ocl_register_quick_set(rows, sizeof(rows) / sizeof(rows)[0]);                              \
    }
void ocl_register_quick_set(const struct ocl_quick_row *rows, size_t count);

#ifdef __cplusplus
}
#endif

#endif
