#include "coverage.h"

#include "table.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

#define BASE_VERSION "OpenCL_1.2"

enum offer_kind { OF_KHRONOS, FOR_SHARING, OF_VENDOR, OFFER_KINDS };

static enum offer_kind kind_of(const char *offer)
{
    static const char *const other_apis[] = {
        "_gl_", "_egl_", "_d3d", "_dx", "_win32", "_external_memory", "_va_api"};
    static const char *const khronos[] = {"OpenCL_", "SPIR-V_", "cl_khr_", "cl_ext_", "cles_khr_"};
    for (size_t i = 0; i < COUNT(other_apis); i++)
        if (strstr(offer, other_apis[i]))
            return FOR_SHARING;
    for (size_t i = 0; i < COUNT(khronos); i++)
        if (text_starts_with(offer, khronos[i]))
            return OF_KHRONOS;
    /* Vendors' features have the prefix of the standard ones, and then their own name. */
    static const char *const vendors[] = {"_intel_", "_arm_", "_amd_", "_nv_", "_qcom_", "_img_"};
    for (size_t i = 0; i < COUNT(vendors); i++)
        if (strstr(offer, vendors[i]))
            return OF_VENDOR;
    return text_starts_with(offer, "__opencl_c_") ? OF_KHRONOS : OF_VENDOR;
}

/* With a space on both sides of each word, to be freed. */
static char *covered_by(const struct variant *variant)
{
    const char *file = registry_covers(variant->case_index), *own = variant->declared->covers;
    return text_format(" %s %s ", file ? file : own ? "" : BASE_VERSION, own ? own : "");
}

static void count_variant(size_t *counts, const struct words *offers, const struct variant *variant)
{
    char *covered = covered_by(variant);
    for (size_t i = 0; i < offers->count; i++) {
        const char *offer = offers->items[i];
        for (const char *at = covered; (at = strstr(at + 1, offer));)
            if (at[-1] == ' ' && at[strlen(offer)] == ' ') {
                counts[i]++;
                break;
            }
    }
    free(covered);
}

/* Returns how many there are. */
static size_t print_untested(const struct words *offers, const size_t *counts, const char *device,
                             FILE *out)
{
    static const char *const titles[OFFER_KINDS] = {"", ", for sharing with other APIs",
                                                    ", of vendors"};
    size_t total = 0;
    for (enum offer_kind kind = 0; kind < OFFER_KINDS; kind++) {
        char *names = NULL;
        for (size_t i = 0; i < offers->count; i++)
            if (!counts[i] && kind_of(offers->items[i]) == kind) {
                text_append(&names, " %s", offers->items[i]);
                total++;
            }
        if (names)
            fprintf(out, "Offered%s%s but untested%s:%s\n", device ? " by " : "",
                    device ? device : "", titles[kind], names);
        free(names);
    }
    return total;
}

void coverage_print_table(const struct devices *devices, const struct selection *selection,
                          FILE *out)
{
    for (const struct device *device = devices->items; device < devices->items + devices->count;
         device++) {
        const struct words *offers = &device->offers;
        size_t *counts = allocate(offers->count, sizeof *counts);
        for (size_t i = 0; i < selection->count; i++)
            count_variant(counts, offers, &selection->variants[i]);

        fprintf(out, "%s%s %s on %s (%s %s)\n\n", device == devices->items ? "" : "\n",
                device->platform, device->driver_version, device->name, device->type,
                device->index);
        struct table *table = table_new("offered|>variants");
        for (size_t i = 0; i < offers->count; i++) {
            table_add(table, counts[i] ? COLOUR_NONE : COLOUR_YELLOW, "%s", offers->items[i]);
            table_add(table, COLOUR_NONE, "%zu", counts[i]);
        }
        table_print(table, out, TABLE_TEXT);
        fputc('\n', out);
        const size_t untested = print_untested(offers, counts, NULL, out);
        fprintf(out, "Summary: %zu offered, %zu tested\n", offers->count, offers->count - untested);
        free(counts);
    }
}

void coverage_print_untested(const struct devices *devices, const struct plan *plan, FILE *out)
{
    bool declared = false;
    for (const struct job *job = plan->jobs; job < plan->jobs + plan->count; job++)
        declared |= job->variant->declared->covers || registry_covers(job->variant->case_index);
    for (size_t d = 0; declared && d < devices->count; d++) {
        const struct words *offers = &devices->items[d].offers;
        size_t *counts = allocate(offers->count, sizeof *counts);
        for (const struct job *job = plan->jobs; job < plan->jobs + plan->count; job++)
            if (job->device == d && job->done.count && job->done.results->status != STATUS_SKIP)
                count_variant(counts, offers, job->variant);
        print_untested(offers, counts, devices->count > 1 ? devices->items[d].index : NULL, out);
        free(counts);
    }
}
