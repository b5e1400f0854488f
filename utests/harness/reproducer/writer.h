/* What is known while a reproducer is being written, and the C for its objects and data. */
#ifndef CLAFOUTIS_REPRODUCER_WRITER_H
#define CLAFOUTIS_REPRODUCER_WRITER_H

#include "finding.h"
#include "listing.h"

struct replay {
    struct listing listing;
    const struct trace *trace;
    const struct finding *finding;
    bool trims_sources;
    bool has_idle_callbacks, has_guards;
    bool is_unfaithful;               /* something that the finding depends on was not recorded */
    char *wrong_value, *least_value;  /* their addresses, once their calls are written */
    bool is_declared[FUNCTION_COUNT]; /* of the functions of extensions */
    unsigned checked_revisions;       /* a bit for each */
};

/* For one step. */
struct writer {
    struct replay *replay;
    struct listing *listing;
    struct step *step;
    char *arguments[MAX_PARAMETERS];
};

bool object_is_address(const struct object *object);

/* Every char * here is the caller's to free. */
/* The object itself, or an address in it. */
char *writer_object_text(const struct trace *trace, const struct object *object, uint64_t handle);
/* The `name` of a namer whose context is a writer. */
char *writer_name(void *writer, enum kind kind, uint64_t handle);
/* A pointer to the handle or address that the value is; NULL if it is neither. */
char *writer_handle_value(struct writer *writer, struct bytes value);
/* As listing_add_bytes, but addresses of SVM in the contents become those of the new run. */
const char *writer_add_bytes(struct writer *writer, const char *word, struct bytes contents,
                             size_t size, int skew);

#endif
