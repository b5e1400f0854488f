/* SCRIPT says how each part ends: "one:nan=fail two:=skip". The rest pass. */
#include "utests/utest_helper.h"

#include <sys/stat.h>

static bool is_told(const char *check, const char *ending)
{
    const char *script = getenv("SCRIPT"), *variant = ocl_axis_row("variant");
    return script && strstr(script, ocl_format("%s:%s=%s", variant, check, ending));
}

static void end_as_told(const char *check)
{
    if (is_told(check, "crash") || (is_told(check, "first_crash") && mkdir("crashed", 0700) == 0))
        abort();
    if (is_told(check, "report"))
        fputs("driver.c:1:2: runtime error: made up\n", stderr);
    if (is_told(check, "host_overrun"))
        memset(ocl_alloc(4), 0, 5);
    if (is_told(check, "device_overrun"))
        OCL_CALL(clEnqueueWriteBuffer, queue, ocl_output_buffer(4), CL_TRUE, 0, 5, "abcd", 0, NULL,
                 NULL);
    if (is_told(check, "outer_overrun"))
        OCL_CALL(clEnqueueWriteBuffer, queue, buf[0], CL_TRUE, 0, 5, "abcd", 0, NULL, NULL);
    if (is_told(check, "skip"))
        ocl_skip("needs a feature");
    if (is_told(check, "machine"))
        ocl_skip_for_machine("needs more memory");
    if (is_told(check, "huge"))
        ocl_require_memory(1e18, 1e18);
    OCL_ASSERTM(!is_told(check, "fail"), "told to fail");
}

static void scripted(void)
{
    static const char *const checks[] = {"nan", "huge_2", "huge_4", "ordinary"};
    if (is_told("", "output"))
        buf[0] = ocl_output_buffer(4);
    if (is_told("", "gate")) {
        cl_event gate;
        OCL_CALL2(clCreateUserEvent, gate, ctx);
        OCL_CALL(clEnqueueBarrierWithWaitList, queue, 1, &gate, NULL);
    }
    end_as_told("");
    if (is_told("", "measure"))
        OCL_MEASURE(.items = 1) {
            OCL_FLUSH();
        }
    for (size_t i = 0; i < OCL_COUNT(checks); i++)
        OCL_CHECK("%s", checks[i]) {
            end_as_told(checks[i]);
        }
}

OCL_CASE(scripted, "Ends each check as SCRIPT says.")
{
    static const char *const variants[] = {"one", "two", "three", "four"};
    OCL_AXIS_NAMES(variant, variants)
        OCL_UTEST(NULL);
}
