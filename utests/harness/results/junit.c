#include "junit.h"

#include "files.h"
#include "table.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum element { ELEMENT_NONE, ELEMENT_FAILURE, ELEMENT_ERROR, ELEMENT_SKIPPED, ELEMENT_COUNT };
static const char *const element_names[ELEMENT_COUNT] = {NULL, "failure", "error", "skipped"};

static enum element element_of(const struct result *result)
{
    if (result->status == STATUS_CRASH || result->status == STATUS_TIMEOUT)
        return ELEMENT_ERROR;
    if (result_fails_run(result))
        return ELEMENT_FAILURE;
    const bool passed = result->status == STATUS_PASS || result->status == STATUS_UNEXPECTED_PASS;
    return passed ? ELEMENT_NONE : ELEMENT_SKIPPED;
}

static void write_text(FILE *out, const char *text, size_t length)
{
    char *printable = text_printable(text, length);
    text_write_xml(out, printable);
    free(printable);
}

static void write_attribute(FILE *out, const char *name, const char *value, const char *stops)
{
    fprintf(out, " %s=\"", name);
    write_text(out, value, strcspn(value, stops));
    fputc('"', out);
}

static void write_property(FILE *out, const char *name, const char *value)
{
    fprintf(out, "<property name=\"%s\"", name);
    write_attribute(out, "value", value, "\n");
    fputs("/>", out);
}

static void write_problem(FILE *out, const struct result *result, const char *element)
{
    const bool slower = result->verdict == VERDICT_SLOWER;
    const char *type = slower ? verdict_name(result->verdict) : status_name(result->status);
    char *text = slower ? text_format("slower: %s in time", cell_change(result->change).text)
                        : text_copy(result->message ? result->message : type);
    if (result->command && result->status != STATUS_SKIP)
        text_append(&text, "\nreproduce: %s", result->command);
    fprintf(out, "<%s", element);
    if (element_of(result) != ELEMENT_SKIPPED)
        write_attribute(out, "type", type, "");
    write_attribute(out, "message", text, "\n");
    fputc('>', out);
    write_text(out, text, strlen(text));
    fprintf(out, "</%s>", element);
    free(text);
}

static void write_case(FILE *out, const struct result *result)
{
    fputs("    <testcase", out);
    write_attribute(out, "classname", result->name, "/");
    write_attribute(out, "name", result->name, "");
    fprintf(out, " time=\"%.3f\">", fmax(result->duration, 0));
    if (result_has_figure(result)) {
        fputs("<properties>", out);
        write_property(out, "value", cell_number(result->value).text);
        write_property(out, "unit", result->unit);
        fputs("</properties>", out);
    }
    if (element_of(result) != ELEMENT_NONE)
        write_problem(out, result, element_names[element_of(result)]);
    if (result->output) {
        fputs("<system-out>", out);
        write_text(out, result->output, strlen(result->output));
        fputs("</system-out>", out);
    }
    fputs("</testcase>\n", out);
}

static void write_suite(FILE *out, const struct run *run, size_t device)
{
    size_t counts[ELEMENT_COUNT] = {0}, tests = 0;
    double seconds = 0;
    for (const struct result *result = run->results; result < run->results + run->count; result++)
        if (result->device == device) {
            counts[element_of(result)]++;
            tests++;
            seconds += fmax(result->duration, 0);
        }
    char *name = text_format("%s on %s", run->about->runner, run_device(run, device)->name);
    fputs("  <testsuite", out);
    write_attribute(out, "name", name, "\n");
    free(name);
    fprintf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\" time=\"%.3f\">\n",
            tests, counts[ELEMENT_FAILURE], counts[ELEMENT_ERROR], counts[ELEMENT_SKIPPED],
            seconds);
    fputs("    <properties>", out);
    write_property(out, "platform", run_device(run, device)->platform);
    write_property(out, "driver_version", run_device(run, device)->driver_version);
    fputs("</properties>\n", out);
    for (size_t i = 0; i < run->count; i++)
        if (run->results[i].device == device)
            write_case(out, &run->results[i]);
    fputs("  </testsuite>\n", out);
}

void junit_write(const struct run *run, const char *path)
{
    struct output_file file = output_open(path);
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n", file.stream);
    for (size_t device = 0; device < run->about->devices.count; device++)
        write_suite(file.stream, run, device);
    fputs("</testsuites>\n", file.stream);
    output_close(&file);
}
