/* A case on its way into the capture's folder. Until the driver has done its work, it lies in a
 * folder of its own, where case_capture finds it after a crash or a hang. */
#ifndef CLAFOUTIS_CAPTURE_DRAFT_H
#define CLAFOUTIS_CAPTURE_DRAFT_H

#include "calls.h"
#include "ledger.h"

struct draft {
    char *folder;
    struct launch_identity identity;
    uint64_t bytes; /* of the data that the capture does not have yet */
    int error;      /* the errno of a write that failed */
};

struct draft draft_begin(const struct launch_identity *identity);
/* `name` is from saved_data_name. */
void draft_add_data(struct draft *draft, const char *name, struct bytes data);
/* Lines of the case. */
void draft_add_text(struct draft *draft, const char *text);
/* Each of these two ends the draft. The first keeps it as far as the limits allow. */
void draft_keep(struct draft *draft);
void draft_discard(struct draft *draft);

/* Once the program has ended: keeps every draft that it left. */
void drafts_keep_unfinished(void);
/* To a file that exists. Sets errno. */
bool draft_append(const char *path, const char *text);
/* To be freed. */
char *draft_case_path(const char *name, size_t number);

#endif
