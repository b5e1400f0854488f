#include "bug_report.h"

#include "clause_link.h"
#include "files.h"
#include "table.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PASTED_BYTES = 16 << 10, TITLE_BYTES = 300 };

/* The fence is longer than any run of backticks in the text. */
static void print_block(FILE *out, const char *language, const char *text)
{
    char *fence = text_copy("```"), *printable = text_printable(text, strlen(text));
    while (strstr(printable, fence))
        text_append(&fence, "`");
    fprintf(out, "%s%s\n%s%s%s\n\n", fence, language, printable,
            text_ends_with(printable, "\n") ? "" : "\n", fence);
    free(fence);
    free(printable);
}

static void print_item(FILE *out, const char *name, const char *first, const char *second)
{
    fprintf(out, "- %s: ", name);
    print_markdown(out, first);
    fputs(*second ? ", " : "", out);
    print_markdown(out, second);
    fputc('\n', out);
}

/* The rest of the line after `label`, to be freed, or NULL. */
static char *text_after(const char *text, const char *label)
{
    const char *found = text ? strstr(text, label) : NULL;
    return found ? text_first_line(found + strlen(label), TITLE_BYTES) : NULL;
}

static void print_clause(FILE *out, const struct bug_report *report)
{
    char *clause = text_after(report->check->fault, "Clause: ");
    if (!clause)
        clause = text_after(report->check->message, "\nspecification: ");
    char *link = clause_link(clause ? clause : "", text_equal(report->result->area, "builtin"));
    fputs(clause ? "## Clause\n\n[" : "## Clause\n\nThe check names none. See [", out);
    print_markdown(out, clause ? clause : "the specification");
    fprintf(out, "](%s)\n\n", link);
    free(link);
    free(clause);
}

static void append_word(char **steps, const char *text)
{
    char *word = text_shell_word(text);
    text_append(steps, "%s ", word);
    free(word);
}

/* A folder of .icd files is the one way to name a driver that every loader takes. */
static void print_steps(FILE *out, const struct bug_report *report, const struct device *device)
{
    const struct words *settings = &report->about->driver.settings, *libraries = report->libraries;
    char *steps =
        text_format("cc repro.c -lOpenCL -lm\n%s", libraries->count ? "mkdir -p vendors\n" : "");
    for (size_t i = 0; i < libraries->count; i++) {
        text_append(&steps, "echo ");
        append_word(&steps, libraries->items[i]);
        text_append(&steps, "> vendors/%zu.icd\n", i);
    }
    text_append(&steps, "%s%s", settings->count || libraries->count ? "env " : "",
                libraries->count ? "OCL_ICD_VENDORS=\"$PWD/vendors/\" " : "");
    for (size_t i = 0; i < settings->count; i++)
        append_word(&steps, settings->items[i]);
    for (size_t i = 0; i < report->wrapper->count; i++)
        append_word(&steps, report->wrapper->items[i]);
    char *numbers = text_copy(device->index), *colon = strchr(numbers, ':');
    if (colon)
        *colon = ' ';
    text_append(&steps, "./a.out %s", numbers);
    fputs("## Steps\n\n", out);
    print_block(out, "sh", steps);
    fputs("The two numbers choose the platform and the device. ", out);
    print_markdown(out, report->standing);
    fputs("\n\n", out);
    free(numbers);
    free(steps);
}

static void print_files(FILE *out, const struct words *files)
{
    for (size_t i = files->count; i--;) {
        const char *path = files->items[i];
        char *text = text_ends_with(path, ".bin") ? NULL : file_read(path, MOST_PASTED_BYTES, NULL);
        fprintf(out, text ? "## %s\n\n" : "Attach `%s`.\n\n", basename(path));
        if (text)
            print_block(out, "c", text);
        free(text);
    }
}

bool bug_report_write(const struct bug_report *report, const char *path)
{
    const struct about *about = report->about;
    const struct device *device = devices_at(&about->devices, report->result->device);
    const struct check *check = report->check;
    FILE *out = fopen(path, "w");
    if (!out)
        return false;
    char *title = text_format(
        "%s%s%s %s", report->result->name, *check->name ? ":" : "", check->name,
        status_seen(check->status, check->observed) == STATUS_FAIL ? "gives a wrong answer"
                                                                   : "stops the driver");
    fputs("# ", out);
    print_markdown(out, title);
    fputs("\n\n", out);
    free(title);
    if (check->fault) {
        print_markdown(out, check->fault);
        fputs("\n\n", out);
    }
    print_item(out, "Driver", device->platform, device->platform_version);
    print_item(out, "Driver version", device->driver_version, "");
    print_item(out, "Device", device->name, device->version);
    print_item(out, "Host", about->host.os, about->host.cpu);
    fputc('\n', out);
    print_steps(out, report, device);
    fputs("## Expected and actual\n\n", out);
    if (report->printed && *report->printed) {
        fputs("From the reproducer:\n\n", out);
        print_block(out, "", report->printed);
    }
    fputs("From the test, in Clafoutis " CLAFOUTIS_VERSION ":\n\n", out);
    print_block(out, "", check->message ? check->message : status_name(check->status));
    if (report->result->command)
        print_block(out, "sh", report->result->command);
    print_clause(out, report);
    print_files(out, &report->program->files);
    const bool failed = ferror(out);
    return fclose(out) == 0 && !failed;
}
