/* Finds the evidence for a plain condition, which shows no operand. It fills the driver's outputs
 * with likely values until the condition holds, narrows that to one element, and then finds the
 * ranges of that element for which it holds. */
#include "die.h"
#include "evidence_places.h"
#include "utests/api/check.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

enum {
    MAX_OUTPUTS = 16,
    MAX_AGE = 512,
    MAX_BYTES = 1 << 16,
    SMALL_NUMBERS = 1025,
    MAX_VALUES = 4096,
    STACK_BYTES = 1 << 18
};

/* Only the case can evaluate its condition, so the search runs on a stack of its own, and goes back
 * to the case for each evaluation. */
static _Thread_local struct probe {
    ucontext_t in_case, in_search;
    const char *condition;
    bool holds, has_ended;
    struct written outputs[MAX_OUTPUTS];
    size_t output_count;
    uint64_t values[MAX_VALUES]; /* in rising order */
    size_t value_count;
    struct ocl_evidence evidence;
    char saved[MAX_BYTES], stack[STACK_BYTES];
} * probe;

struct elements {
    char *start;
    size_t size, count;
};

static bool holds_with(struct elements elements, uint64_t value)
{
    const uint8_t of1 = value;
    const uint16_t of2 = value;
    const uint32_t of4 = value;
    const void *const narrowed[] = {[1] = &of1, [2] = &of2, [4] = &of4, [8] = &value};
    memcpy(probe->saved, elements.start, elements.count * elements.size);
    for (size_t i = 0; i < elements.count; i++)
        memcpy(elements.start + i * elements.size, narrowed[elements.size], elements.size);
    swapcontext(&probe->in_search, &probe->in_case);
    memcpy(elements.start, probe->saved, elements.count * elements.size);
    return probe->holds;
}

static void add_neighbourhood(uint64_t value, size_t size)
{
    for (uint64_t near = value - 1; near != value + 2 && probe->value_count < MAX_VALUES; near++)
        probe->values[probe->value_count++] = near & (UINT64_MAX >> (64 - 8 * size));
}

static void add_number(double number, size_t size)
{
    const float narrow = (float)number;
    if (number > -0x1p63 && number < 0x1p63)
        add_neighbourhood((int64_t)number, size);
    if (size >= sizeof narrow)
        add_neighbourhood(
            bytes_number((struct bytes){size == 4 ? (const void *)&narrow : &number, size}, size,
                         0),
            size);
}

static int by_value(const void *a, const void *b)
{
    const uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

/* Small numbers, powers of two, the condition's own numbers, and what the driver gave. */
static void list_values(size_t size, uint64_t given)
{
    probe->value_count = 0;
    add_neighbourhood(given, size);
    for (uint64_t small = 0; small < SMALL_NUMBERS; small += 3)
        add_neighbourhood(small, size);
    for (size_t bit = 0; bit < 8 * size; bit++)
        add_neighbourhood(1ULL << bit, size);
    for (const char *at = probe->condition; *at; at++)
        if (isdigit((unsigned char)*at)) {
            add_number(strtod(at, NULL), size);
            add_number(-strtod(at, NULL), size);
        }
    qsort(probe->values, probe->value_count, sizeof *probe->values, by_value);
}

/* The last value from `low` on that gives the same answer; `high` gives the other. */
static uint64_t last_alike(struct elements element, uint64_t low, uint64_t high, bool answer)
{
    while (high - low > 1) {
        const uint64_t middle = low + (high - low) / 2;
        *(holds_with(element, middle) == answer ? &low : &high) = middle;
    }
    return low;
}

/* False if they are too many, as for a test of one bit. The values start at 0 and end at the top.
 */
static bool find_ranges(struct elements element)
{
    struct ocl_evidence *evidence = &probe->evidence;
    *evidence = (struct ocl_evidence){element.start, element.size, .count = 0};
    list_values(element.size,
                bytes_number((struct bytes){element.start, element.size}, element.size, 0));
    bool held = false;
    for (size_t i = 0; i < probe->value_count; i++) {
        const uint64_t value = probe->values[i];
        const bool holds = holds_with(element, value);
        const uint64_t last =
            i && holds != held ? last_alike(element, probe->values[i - 1], value, held) : 0;
        if (holds && !held && evidence->count == OCL_MAX_RANGES)
            return false;
        if (holds && !held)
            evidence->allowed[evidence->count++].low = i ? last + 1 : value;
        if (holds || held)
            evidence->allowed[evidence->count - 1].high = holds ? value : last;
        held = holds;
    }
    return true;
}

/* Halves them while the value in one half is enough. False if it takes several elements. */
static bool narrow_to_one(struct elements *elements, uint64_t value)
{
    while (elements->count > 1) {
        const size_t half = elements->count / 2;
        if (holds_with((struct elements){elements->start, elements->size, half}, value)) {
            elements->count = half;
        } else {
            elements->start += half * elements->size;
            elements->count -= half;
        }
    }
    return holds_with(*elements, value);
}

/* An element that is half of a wider one would leave the other half unjudged. */
static struct elements widened(struct elements element, struct written output)
{
    const size_t offset = (size_t)(element.start - (char *)output.start) / 8 * 8;
    if (element.size != 4 || offset + 8 > output.length)
        return element;
    const struct elements wide = {(char *)output.start + offset, 8, 1};
    char *other = wide.start == element.start ? wide.start + 4 : wide.start;
    const struct ocl_evidence narrow = probe->evidence;
    bool matters = false;
    for (int bit = 0x40; bit && !matters; bit >>= 6) {
        other[3] = (char)(other[3] ^ bit);
        matters = !holds_with(element, narrow.allowed[0].low) ||
                  !holds_with(element, narrow.allowed[0].high) ||
                  holds_with(element, bytes_number((struct bytes){element.start, 4}, 4, 0));
        other[3] = (char)(other[3] ^ bit);
    }
    return matters ? wide : element;
}

static bool search_in(struct written output, size_t size)
{
    list_values(size, 0);
    for (size_t i = 0; i < probe->value_count && size <= output.length; i++) {
        struct elements elements = {output.start, size, output.length / size};
        const uint64_t value = probe->values[i];
        if (!holds_with(elements, value))
            continue;
        if (!narrow_to_one(&elements, value) || !find_ranges(elements))
            return false;
        const struct elements wide = widened(elements, output);
        return wide.size == size || find_ranges(wide);
    }
    return false;
}

static void search(void)
{
    static const size_t sizes[] = {4, 8, 2, 1};
    bool found = false;
    for (size_t i = 0; i < probe->output_count && !found; i++)
        for (size_t j = 0; j < COUNT(sizes) && !found; j++)
            found = search_in(probe->outputs[i], sizes[j]);
    if (found)
        ocl_give_evidence(NULL, &probe->evidence);
    probe->has_ended = true;
}

/* An answer on the stack may have given way to another variable, which seldom has its value. */
static bool is_answer_in_place(struct written output, const void *case_frame)
{
    return output.length <= sizeof output.first && evidence_is_on_stack(output.start) &&
           (uintptr_t)output.start >= (uintptr_t)case_frame &&
           output.first ==
               bytes_number((struct bytes){output.start, output.length}, output.length, 0);
}

static void begin(const char *condition, const void *case_frame)
{
    probe = allocate(1, sizeof *probe);
    probe->condition = condition;
    struct written output;
    for (size_t age = 0; age < MAX_AGE && probe->output_count < MAX_OUTPUTS && tracing_written(age, &output); age++)
        if (output.length && output.length <= MAX_BYTES &&
            (is_answer_in_place(output, case_frame) ||
             (evidence_is_still_there(output, age) && !evidence_is_on_stack(output.start))))
            probe->outputs[probe->output_count++] = output;
    getcontext(&probe->in_search);
    probe->in_search.uc_stack = (stack_t){.ss_sp = probe->stack, .ss_size = STACK_BYTES};
    probe->in_search.uc_link = &probe->in_case;
    makecontext(&probe->in_search, search, 0);
}

bool ocl_probe_condition(const char *condition, bool holds)
{
    if (!probe && (!ocl_dumped_check() || evidence_has_effects(condition)))
        return false;
    if (!probe)
        begin(condition, __builtin_dwarf_cfa());
    probe->holds = holds;
    swapcontext(&probe->in_case, &probe->in_search);
    if (!probe->has_ended)
        return true;
    free(probe);
    probe = NULL;
    return false;
}
