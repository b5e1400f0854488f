#include "group_shape.cl"

kernel void subgroup_fallback(global uint *places, global uint *firsts, global uint *earlier,
                              uint never)
{
    REPORT_PLACE(places);
    firsts[ITEM] = sub_group_broadcast((uint)ITEM, 0);
    earlier[ITEM] = sub_group_scan_exclusive_add(1U);
#ifdef ENDLESS_LOOP
    if (never)
        for (;;)
            continue;
#endif
}
