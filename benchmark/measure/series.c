#include "series.h"

#include "text.h"

struct samples *series_find(const struct series_list *list, const char *phase)
{
    for (size_t i = 0; i < list->count; i++)
        if (text_equal(list->items[i].phase, phase))
            return &list->items[i].samples;
    return NULL;
}

struct samples *series_entry(struct series_list *list, const char *phase)
{
    if (!series_find(list, phase))
        APPEND(list->items, list->count, (struct series){.phase = text_copy(phase)});
    return series_find(list, phase);
}

void series_list_free(struct series_list *list)
{
    static const struct shape shape = {MAP_OF(struct series, samples, samples_shape)};
    codec_free(&shape, list);
}
