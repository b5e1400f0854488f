/* The model of work-group and sub-group functions. */
#include "model.h"

/* A work-item's sub-group in the high half, and its place in that in the low. */
static size_t seat_of(const struct model *model, const struct statement *statement, size_t item)
{
    const bool is_known = statement->kind == SUB_GROUP_COLLECTIVE && model->layout;
    return is_known ? model->layout[model->group * model->size + item] : item;
}

static uint64_t combine(enum collective collective, uint64_t total, uint64_t x, bool is_first)
{
    const uint64_t results[COLLECTIVE_COUNT] = {
        [REDUCE_ADD] = total + x,
        [REDUCE_MIN] = is_first || x < total ? x : total,
        [REDUCE_MAX] = x > total ? x : total,
        [SCAN_INCLUSIVE] = total + x,
        [SCAN_EXCLUSIVE] = total + x,
        [BROADCAST] = is_first ? x : total,
        [ANY] = total || x,
        [ALL] = (is_first || total) && x,
    };
    return results[collective];
}

struct share {
    size_t seat, item;
    uint64_t number;
};

static int by_seat(const void *a, const void *b)
{
    const size_t x = ((const struct share *)a)->seat, y = ((const struct share *)b)->seat;
    return (x > y) - (x < y);
}

/* Replaces each number of one group or sub-group by its result. */
static void collect(enum collective collective, struct share *shares, size_t count)
{
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t before = total;
        total = combine(collective, total, shares[i].number, i == 0);
        shares[i].number = collective == SCAN_EXCLUSIVE ? before : total;
    }
    for (size_t i = 0; collective != SCAN_INCLUSIVE && collective != SCAN_EXCLUSIVE && i < count;
         i++)
        shares[i].number = total;
}

void ocl_tree_run_collective(struct model *model, struct statement *statement)
{
    struct share *shares = ocl_alloc(model->size * sizeof *shares);
    for (size_t item = 0; item < model->size; item++)
        shares[item] = (struct share){seat_of(model, statement, item), item,
                                      ocl_tree_evaluate(model, statement->value, item).lanes[0]};
    qsort(shares, model->size, sizeof *shares, by_seat);
    for (size_t first = 0, end = 0; first < model->size; first = end) {
        while (end < model->size && shares[end].seat >> 16 == shares[first].seat >> 16)
            end++;
        collect(statement->number, shares + first, end - first);
    }
    for (const struct share *share = shares; share < shares + model->size; share++) {
        struct value value = {{share->number}};
        if (statement->kind == SUB_GROUP_COLLECTIVE)
            value.lanes[0] +=
                3 * ocl_tree_load(model, statement->place, share->item, READ).lanes[0];
        ocl_tree_store(model, statement->place, share->item, &value, WHOLE_VALUE, WRITE);
    }
    ocl_free(shares);
}
