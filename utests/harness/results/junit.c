#include "junit.h"

#include "files.h"
#include "result_checks.h"
#include "table.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum element { ELEMENT_NONE, ELEMENT_FAILURE, ELEMENT_ERROR, ELEMENT_SKIPPED, ELEMENT_COUNT };
static const char *const element_names[ELEMENT_COUNT] = {NULL, "failure", "error", "skipped"};

static enum element element_of(const struct result *result)
{
    const bool died = result->status == STATUS_CRASH || result->status == STATUS_TIMEOUT;
    if (result_fails_run(result))
        return died ? ELEMENT_ERROR : ELEMENT_FAILURE;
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
    fputs("<property", out);
    write_attribute(out, "name", name, "\n");
    write_attribute(out, "value", value, "\n");
    fputs("/>", out);
}

/* The first line is the summary. A skip says if it stands for a fault. */
static char *describe(const struct result *result, const char *type)
{
    if (result->verdict == VERDICT_SLOWER)
        return text_format("slower: %s in time", cell_change(result->change).text);
    const struct check *worst = checks_worst(&result->checks);
    char *text = text_copy("");
    const bool is_flake = result->status == STATUS_FLAKE;
    if (result->status == STATUS_EXPECTED_FAIL || (is_flake && result->tolerated))
        text_append(&text, "known %s: %s%s", is_flake ? "flake" : "fault",
                    result->fault ? result->fault : "", result->fault ? "\n" : "");
    text_append(&text, "%s", result->message ? result->message : type);
    for (size_t i = 0; i < result->checks.count; i++) {
        const struct check *check = &result->checks.items[i];
        if (check != worst && check->message && status_is_failure(check->status))
            text_append(&text, "\ncheck %s: %s", check->name, check->message);
    }
    return text;
}

static void write_problem(FILE *out, const struct result *result, const char *element)
{
    const char *type = result->verdict == VERDICT_SLOWER ? verdict_name(result->verdict)
                       : result->regressed               ? "regressed"
                                                         : status_name(result->status);
    char *text = describe(result, type);
    if (result->command && (result->status != STATUS_SKIP || result->regressed))
        text_append(&text, "\nreproduce: %s", result->command);
    fprintf(out, "<%s", element);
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
    if (element_of(result) != ELEMENT_NONE)
        write_problem(out, result, element_names[element_of(result)]);
    char *printed = text_copy(result->output);
    if (result_has_figure(result))
        text_append(&printed, "[Result: %s]\n", cell_value(result->value, result->unit).text);
    if (printed) {
        fputs("<system-out>", out);
        write_text(out, printed, strlen(printed));
        fputs("</system-out>", out);
    }
    free(printed);
    fputs("</testcase>\n", out);
}

/* Jenkins's xUnit schema allows properties only here, and not in a test case. */
static void write_figures(FILE *out, const struct run *run, size_t device)
{
    for (const struct result *result = run->results; result < run->results + run->count; result++)
        if (result->device == device && result_has_figure(result)) {
            char *name = text_format("%s (%s)", result->name, result->unit);
            write_property(out, name, cell_number(result->value).text);
            free(name);
        }
}

/* An error of its own, since a reader shows only what the file lists. */
static void write_early_end(FILE *out, const struct about *about)
{
    fputs("  <testsuite", out);
    write_attribute(out, "name", about->runner, "");
    fputs(" tests=\"1\" failures=\"0\" errors=\"1\">\n"
          "    <testcase classname=\"run\" name=\"complete\"><error type=\"incomplete\"",
          out);
    write_attribute(out, "message",
                    *about->ended_early ? about->ended_early : "The run ended early.", "");
    fputs("/></testcase>\n  </testsuite>\n", out);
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
    write_figures(out, run, device);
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
    if (run->about->complete == ANSWER_NO)
        write_early_end(file.stream, run->about);
    fputs("</testsuites>\n", file.stream);
    output_close(&file);
}
