/* The faulty driver is a real driver with layers put over its dispatch table. Each file is a layer:
 * it declares its faults and an `install`, which runs only if one of them is chosen. */
#ifndef CLAFOUTIS_FAULTY_DRIVER_FAULT_H
#define CLAFOUTIS_FAULTY_DRIVER_FAULT_H

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_icd.h>

#include <stdbool.h>

struct fault {
    const char *name;
    void (*install)(cl_icd_dispatch *table);
    bool takes_value;
    bool on;
    double value; /* from "name=value" */
    struct fault *next;
};

void register_fault(struct fault *fault);

#define DECLARE_FAULT(id, with_value)                                                              \
    static void install(cl_icd_dispatch *table);                                                   \
    static struct fault id;                                                                        \
    __attribute__((constructor)) static void register_##id(void)                                   \
    {                                                                                              \
        register_fault(&id);                                                                       \
    }                                                                                              \
    static struct fault id = {.name = #id, .install = install, .takes_value = with_value}
#define FAULT(id) DECLARE_FAULT(id, false)
#define FAULT_WITH_VALUE(id) DECLARE_FAULT(id, true)
/* For an `install`: puts `faulty` in its `table` if the fault is chosen. */
#define HOOK_IF(fault, function, faulty) table->function = (fault).on ? (faulty) : table->function

/* A fault that is text in front of every program. A file declares a table of them. */
struct prelude_fault {
    struct fault fault;
    const char *prelude;
};
void register_prelude_faults(struct prelude_fault *table, size_t count);
#define PRELUDE_FAULTS(table)                                                                      \
    __attribute__((constructor)) static void register_##table(void)                                \
    {                                                                                              \
        register_prelude_faults(table, sizeof table / sizeof *table);                              \
    }
/* A prelude in which the body stands in for a built-in, wherever the program calls it. */
#define REDEFINE(name, parameters, body)                                                           \
    "#undef " #name "\n#define " #name #parameters " " #body "\n"
/* Replaces one overload of a built-in: Clang prefers an overload with enable_if to one without.
 * The body may call the original as `right`. */
#define REPLACE(type, function, parameters, arguments, body)                                       \
    "#define right right_" #function "\n"                                                          \
    "static " #type " __attribute__((overloadable, unused)) right" #parameters                     \
    "{ return " #function #arguments "; }\n"                                                       \
    "static " #type                                                                                \
    " __attribute__((overloadable, unused, enable_if(1, \"\"))) " #function #parameters            \
    "{ return " #body "; }\n#undef right\n"

/* The last three parameters of every command. */
#define EVENT_PARAMETERS cl_uint waits, const cl_event *wait_list, cl_event *event
#define EVENTS waits, wait_list, event
/* The last three of every query. */
#define ANSWER_PARAMETERS size_t capacity, void *answer, size_t *answer_size
#define ANSWER capacity, answer, answer_size

cl_int answer_with(const void *value, size_t size, ANSWER_PARAMETERS);
/* clCreateProgramWithSource, with `prelude` in front of the source. */
cl_program create_after_prelude(const cl_icd_dispatch *real, const char *prelude,
                                cl_context context, cl_uint count, const char **strings,
                                const size_t *lengths, cl_int *status);

#endif
