#include "params.h"

#include "text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void add_param(char **params, const char *name, uint64_t value)
{
    text_append(params, "%s%s=%" PRIu64, **params ? " " : "", name, value);
}

char *params_normalise(const char *text, const char *source)
{
    char *params = text_copy(""), *copy = text_copy(text), *rest = copy;
    for (char *pair; (pair = strtok_r(rest, " \t,", &rest));) {
        const size_t length = strcspn(pair, "=");
        if (!length || !pair[length] || length >= sizeof((struct param){0}).name)
            die("%s: expected NAME=NUMBER, such as n=700, not '%s'", source, pair);
        pair[length] = '\0';
        char *what = text_format("%s: %s", source, pair);
        add_param(&params, pair, text_to_whole(pair + length + 1, what, 1, LARGEST_PARAM));
        free(what);
    }
    free(copy);
    return params;
}

bool params_next(const char **params, struct param *param)
{
    const char *equals = strchr(*params, '=');
    if (!equals)
        return false;
    snprintf(param->name, sizeof param->name, "%.*s", (int)(equals - *params), *params);
    char *end;
    param->value = strtoull(equals + 1, &end, 10);
    *params = end + (*end == ' ');
    return true;
}

uint64_t params_find(const char *params, const char *name)
{
    uint64_t value = 0;
    for (struct param param; params_next(&params, &param);)
        if (strcasecmp(param.name, name) == 0)
            value = param.value;
    return value;
}

char *params_override(const char *params, const char *overrides)
{
    char *result = text_copy("");
    for (struct param param; params_next(&params, &param);) {
        const uint64_t value = params_find(overrides, param.name);
        add_param(&result, param.name, value ? value : param.value);
    }
    return result;
}

double params_distance(const char *params, const char *others)
{
    double distance = 0;
    for (struct param param; params_next(&params, &param);)
        distance += fabs(log((double)param.value / (double)params_find(others, param.name)));
    return distance;
}

char *params_expand(const char *pattern, const char *params, const char *declared)
{
    char *name = text_copy(pattern);
    for (struct param param; params_next(&params, &param);) {
        char *place = text_format("{%s}", param.name);
        if (!strstr(name, place) && param.value != params_find(declared, param.name))
            text_append(&name, "%c%s%s", strchr(name, '/') ? '_' : '/', param.name, place);
        for (char *at; (at = strstr(name, place));) {
            char *filled = text_format("%.*s%" PRIu64 "%s", (int)(at - name), name, param.value,
                                       at + strlen(place));
            free(name);
            name = filled;
        }
        free(place);
    }
    if (strpbrk(name, "{}"))
        die("%s: the name uses a parameter that .params does not give", pattern);
    return name;
}
