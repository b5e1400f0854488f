#include "capture.h"

#include "messages.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* As much as a pipe holds, so one read empties it. */
enum { READ_BYTES = 64 << 10 };

/* A sanitizer's report begins "==7==ERROR: AddressSanitizer: ...", "WARNING: ThreadSanitizer: ..."
 * or "file.c:1:2: runtime error: ...". */
static bool starts_sanitizer_report(const char *line)
{
    static const char *const signs[] = {
        "ERROR: AddressSanitizer: ",  "ERROR: HWAddressSanitizer: ", "ERROR: LeakSanitizer: ",
        "WARNING: MemorySanitizer: ", "WARNING: ThreadSanitizer: ",  ": runtime error: "};
    if (!strstr(line, "Sanitizer: ") && !strstr(line, "runtime error"))
        return false;
    for (size_t i = 0; i < COUNT(signs); i++)
        if (strstr(line, signs[i]))
            return true;
    return false;
}

/* Oclgrind's report is a paragraph: what happened, then indented lines that say where. */
static bool continues_oclgrind_report(const char *line)
{
    return text_starts_with(line, "\tKernel: ");
}

static void add_report(struct capture *capture, const char *checker, const char *line)
{
    struct output *output = &capture->output;
    if (!output->report_count || output->reports[output->report_count - 1].part != capture->part)
        APPEND(output->reports, output->report_count,
               (struct report){capture->part, text_format("%s%s", checker, line)});
}

static void end_line(struct capture *capture)
{
    char *line = capture->line;
    line[capture->line_length] = '\0';
    if (starts_sanitizer_report(line))
        add_report(capture, SANITIZER_REPORTED, line);
    else if (continues_oclgrind_report(line))
        add_report(capture, OCLGRIND_REPORTED, capture->paragraph_start);
    else if (*line && *line != '\t')
        memcpy(capture->paragraph_start, line, capture->line_length + 1);
    capture->line_length = 0;
}

static void keep_byte(struct capture *capture, char byte)
{
    char *end = capture->total < CAPTURE_END_BYTES ? capture->head : capture->tail;
    end[capture->total++ % CAPTURE_END_BYTES] = byte;
    if (byte == '\n')
        end_line(capture);
    else if (capture->line_length + 1 < CAPTURE_LINE_BYTES)
        capture->line[capture->line_length++] = byte;
}

/* Bytes that may begin a mark are held back until that is known. */
static void release_held_bytes(struct capture *capture)
{
    for (size_t i = 0; i < capture->mark_length; i++)
        keep_byte(capture, OUTPUT_MARK[i]);
    capture->mark_length = 0;
}

static void take_byte(struct capture *capture, char byte)
{
    if (byte != OUTPUT_MARK[capture->mark_length])
        release_held_bytes(capture);
    if (byte != OUTPUT_MARK[capture->mark_length]) {
        keep_byte(capture, byte);
    } else if (++capture->mark_length == strlen(OUTPUT_MARK)) {
        capture->mark_length = 0;
        capture->part++;
    }
}

bool capture_read(struct capture *capture, int pipe)
{
    static char bytes[READ_BYTES];
    const ssize_t got = read(pipe, bytes, sizeof bytes);
    for (ssize_t i = 0; i < got; i++)
        take_byte(capture, bytes[i]);
    return got != 0;
}

static char *join_ends(const struct capture *capture)
{
    const size_t total = capture->total, end = CAPTURE_END_BYTES;
    char *bytes = NULL;
    size_t length = 0;
    FILE *joined = open_memstream(&bytes, &length);
    if (!joined)
        die("out of memory");
    fwrite(capture->head, 1, total < end ? total : end, joined);
    if (total > 2 * end)
        fprintf(joined, "\n[... %zu bytes of output left out ...]\n", total - 2 * end);
    for (size_t at = total > 2 * end ? total - end : end; at < total; at++)
        fputc(capture->tail[at % end], joined);
    fclose(joined);
    char *text = text_printable(bytes, length);
    free(bytes);
    return text;
}

struct output capture_take(struct capture *capture)
{
    release_held_bytes(capture);
    end_line(capture);
    struct output output = capture->output;
    output.text = capture->total ? join_ends(capture) : NULL;
    capture->total = capture->part = 0;
    capture->output = (struct output){0};
    return output;
}

void output_apply_report(const struct output *output, size_t part, struct check *check)
{
    for (size_t i = 0; i < output->report_count; i++) {
        const struct report *report = &output->reports[i];
        if (part != ANY_PART && part != report->part)
            continue;
        if (status_is_failure(check->status)) {
            text_append(&check->message, "\n%s", report->text);
        } else {
            check->status = STATUS_FAIL;
            check->host_skip = false;
            text_replace(&check->message, text_copy(report->text));
        }
        return;
    }
}

void output_free(struct output *output)
{
    for (size_t i = 0; i < output->report_count; i++)
        free(output->reports[i].text);
    free(output->reports);
    free(output->text);
}
