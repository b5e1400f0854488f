/* Every buffer command behind one signature, for rules that hold for them all. */
#ifndef CLAFOUTIS_CASES_BUFFER_COMMANDS_H
#define CLAFOUTIS_CASES_BUFFER_COMMANDS_H

#include "utests/utest_helper.h"

#define BARS_READS (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS)
#define BARS_WRITES (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS)

/* The room on a command's other side, be that host memory or a second buffer. */
enum { OTHER_SIDE_SIZE = 4096 };
enum { BUFFER_COMMANDS = 11 };

extern const struct buffer_command {
    const char *name;
    /* Acts on `size` bytes at `offset`, and returns the driver's status. */
    cl_int (*enqueue)(cl_mem buffer, size_t offset, size_t size, cl_event *event);
    cl_command_type type;
    cl_mem_flags barred_by; /* the host access flags that forbid it */
} buffer_commands[BUFFER_COMMANDS];

#endif
