#include "capture.h"

#include "text.h"

#include <stdlib.h>
#include <unistd.h>

/* As much as a pipe holds, so one read empties it. */
enum { READ_BYTES = 64 << 10 };

bool capture_read(struct capture *capture, int pipe)
{
    static char bytes[READ_BYTES];
    const ssize_t got = read(pipe, bytes, sizeof bytes);
    for (ssize_t i = 0; i < got; i++, capture->total++)
        (capture->total < CAPTURE_PART_BYTES ? capture->head
                                             : capture->tail)[capture->total % CAPTURE_PART_BYTES] =
            bytes[i];
    return got != 0;
}

char *capture_take(struct capture *capture)
{
    const size_t total = capture->total, part = CAPTURE_PART_BYTES;
    capture->total = 0;
    if (!total)
        return NULL;
    char *bytes = NULL;
    size_t length = 0;
    FILE *joined = open_memstream(&bytes, &length);
    if (!joined)
        die("out of memory");
    fwrite(capture->head, 1, total < part ? total : part, joined);
    if (total > 2 * part)
        fprintf(joined, "\n[... %zu bytes of output left out ...]\n", total - 2 * part);
    for (size_t at = total > 2 * part ? total - part : part; at < total; at++)
        fputc(capture->tail[at % part], joined);
    fclose(joined);
    char *text = text_printable(bytes, length);
    free(bytes);
    return text;
}
