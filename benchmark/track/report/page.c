#include "page.h"

#include "die.h"
#include "figures.h"
#include "grouping.h"

#include <stdlib.h>
#include <string.h>

void page_begin(FILE *out)
{
    fprintf(out, "%s<style>\n%s</style>\n", page_markup, page_style);
}

void page_add(FILE *out, const char *kind, json_t *value)
{
    char *text = json_dumps(value, JSON_COMPACT | JSON_REAL_PRECISION(5));
    if (!text)
        die("out of memory");
    fprintf(out, "<script type=\"application/json\" data-kind=\"%s\">", kind);
    /* Without a '<', no string can end the element. */
    for (const char *rest = text; *rest;) {
        const size_t plain = strcspn(rest, "<");
        fwrite(rest, 1, plain, out);
        rest += plain;
        if (*rest) {
            fputs("\\u003c", out);
            rest++;
        }
    }
    fputs("</script>\n", out);
    free(text);
    json_decref(value);
}

void page_end(FILE *out)
{
    fprintf(out, "<script>\n'use strict';\n%s</script>\n</body>\n</html>\n", page_script);
}

static json_t *cause_to_json(const struct result *result)
{
    struct cause cause = result_cause(result);
    json_t *object = json_pack("{ss si so so}", "kind", cause.kind, "rank", cause.rank, "key",
                               json_printable(cause.key), "title", json_printable(cause.title));
    cause_free(&cause);
    return object;
}

/* The list is to be freed, but borrows its strings. */
static struct checks checks_that_did_not_pass(const struct checks *all)
{
    struct checks kept = {0};
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i].status != STATUS_PASS)
            APPEND(kept.items, kept.count, all->items[i]);
    return kept;
}

json_t *page_result(const struct result *result)
{
    const enum standing standing = result_standing(result);
    struct result brief = *result;
    brief.samples = brief.baseline_samples = (struct samples){0};
    brief.details = (struct details){0};
    brief.work = NULL;
    brief.area = result_area(result);
    brief.checks = checks_that_did_not_pass(&result->checks);
    if (!status_is_faulty(result->status) && !result_fails_run(result))
        brief.output = brief.command = NULL;
    json_t *object = result_to_json(&brief);
    free(brief.checks.items);
    free(brief.area);

    json_object_set_new(object, "standing", json_string(standing_name(standing)));
    if (standing != STANDING_PASSED)
        json_object_set_new(object, "cause", cause_to_json(result));
    if (standing == STANDING_NEW || (standing == STANDING_FIXED && result_fails_run(result)))
        json_object_set_new(object, "failing", json_true());
    if (result->details.unranked)
        json_object_set_new(object, "unranked", json_true());
    json_object_set_new(object, "baseline_status", json_printable(result->details.baseline_status));
    if (result_has_figure(result)) {
        json_object_set_new(object, "cost", json_real(result_cost(result)));
        json_object_set_new(object, "is_time", json_boolean(unit_seconds(result->unit) > 0));
    }
    return object;
}
