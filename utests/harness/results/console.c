#include "console.h"

#include "result_checks.h"
#include "table.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { WIDEST_NAME_COLUMN = 56, LISTED_CHECKS = 5, CHECK_MESSAGE_BYTES = 160 };

static struct {
    FILE *out;
    int name_width;
    bool terminal, verbose, showing_progress;
} console;

void console_open(FILE *out, size_t longest_name, bool verbose)
{
    console.out = out;
    console.terminal = isatty(fileno(out)) && !text_equal(getenv("TERM"), "dumb");
    console.verbose = verbose;
    if (console.terminal)
        console.name_width = longest_name < WIDEST_NAME_COLUMN ? longest_name : WIDEST_NAME_COLUMN;
}

FILE *console_stream(void)
{
    if (console.showing_progress)
        fputs("\r\033[K", console.out);
    console.showing_progress = false;
    return console.out;
}

bool console_is_terminal(void)
{
    return console.terminal;
}

void console_progress(const char *format, ...)
{
    if (!console.terminal)
        return;
    /* A line that wraps cannot be erased. */
    struct winsize size = {0};
    ioctl(fileno(console.out), TIOCGWINSZ, &size);
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, size.ws_col && size.ws_col < sizeof line ? size.ws_col : 80, format, arguments);
    va_end(arguments);
    print_coloured(console_stream(), COLOUR_DIM, line);
    fflush(console.out);
    console.showing_progress = true;
}

static void print_indented(const char *prefix, const char *text)
{
    char *printable = text_printable(text, strlen(text)), *rest = printable;
    for (const char *line; (line = strsep(&rest, "\n")) && (rest || *line);)
        fprintf(console.out, "    %s%s\n", prefix, line);
    free(printable);
}

static void print_marker(const struct result *result)
{
    static const struct {
        const char *text;
        enum colour colour;
    } markers[STATUS_COUNT] = {
        [STATUS_PASS] = {"[SUCCESS]", COLOUR_GREEN},
        [STATUS_FAIL] = {"[FAILED]", COLOUR_RED},
        [STATUS_CRASH] = {"[FAILED] crash", COLOUR_RED},
        [STATUS_TIMEOUT] = {"[FAILED] timeout", COLOUR_RED},
        [STATUS_SKIP] = {"[SKIPPED]", COLOUR_DIM},
        [STATUS_EXPECTED_FAIL] = {"[KNOWN FAULT]", COLOUR_YELLOW},
        [STATUS_UNEXPECTED_PASS] = {"[UNEXPECTED PASS]", COLOUR_YELLOW},
        [STATUS_FLAKE] = {"[FLAKE]", COLOUR_YELLOW},
    };
    fputs("    ", console.out);
    if (result->status == STATUS_PASS && result_fails_run(result)) {
        print_coloured(console.out, COLOUR_RED,
                       result->verdict == VERDICT_SLOWER ? "[FAILED] slower" : "[FAILED]");
        return;
    }
    if (!status_is_failure(result->status) && result->status != STATUS_PASS &&
        result_fails_run(result))
        print_coloured(console.out, COLOUR_RED, "[FAILED] ");
    print_coloured(console.out, markers[result->status].colour, markers[result->status].text);
}

/* The worst check's message is the result's. Any others get a line each, and only the first few. */
static void print_other_failed_checks(const struct result *result)
{
    const struct check *worst = checks_worst(&result->checks);
    size_t count = 0;
    for (size_t i = 0; i < result->checks.count; i++) {
        const struct check *check = &result->checks.items[i];
        const bool failed = status_is_failure(check->status) || check->status == STATUS_FLAKE ||
                            (check->status == STATUS_EXPECTED_FAIL && console.verbose);
        if (!failed || check == worst ||
            (*check->name && count++ >= LISTED_CHECKS && !console.verbose))
            continue;
        const char *message = check->message ? check->message : status_name(check->status);
        const size_t length = strcspn(message, "\n");
        char *line =
            text_format("%s%s: %.*s", *check->name ? "check " : "outside the checks", check->name,
                        length < CHECK_MESSAGE_BYTES ? (int)length : CHECK_MESSAGE_BYTES, message);
        print_indented("", line);
        free(line);
    }
    if (count > LISTED_CHECKS && !console.verbose)
        fprintf(console.out, "    and %zu more checks, which -v lists\n", count - LISTED_CHECKS);
}

void console_print_result(const struct result *result, const char *device)
{
    /* On a terminal the table that follows is enough for most phases. */
    if (result->phase && console.terminal && !result_fails_run(result))
        return;
    FILE *out = console_stream();
    fprintf(out, "%-*s", console.name_width, result->name);
    if (device)
        fprintf(out, "    (%s)", device);
    if (result_has_figure(result))
        fprintf(out, "    [Result: %s]", cell_value(result->value, result->unit).text);
    if (result_has_figure(result) && !isnan(result->change))
        fprintf(out, "    [Time: %s%s%s]", cell_change(result->change).text,
                result->verdict == VERDICT_NONE ? "" : ", ",
                result->verdict == VERDICT_NONE ? "" : verdict_name(result->verdict));
    print_marker(result);

    const bool detailed = result->status == STATUS_FLAKE || status_is_failure(result->status) ||
                          (result->status == STATUS_EXPECTED_FAIL && console.verbose);
    const bool is_known = result->status == STATUS_EXPECTED_FAIL && !result->regressed;
    if (result->fault && (is_known || (result->status == STATUS_FLAKE && result->tolerated)))
        print_indented("", result->fault);
    else if (result->message && !detailed && !is_known)
        print_indented("", result->message);
    else
        fputc('\n', out);
    if (result->message && detailed)
        print_indented("", result->message);
    if (detailed)
        print_other_failed_checks(result);
    if (result->output && (detailed || console.verbose))
        print_indented("| ", result->output);
    if (result->command && (detailed || result->regressed))
        print_indented("reproduce: ", result->command);
    fflush(out);
}
