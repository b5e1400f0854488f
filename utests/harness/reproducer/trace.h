/* A trace as it is read back: the calls, the objects that they make and use, and what was wrong. */
#ifndef CLAFOUTIS_REPRODUCER_TRACE_H
#define CLAFOUTIS_REPRODUCER_TRACE_H

#include "evidence_note.h"
#include "extents.h"

struct step;

struct object {
    uint64_t handle;
    enum kind kind;
    size_t size;           /* of a mapping or of SVM, while it is there */
    struct step *creator;  /* NULL for the platform and the device under test */
    int argument, element; /* where the creator stored it; argument -1 is its result */
    struct object *root;   /* the memory that it is part of, or else itself */
    bool is_needed, contents_are_needed;
    char name[32];
};

struct use {
    uint64_t handle;
    struct object *object;
};

struct step {
    struct call call;
    bool has_returned;
    size_t calls_at_return; /* how many calls had begun by then, on all threads */
    cl_int status;
    struct layout mapping;
    struct bytes answer; /* of a query, if it is short */
    struct use *uses;    /* in the order of the arguments */
    size_t use_count;
    struct object **made;
    size_t made_count;
    bool is_kept;
};

struct trace {
    struct step **steps;
    size_t count;
    struct object **objects;
    size_t object_count;
    struct evidence_note evidence;
    bool is_full;                             /* it reached its limit, so it may lack the failure */
    bool has_gap;                             /* calls or addresses may be missing from it */
    uint64_t device;                          /* the one under test */
    uint64_t lowest_address, highest_address; /* of SVM, USM and device addresses; 0 without any */
    struct bytes file;
};

/* A file that is missing or damaged gives as many steps as can be read. */
struct trace trace_read(const char *path);
void trace_free(struct trace *trace);

/* What the handle or address meant to that step; NULL if no recorded call made it. */
struct object *step_object(const struct step *step, uint64_t handle);
/* The latest object with that handle. */
struct object *trace_object(const struct trace *trace, uint64_t handle);
/* The handle of a program binary, which is an object that clGetProgramInfo makes. */
uint64_t binary_handle(struct bytes binary);
/* Whether the call has a list of properties in which that key has one of these bits. */
bool step_has_property(const struct step *step, uint64_t key, uint64_t bits);
enum effect step_effect(const struct step *step);
/* Whether that argument is host memory that the new object goes on using. */
bool step_lends_memory(const struct step *step, int argument);

#endif
