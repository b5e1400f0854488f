#include "details.h"

#include "text.h"

const struct shape numbers_shape = {LIST_OF(double, number_shape)};
const struct shape samples_shape = {LIST_OF(struct numbers, numbers_shape)};
const struct shape parameters_shape = {MAP_OF(struct parameter, value, whole_shape)};

static const struct shape sizes_shape = {LIST_OF(size_t, size_shape)};
static const struct member launch_members[] = {
    MEMBER(struct launch_shape, global, sizes_shape),
    MEMBER(struct launch_shape, local, sizes_shape),
};
static const struct shape launch_shape = {RECORD_OF(struct launch_shape, launch_members)};
static const struct shape launches_shape = {MAP_OF(struct launch, shape, launch_shape)};

static const struct member details_members[] = {
    MEMBER(struct details, batch, size_shape),
    MEMBER(struct details, kernels, named_texts_shape),
    MEMBER(struct details, launches, launches_shape),
    MEMBER(struct details, notes, named_texts_shape),
    MEMBER(struct details, unranked, flag_shape),
    MEMBER(struct details, baseline_status, text_shape),
    MEMBER(struct details, unknown, unknown_shape),
};
const struct shape details_shape = {RECORD_OF(struct details, details_members)};

void samples_add(struct samples *samples, const struct numbers *process)
{
    struct numbers copy;
    codec_copy(&numbers_shape, &copy, process);
    APPEND(samples->items, samples->count, copy);
}

struct samples samples_copy(const struct samples *samples)
{
    struct samples copy;
    codec_copy(&samples_shape, &copy, samples);
    return copy;
}

void samples_free(struct samples *samples)
{
    codec_free(&samples_shape, samples);
}
