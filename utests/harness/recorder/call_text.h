/* A call as C. Every char * returned here is the caller's to free. */
#ifndef CLAFOUTIS_RECORDER_CALL_TEXT_H
#define CLAFOUTIS_RECORDER_CALL_TEXT_H

#include "calls.h"

/* Names a handle or an address that is not NULL. The kind is that of the parameter. */
struct namer {
    char *(*name)(void *context, enum kind kind, uint64_t handle);
    void *context;
    /* An expression in place of a size or a count, or NULL. The member itself may be NULL. */
    char *(*derive)(void *context, uint64_t number);
};

/* NULL for an argument that needs a variable, such as host memory. */
char *argument_text(const struct call *call, int index, struct namer namer);
/* An array of a kind that is a list of objects, sizes or properties. */
char *list_text(enum kind kind, struct bytes list, struct namer namer);
/* A string literal of plain ASCII, whatever the bytes. */
char *string_literal(const char *bytes, size_t length);
/* For a message: objects and memory go by their kind, and a kernel by its name. */
char *call_text(const struct call *call);

#endif
