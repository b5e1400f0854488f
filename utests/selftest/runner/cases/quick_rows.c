/* This runner's quick set. The cases without a row are in it whole. */
#include "utests/api/quick.h"

#include "trace.h"

static const struct ocl_quick_row rows[] = {
    {"traced", "[a-d] !c"},
    {"traced", "k"},
    {"sized", ""},
};

OCL_QUICK_SET(rows)

/* A further row, for the tests of rows that have gone stale. */
__attribute__((constructor)) static void add_row_from_environment(void)
{
    const struct ocl_quick_row row = {setting("SELFTEST_QUICK_CASE"),
                                      setting("SELFTEST_QUICK_VARIANTS")};
    if (*row.case_name)
        ocl_register_quick_set(&row, 1);
}
