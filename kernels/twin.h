/* For kernels that are also compiled for the host; see utests/lib/twin.h.
 * `out` starts as zeros and has an element for each work-item. in[k] holds k, as a value that the
 * compiler cannot know, for k below NUMBERS; a random value for each work-item follows. */

enum { GROUPS = 3, NUMBERS = 256 };
#ifdef CLAFOUTIS_LIB_TWIN_H
_Static_assert((int)GROUPS == OCL_TWIN_GROUPS && (int)NUMBERS == OCL_TWIN_NUMBERS, "as in twin.h");
#endif

/* The widest integer that the device has. A kernel that tests `long` itself needs HAS_INT64. */
#if !defined __EMBEDDED_PROFILE__ || defined cles_khr_int64 || defined __opencl_c_int64
#define HAS_INT64
typedef ulong widest;
#else
typedef uint widest;
#endif

/* Spreads a value over both halves of a `widest`, and gets it back. */
#define WIDENED(value) ((widest)(value) << 4 * (sizeof(widest) - 4))
#define NARROWED(value) ((uint)((value) >> 4 * (sizeof(widest) - 4)))

/* The work-item's place in its group, whatever the group's shape. */
static inline uint item(void)
{
    return get_local_id(0) +
           get_local_size(0) * (get_local_id(1) + get_local_size(1) * get_local_id(2));
}

static inline uint items(void)
{
    return get_local_size(0) * get_local_size(1) * get_local_size(2);
}

/* Its place in the whole launch. */
static inline uint slot(void)
{
    return get_group_id(0) * items() + item();
}

static inline uint random_input(__global const uint *in)
{
    return in[NUMBERS + slot()];
}

/* Adds a value to a checksum in which order matters. */
static inline uint mixed(uint sum, uint value)
{
    return sum * 31 + value;
}
