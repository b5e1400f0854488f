/* All that a case in C++ includes. A failure or a skip throws, so that destructors run. */
#ifndef CLAFOUTIS_UTEST_HELPER_HPP
#define CLAFOUTIS_UTEST_HELPER_HPP

#include "utest_helper.h"

#include <assert.h>

#ifdef __cplusplus

#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <iomanip>
#include <iostream>
#include <limits>
#include <string>
#include <vector>

/* OCL_UTEST and OCL_MEASURE name only the members that they set, at which g++ warns. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

/* Not a std::exception, so that a case's own handlers let it pass. */
struct ocl_case_ended {
};

inline void ocl_fail_on_exception(void (*run)())
{
    try {
        run();
    } catch (const ocl_case_ended &) {
        throw;
    } catch (const std::exception &error) {
        ocl_at(nullptr, 0);
        ocl_fail("uncaught exception: %s", error.what());
    } catch (...) {
        ocl_at(nullptr, 0);
        ocl_fail("uncaught exception");
    }
}

template <void (*run)()> void ocl_run_with_exceptions()
{
    ocl_set_unwinder([] { throw ocl_case_ended(); });
    try {
        ocl_fail_on_exception(run);
    } catch (const ocl_case_ended &) {
        /* The harness has recorded why. */
    }
}

#undef OCL_ENTRY
#define OCL_ENTRY(function) ocl_run_with_exceptions<function>

#endif
#endif
