/* A file of "name,Status" lines, as docs/file-formats.md describes it. */
#ifndef CLAFOUTIS_EXPECTATIONS_FAILS_FILE_H
#define CLAFOUTIS_EXPECTATIONS_FAILS_FILE_H

#include "about.h"
#include "list_file.h"
#include "result.h"

#define STATUS_BIT(status) (1 << (status))
#define FAILURE_BITS                                                                               \
    (STATUS_BIT(STATUS_FAIL) | STATUS_BIT(STATUS_CRASH) | STATUS_BIT(STATUS_TIMEOUT))
/* From this comment on, a name without a check stands only for what is outside all checks. */
#define FORMAT_2_LINE "# format: 2"

struct listing {
    char *variant;       /* in lower case; "case/" and a star stands for a whole case */
    char *check;         /* a glob; "" is the part outside all checks, and NULL the whole variant */
    int statuses;        /* a STATUS_BIT for each */
    const char *comment; /* above it in its paragraph, as one line; or NULL */
    size_t line;         /* index into the file's lines */
};

struct fails_file {
    char *path;
    struct list_file text;
    struct listing *listings; /* sorted by variant */
    size_t count;
    struct words comments;
    bool has_format_2;
};

/* Dies, with the file and line, at a bad line. */
struct fails_file fails_file_read(const char *path);
/* Dies unless the file is for this form of --via; NULL and "" are plain source. */
void fails_file_require_form(const struct fails_file *file, const char *via);
void fails_file_free(struct fails_file *file);

/* The first of the `*count` listings of a variant. */
const struct listing *fails_file_find(const struct fails_file *file, const char *variant,
                                      size_t *count);
bool listing_covers(const struct listing *listing, const char *check);
/* The name that stands for every variant of this one's case, to be freed. */
char *whole_case_name(const char *variant);

/* The value of a header line such as "# driver: 3.1*", or NULL. */
const char *list_file_header(const struct list_file *file, const char *key);
/* It has no variant unless the line is "name,Status". */
struct listing listing_parse(const char *line, const char *default_check);
void listing_free(struct listing *listing);
/* "name,Fail,Crash", to be freed. */
char *fails_line(const char *name, int statuses);

#endif
