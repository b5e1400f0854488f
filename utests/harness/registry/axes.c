#include "axes.h"

#include "text.h"
#include "utests/api/axes.h"

#include <stdlib.h>
#include <string.h>

static struct open_axis {
    struct ocl_coordinate at;
    char *label;
} * open_axes;
static size_t open_count;

bool ocl_axis_open(const char *axis)
{
    APPEND(open_axes, open_count, (struct open_axis){.at.axis = axis});
    return true;
}

bool ocl_axis_move(const char *label, const void *row, long value)
{
    struct open_axis *innermost = &open_axes[open_count - 1];
    free(innermost->label);
    innermost->label = row ? text_copy(label ? label : "") : text_format("%ld", value);
    innermost->at.row = row;
    innermost->at.value = value;
    return true;
}

void ocl_axis_close(bool *unused)
{
    (void)unused;
    free(open_axes[--open_count].label);
}

const struct ocl_coordinate *axes_coordinates(void)
{
    struct ocl_coordinate *coordinates = allocate(open_count + 1, sizeof *coordinates);
    for (size_t i = 0; i < open_count; i++)
        coordinates[i] = open_axes[i].at;
    return coordinates;
}

char *axes_name(const char *pattern)
{
    char *name = text_copy(pattern);
    for (size_t i = 0; i < open_count; i++) {
        const struct open_axis *axis = &open_axes[i];
        if (!pattern && *axis->label)
            text_append(&name, "%s%s", name ? "_" : "", axis->label);
        char *place = text_format("{%s}", axis->at.axis);
        for (char *at; pattern && (at = strstr(name, place));) {
            char *filled =
                text_format("%.*s%s%s", (int)(at - name), name, axis->label, at + strlen(place));
            free(name);
            name = filled;
        }
        free(place);
    }
    return name;
}
