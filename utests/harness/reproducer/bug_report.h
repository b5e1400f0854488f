/* report.md: a failure as a driver's tracker wants it. */
#ifndef CLAFOUTIS_REPRODUCER_BUG_REPORT_H
#define CLAFOUTIS_REPRODUCER_BUG_REPORT_H

#include "about.h"
#include "program.h"
#include "result.h"

struct bug_report {
    const struct about *about;
    const struct result *result;
    const struct check *check;
    const struct program *program;
    const char *standing;          /* a sentence on whether the program shows the failure */
    const char *printed;           /* by the program or its compiler; it may be NULL */
    const struct words *libraries; /* that --driver stands for */
    const struct words *wrapper;   /* the words of --wrap */
};

/* False if it could not be written. */
bool bug_report_write(const struct bug_report *report, const char *path);

#endif
