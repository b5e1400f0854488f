#include "checks.h"

#include "assertions.h"
#include "evidence.h"
#include "host_memory.h"
#include "outputs.h"
#include "random_input.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_NESTING = 8 };

struct known_check {
    char *name;
    bool has_result, met_in_pass;
};

static const struct check_listener *listener;
static struct known_check *checks;
static size_t check_count;
static struct block {
    size_t check;
    uint64_t outer_random_state;
    size_t earlier_outputs;
} open_blocks[MAX_NESTING];
static int nesting;

void checks_begin_variant(const struct check_listener *new_listener)
{
    listener = new_listener;
    while (check_count)
        free(checks[--check_count].name);
}

static size_t find_or_add(const char *name)
{
    size_t index = 0;
    while (index < check_count && strcasecmp(checks[index].name, name) != 0)
        index++;
    if (index == check_count)
        APPEND(checks, check_count, (struct known_check){.name = text_copy(name)});
    return index;
}

void checks_pass_over(const char *name)
{
    const size_t index = find_or_add(name);
    checks[index].has_result = true;
}

static const char *innermost_name(void)
{
    return nesting ? checks[open_blocks[nesting - 1].check].name : "";
}

void checks_begin_pass(void)
{
    nesting = 0;
    for (size_t i = 0; i < check_count; i++)
        checks[i].met_in_pass = false;
    listener->entered("");
}

/* The index of the check that the case has come to. */
static size_t meet(const char *format, va_list arguments)
{
    char *own_name = text_vformat(format, arguments);
    const bool valid = *own_name && !own_name[strspn(own_name, NAME_CHARACTERS ".")];
    const char *name = ocl_format("%s%s%s", innermost_name(), nesting ? "." : "", own_name);
    free(own_name);
    if (!valid)
        ocl_fail("the check's name '%s' may hold only letters, digits, '_' and '-'", name);
    const size_t index = find_or_add(name);
    if (checks[index].met_in_pass)
        ocl_fail("two checks are named %s", name);
    checks[index].met_in_pass = true;
    return index;
}

static void report(size_t index, const struct outcome *outcome)
{
    checks[index].has_result = true;
    listener->ended(checks[index].name, outcome);
}

int ocl_check_begin(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t index = meet(format, arguments);
    va_end(arguments);
    if (checks[index].has_result) {
        /* Measured work was read and checked in the pass that ran the block. */
        ocl_has_asserted = ocl_has_read_back = true;
        return 0;
    }
    if (nesting == MAX_NESTING)
        ocl_fail("checks nest deeper than %d", MAX_NESTING);
    open_blocks[nesting++] =
        (struct block){index, random_input_branch(checks[index].name), outputs_count()};
    listener->entered(innermost_name());
    return nesting;
}

/* The failure belongs to no check, so that no known fault can cover it. */
static void assert_nesting(int expected)
{
    if (nesting == expected)
        return;
    const char *name = innermost_name();
    nesting = 0;
    ocl_fail("the case left the check %s by break or return", name);
}

int ocl_check_end(int depth)
{
    assert_nesting(depth);
    /* Left for the clean-up, an overrun would be put down to a later check that fails. */
    outputs_check_guards_from(open_blocks[nesting - 1].earlier_outputs);
    outputs_peek_at_guards();
    host_memory_check_guards();
    const struct block *block = &open_blocks[--nesting];
    random_input_resume(block->outer_random_state);
    ocl_trying("%s", "");
    report(block->check, &(struct outcome){.kind = OUTCOME_PASS});
    listener->entered(innermost_name());
    return 0;
}

void ocl_check_tally(const struct ocl_tally *tally, size_t total, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t index = meet(format, arguments);
    va_end(arguments);
    const char *problem = tally_problem(tally, total);
    if (checks[index].has_result || (!total && !problem)) {
        evidence_end_check(checks[index].name, false);
        return;
    }
    const struct outcome outcome = {.kind = problem ? OUTCOME_FAIL : OUTCOME_PASS,
                                    .message = problem ? steps_locate(problem) : NULL};
    report(index, &outcome);
    free(outcome.message);
}

void checks_assert_closed(void)
{
    assert_nesting(0);
}

bool checks_end_pass(const struct outcome *outcome)
{
    if (!nesting)
        return false;
    report(open_blocks[nesting - 1].check, outcome);
    nesting = 0;
    return true;
}
