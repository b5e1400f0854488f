#include "printed.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

/* The real output and the file in its place, during a capture. */
static int real_output = -1, captured = -1;

static void restore(void *unused)
{
    (void)unused;
    fflush(stdout);
    if (real_output >= 0) {
        dup2(real_output, STDOUT_FILENO);
        close(real_output);
    }
    if (captured >= 0)
        close(captured);
    real_output = captured = -1;
}

void ocl_begin_capture(void)
{
    restore(NULL);
    ocl_defer(restore, NULL);
    real_output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    captured = memfd_create("printed", MFD_CLOEXEC);
    /* Without O_APPEND, a driver's threads could write over each other's text. */
    if (real_output < 0 || captured < 0 || fcntl(captured, F_SETFL, O_APPEND) < 0 ||
        dup2(captured, STDOUT_FILENO) < 0)
        ocl_fail("cannot capture the standard output: %s", strerror(errno));
}

const char *ocl_end_capture(void)
{
    fflush(stdout);
    const off_t size = lseek(captured, 0, SEEK_END);
    char *text = ocl_alloc_zeroed(size + 1);
    if (size < 0 || pread(captured, text, size, 0) != size)
        ocl_fail("cannot read the captured output: %s", strerror(errno));
    restore(NULL);
    /* A null byte would hide what follows it. */
    for (off_t i = 0; i < size; i++)
        if (!text[i])
            text[i] = '?';
    return text;
}

const char *(ocl_printed_by_launch)(size_t work_items, size_t group_size)
{
    ocl_begin_capture();
    ocl_launch(kernel, 1, &work_items, &group_size);
    OCL_FINISH();
    return ocl_end_capture();
}
