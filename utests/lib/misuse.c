#include "utests/lib/misuse.h"

#include "utests/lib/samples.h"

enum { MOST_NAMES = 64, MOST_ERRORS = 4, MOST_TARGETS = 2 };
enum { NOT_BEGUN = -2, COLLECTING = -1 };
/* Positive, so no call gives it. */
enum { UNWRITTEN_STATUS = 0x7777 };

static struct {
    const char *names[MOST_NAMES];
    bool is_wrong[MOST_NAMES];
    int count, turn, check_depth;
    bool without_status; /* the second try of a check */
    bool was_refused;    /* in the first */
    cl_context foreign;
} misuses;

static struct one_try {
    cl_int due[MOST_ERRORS], tolerated, status;
    int due_count, target_count;
    struct target {
        cl_mem object;
        const void *memory;
        size_t bytes;
    } targets[MOST_TARGETS];
    cl_event *event;
    bool is_made, takes_status;
} current;

void ocl_begin_misuses(void)
{
    misuses = (__typeof__(misuses)){.names = {"legal"}, .count = 1, .turn = NOT_BEGUN};
}

bool ocl_is_collecting(void)
{
    return misuses.turn == COLLECTING;
}

bool ocl_next_misuse(void)
{
    if (misuses.turn == NOT_BEGUN) {
        current = (struct one_try){0};
        misuses.turn = COLLECTING;
        return true;
    }
    OCL_ASSERTM(current.is_made, "the block of OCL_EACH_MISUSE tried no call");
    misuses.without_status = current.takes_status && !misuses.without_status;
    current = (struct one_try){0};
    if (misuses.without_status) {
        ocl_trying("the same call, with an errcode_ret of NULL");
        return true;
    }
    if (misuses.check_depth)
        ocl_check_end(misuses.check_depth);
    while (++misuses.turn < misuses.count)
        if ((misuses.check_depth = ocl_check_begin("%s", misuses.names[misuses.turn])))
            return true;
    return false;
}

static void collect(const char *name, bool is_wrong)
{
    for (int i = 0; i < misuses.count; i++)
        if (strcmp(misuses.names[i], name) == 0)
            return;
    OCL_ASSERT(misuses.count < MOST_NAMES);
    misuses.is_wrong[misuses.count] = is_wrong;
    misuses.names[misuses.count++] = name;
}

static bool is_due(cl_int error)
{
    for (int i = 0; i < current.due_count; i++)
        if (current.due[i] == error)
            return true;
    return false;
}

void ocl_due(cl_int error)
{
    if (error == CL_SUCCESS || is_due(error))
        return;
    OCL_ASSERT(current.due_count < MOST_ERRORS);
    current.due[current.due_count++] = error;
}

bool ocl_due_without(cl_device_info query)
{
    if (ocl_device_number(query))
        return false;
    ocl_due(CL_INVALID_OPERATION);
    return true;
}

void ocl_tolerate(cl_int error)
{
    current.tolerated = error;
}

bool ocl_is_misuse(void)
{
    return !ocl_is_collecting() && misuses.is_wrong[misuses.turn];
}

bool ocl_misuse(const char *name, cl_int error)
{
    if (ocl_is_collecting())
        collect(name, error != CL_SUCCESS);
    if (ocl_is_collecting() || strcmp(name, misuses.names[misuses.turn]) != 0)
        return false;
    ocl_due(error);
    return true;
}

uint64_t ocl_wrong_number(cl_int error, uint64_t right, const struct ocl_wrong_number *wrong)
{
    for (; wrong->name; wrong++)
        if (ocl_misuse(wrong->name, error))
            return wrong->value;
    return right;
}

/* Khronos's registry has given neither bit to anyone, in any of the bit-fields. */
cl_bitfield ocl_flags(cl_int error, cl_bitfield right)
{
    return OCL_NUMBER(error, right, {"bit_17", right | 1 << 17}, {"bit_50", right | 1ull << 50});
}

static void watch(struct target target)
{
    OCL_ASSERT(current.target_count < MOST_TARGETS);
    current.targets[current.target_count++] = target;
}

cl_mem ocl_watch_object(cl_mem object)
{
    watch((struct target){.object = object, .bytes = OCL_STATE_BYTES});
    return object;
}

void *ocl_watch_host(void *memory, size_t bytes)
{
    watch((struct target){.memory = memory, .bytes = bytes});
    return memory;
}

/* Not ocl_event: what a refused call leaves here must not be released. */
cl_event *ocl_watched_event(void)
{
    return current.event = OCL_GUARDED(cl_event, NULL);
}

cl_context ocl_foreign_context(void)
{
    if (!misuses.foreign)
        misuses.foreign = ocl_new_context();
    return misuses.foreign;
}

/* Through this the list of variants is a list of the entry points that are really called. */
void *ocl_pass_over(const char *function, ...)
{
    const char *variant = ocl_data();
    if (strcspn(variant, "-") != strlen(function) || strstr(variant, function) != variant)
        OCL_FAIL("the variant %s is not named after its call, %s", variant, function);
    current.is_made = true;
    return NULL;
}

cl_int *ocl_status_place(void)
{
    current.takes_status = true;
    current.status = UNWRITTEN_STATUS;
    return misuses.without_status ? NULL : &current.status;
}

static void assert_effects(const char *function, bool accepted)
{
    if (current.event && accepted) {
        OCL_ASSERTM(*current.event, ocl_format("%s gave no event", function));
        OCL_WAIT_FOR(ocl_own_event(*current.event));
    }

    for (const struct target *target = current.targets;
         target < current.targets + current.target_count; target++) {
        const uint8_t *bytes = target->object ? ocl_read(target->object) : target->memory;
        ocl_trying("the target of %s", function);
        if (accepted)
            OCL_ASSERTM(memchr(bytes, OCL_FRESH, target->bytes), "the command wrote nothing");
        else
            OCL_ASSERT_EACH_EQUAL(i, target->bytes, bytes[i], OCL_STALE);
    }
}

bool ocl_judge_status(const char *function, cl_int status)
{
    current.is_made = true;
    if (status == UNWRITTEN_STATUS)
        OCL_FAIL("%s did not write errcode_ret", function);
    const cl_int expected = is_due(status) ? status : current.due[0];
    /* A command that was wrongly accepted does its harm inside this check. */
    if (status == CL_SUCCESS && expected != CL_SUCCESS && current.event)
        clFinish(queue);
    const cl_int second = current.due_count > 1 ? current.due[1] : expected;
    ocl_assert_status(function, status, expected, current.tolerated ? current.tolerated : second);
    OCL_FINISH();
    assert_effects(function, status == CL_SUCCESS);
    return status == CL_SUCCESS;
}

void *ocl_judge_object(const char *function, void *object)
{
    if (misuses.without_status) {
        current.is_made = true;
        OCL_FINISH();
    } else {
        misuses.was_refused = !ocl_judge_status(function, current.status);
    }
    if (!current.tolerated && misuses.was_refused == (object != NULL))
        ocl_give_object(function, !misuses.was_refused);
    if (misuses.was_refused && object)
        OCL_FAIL("%s must be refused, but did not return NULL", function);
    if (!misuses.was_refused && !object)
        OCL_FAIL("%s must succeed, but returned NULL", function);
    if (misuses.without_status)
        assert_effects(function, !misuses.was_refused);
    return object;
}
