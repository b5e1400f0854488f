/* Every kind of command in one form, for cases that cross them with something else.
 *
 * A command that moves data puts FRESH bytes in its target, provided that it runs after
 * enqueue_supplies: that makes the sources fresh and the targets stale. */
#ifndef CLAFOUTIS_CASES_RUNTIME_EVERY_COMMAND_H
#define CLAFOUTIS_CASES_RUNTIME_EVERY_COMMAND_H

#include "queueing.h"

enum command_target { NO_TARGET, BUFFER_TARGET, IMAGE_TARGET, HOST_TARGET, MAPPED_TARGET };

struct stage {
    const struct queue_command *command;
    cl_mem source, target, source_image, target_image;
    void *fresh, *stale, *host_target, *svm;
    cl_mem mapped_object;
    void *mapped;
};

struct queue_command {
    const char *name;
    cl_command_type type;
    enum command_target target;
    cl_int (*enqueue)(struct stage *, cl_command_queue, cl_uint, const cl_event *, cl_event *);
    void (*prepare)(struct stage *);
};

extern const struct queue_command queue_commands[];
extern const size_t queue_command_count;

/* Declares a variant for each command, which ocl_data() then gives. */
void declare_each_command(void);

/* Skips the case if the device lacks what the command needs. */
struct stage *new_stage(const struct queue_command *command);
/* The supplies wait for `gate`, and each for the one before. Returns the last one's event. */
cl_event enqueue_supplies(struct stage *stage, cl_command_queue on, cl_event gate);
cl_event enqueue_command(struct stage *stage, cl_command_queue on, cl_uint waits,
                         const cl_event *wait_list);
void assert_target_is_fresh(const struct stage *stage);

#endif
