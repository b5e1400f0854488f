/* The place of one work-item's result. The host's ocl_named_results() defines ITEMS and the rows. */
#define RESULT(NAME, ITEM) results[ROW_##NAME * ITEMS + (ITEM)]
