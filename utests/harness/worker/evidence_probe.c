/* Finds the evidence for a plain condition, which shows no operand. It fills the driver's outputs
 * with likely values until the condition holds, narrows that to one element, and then finds the
 * ranges of that element for which it holds. A range that is too narrow would blame a right driver,
 * so it gives none where it has a doubt. */
#include "die.h"
#include "evidence_places.h"
#include "utests/api/case.h"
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
    SPOT_CHECKS = 20000,
    STACK_BYTES = 1 << 18
};

struct elements {
    char *start;
    size_t size, count;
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
    struct elements spared; /* the one that was found; it keeps its value while others are tried */
    char saved[MAX_BYTES], stack[STACK_BYTES];
} * probe;

static uint64_t all_bits(size_t size)
{
    return UINT64_MAX >> (64 - 8 * size);
}

static uint64_t number_at(const void *start, size_t size)
{
    return bytes_number((struct bytes){start, size}, size, 0);
}

static void fill(struct elements elements, uint64_t value)
{
    const uint8_t of1 = value;
    const uint16_t of2 = value;
    const uint32_t of4 = value;
    const void *const narrowed[] = {[1] = &of1, [2] = &of2, [4] = &of4, [8] = &value};
    const size_t length = elements.count * elements.size;
    memcpy(elements.start, narrowed[elements.size], elements.size);
    for (size_t done = elements.size; done < length; done *= 2)
        memcpy(elements.start + done, elements.start, done < length - done ? done : length - done);
}

static bool holds_with(struct elements elements, uint64_t value)
{
    const struct elements spared = probe->spared;
    const uint64_t spared_value = spared.count ? number_at(spared.start, spared.size) : 0;
    memcpy(probe->saved, elements.start, elements.count * elements.size);
    fill(elements, value);
    if (spared.count)
        fill(spared, spared_value);
    swapcontext(&probe->in_search, &probe->in_case);
    memcpy(elements.start, probe->saved, elements.count * elements.size);
    return probe->holds;
}

static void add_neighbourhood(uint64_t value, size_t size)
{
    for (uint64_t near = value - 1; near != value + 2 && probe->value_count < MAX_VALUES; near++)
        probe->values[probe->value_count++] = near & all_bits(size);
}

static void add_number(double number, size_t size)
{
    const float narrow = (float)number;
    if (number > -0x1p63 && number < 0x1p63)
        add_neighbourhood((int64_t)number, size);
    if (size >= sizeof narrow)
        add_neighbourhood(number_at(size == 4 ? (const void *)&narrow : &number, size), size);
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

static bool is_allowed(uint64_t value)
{
    for (int i = 0; i < probe->evidence.count; i++)
        if (value >= probe->evidence.allowed[i].low && value <= probe->evidence.allowed[i].high)
            return true;
    return false;
}

/* A test of a bit or of an alignment changes its answer between the listed values too. */
static bool ranges_pass_spot_checks(struct elements element)
{
    const size_t bits = 8 * element.size;
    uint64_t state = 0;
    for (int i = 0; i < SPOT_CHECKS; i++) {
        uint64_t value = ocl_random_from(&state) & all_bits(element.size);
        value >>= ocl_random_from(&state) % bits;
        value &= UINT64_MAX << ocl_random_from(&state) % bits;
        if (holds_with(element, value) != is_allowed(value))
            return false;
    }
    return true;
}

/* False if a few ranges cannot describe the condition. The values go from 0 to the top. */
static bool find_ranges(struct elements element)
{
    struct ocl_evidence *evidence = &probe->evidence;
    *evidence = (struct ocl_evidence){element.start, element.size, .count = 0};
    list_values(element.size, number_at(element.start, element.size));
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
    return evidence->count && ranges_pass_spot_checks(element);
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
                  holds_with(element, number_at(element.start, 4));
        other[3] = (char)(other[3] ^ bit);
    }
    return matters ? wide : element;
}

/* Whether the condition holds with some listed value in all of them. */
static bool find_value(struct elements elements, uint64_t *value)
{
    list_values(elements.size, 0);
    for (size_t i = 0; i < probe->value_count && elements.count; i++)
        if (holds_with(elements, *value = probe->values[i]))
            return true;
    return false;
}

static bool find_evidence_in(struct written output, size_t size)
{
    struct elements elements = {output.start, size, output.length / size};
    uint64_t value;
    if (!find_value(elements, &value) || !narrow_to_one(&elements, value) || !find_ranges(elements))
        return false;
    const struct elements wide = widened(elements, output);
    return wide.size == size || find_ranges(wide);
}

static bool can_mend_with(struct written output, size_t size)
{
    uint64_t value;
    return find_value((struct elements){output.start, size, output.length / size}, &value);
}

static bool any_output(bool (*succeeds)(struct written, size_t element_size))
{
    static const size_t sizes[] = {4, 8, 2, 1};
    for (size_t i = 0; i < probe->output_count; i++)
        for (size_t j = 0; j < COUNT(sizes); j++)
            if (succeeds(probe->outputs[i], sizes[j]))
                return true;
    return false;
}

static void search(void)
{
    if (any_output(find_evidence_in)) {
        probe->spared = (struct elements){(char *)probe->evidence.actual, probe->evidence.size, 1};
        /* In `start <= end`, a range for one would hold only for this run's value of the other. */
        if (!any_output(can_mend_with))
            ocl_give_evidence(NULL, &probe->evidence);
    }
    probe->has_ended = true;
}

/* An answer on the stack may have given way to another variable, which seldom has its value. */
static bool is_answer_in_place(struct written output, const void *case_frame)
{
    return output.length <= sizeof output.first && evidence_is_on_stack(output.start) &&
           (uintptr_t)output.start >= (uintptr_t)case_frame &&
           output.first == number_at(output.start, output.length);
}

static void begin(const char *condition, const void *case_frame)
{
    probe = allocate(1, sizeof *probe);
    probe->condition = condition;
    struct written output;
    for (size_t age = 0;
         age < MAX_AGE && probe->output_count < MAX_OUTPUTS && tracing_written(age, &output); age++)
        if (output.length && output.length <= MAX_BYTES &&
            (is_answer_in_place(output, case_frame) ||
             (evidence_is_still_there(output, age) && !evidence_is_on_stack(output.start))))
            probe->outputs[probe->output_count++] = output;
    getcontext(&probe->in_search);
    probe->in_search.uc_stack = (stack_t){.ss_sp = probe->stack, .ss_size = STACK_BYTES};
    probe->in_search.uc_link = &probe->in_case;
    makecontext(&probe->in_search, search, 0);
}

/* A second way to be right may be one value, which no search would come upon. */
static bool has_alternatives(const char *condition)
{
    return strstr(condition, "||") || strchr(condition, '?');
}

bool ocl_probe_condition(const char *condition, bool holds)
{
    if (!probe &&
        (!ocl_dumped_check() || evidence_has_effects(condition) || has_alternatives(condition)))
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
