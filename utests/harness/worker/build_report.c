/* What a failure shows of a program that did not build. */
#include "utests/utest_helper.h"

enum { MAX_SHOWN_LINES = 80, MAX_LINE_BYTES = 300, MAX_MENTIONS = 12, LINES_AROUND = 3 };

const char *ocl_build_log(cl_program built)
{
    size_t size = 0;
    clGetProgramBuildInfo(built, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = ocl_alloc_zeroed(size + 1);
    clGetProgramBuildInfo(built, device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    return log;
}

static char *source_of(cl_program built)
{
    size_t size = 0;
    clGetProgramInfo(built, CL_PROGRAM_SOURCE, 0, NULL, &size);
    char *source = ocl_alloc_zeroed(size + 1);
    clGetProgramInfo(built, CL_PROGRAM_SOURCE, size, source, NULL);
    return source;
}

/* The lines that a log names, as in "file:12:5: error". */
struct mentions {
    long lines[MAX_MENTIONS];
    size_t count;
};

static struct mentions find_mentions(const char *log)
{
    struct mentions found = {0};
    for (const char *at = log; found.count < MAX_MENTIONS && (at = strchr(at, ':')); at++) {
        char *end;
        const long line = strtol(at + 1, &end, 10);
        if (line > 0 && *end == ':' && strspn(end + 1, "0123456789")) {
            found.lines[found.count++] = line;
            at = end;
        }
    }
    return found;
}

static bool is_near(const struct mentions *mentions, long line)
{
    for (size_t i = 0; i < mentions->count; i++)
        if (labs(mentions->lines[i] - line) <= LINES_AROUND)
            return true;
    return false;
}

/* Numbers the lines as the compiler does. Without `mentions` it shows them from the start. Returns
 * how many it has shown. */
static size_t list_source(struct ocl_text *text, const char *source,
                          const struct mentions *mentions)
{
    size_t shown = 0;
    long number = 1;
    bool in_gap = false;
    for (const char *line = source, *end; *line; line = end + (*end == '\n'), number++) {
        end = strchrnul(line, '\n');
        const int length = (int)ocl_min(end - line, MAX_LINE_BYTES);
        const bool has_room = shown < MAX_SHOWN_LINES;
        if (strncmp(line, "#line ", strlen("#line ")) == 0) {
            char *file;
            number = strtol(line + strlen("#line "), &file, 10) - 1;
            if (has_room && file < line + length)
                ocl_append(text, "\n  in%.*s", (int)(line + length - file), file);
        } else if (has_room && (!mentions || is_near(mentions, number))) {
            ocl_append(text, "\n%5ld | %.*s", number, length, line);
            shown++;
            in_gap = false;
        } else if (!in_gap) {
            ocl_append(text, "\n  ...");
            in_gap = true;
        }
    }
    return shown;
}

const char *ocl_build_report(cl_program unbuilt)
{
    const char *log = ocl_build_log(unbuilt), *source = source_of(unbuilt);
    const struct mentions mentions = find_mentions(log);
    struct ocl_text start = {0}, named = {0};
    const bool is_long = list_source(&start, source, NULL) == MAX_SHOWN_LINES;
    const char *lines =
        is_long && list_source(&named, source, &mentions) ? named.chars : start.chars;
    return ocl_format("the compiler's log:\n%.20000s%s%s", log, lines ? "\nthe source:" : "",
                      lines ? lines : "");
}
