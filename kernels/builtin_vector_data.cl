/* Each work-item loads or stores one vector of T, at a place of its own in a window of memory.
 * LOAD and STORE name the functions, ELEMENT the type in memory, and SPACE where it lies.
 * A program holds this text once for each space, with its own names LOADER and STORER. */
#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)

#define WINDOW_BYTES (WINDOW * ELEMENT_BYTES)

/* Windows move as bytes, which may alias any type. */
#define COPY_WINDOW(to, from)                                                                      \
    for (int byte = 0; byte < WINDOW_BYTES; byte++)                                                \
    (to)[byte] = (from)[byte]

#if defined IN_local
#define DECLARE_WINDOW()                                                                           \
    local uint16 windows[GROUP][WINDOW_BYTES / sizeof(uint16)];                                    \
    local uchar *window = (local uchar *)windows[get_local_id(0)]
#elif defined IN_private
#define DECLARE_WINDOW()                                                                           \
    uint16 windows[WINDOW_BYTES / sizeof(uint16)];                                                 \
    private uchar *window = (private uchar *)windows
#endif

#define EACH_VECTOR(ACCESS) ACCESS(2) ACCESS(3) ACCESS(4) ACCESS(8) ACCESS(16)

#ifndef HAS_PLACE
#define HAS_PLACE
typedef struct {
    uint width, offset, shift;
} place;
#endif

#if defined LOAD && !defined ONLY_store
#ifdef DECLARE_WINDOW
kernel void LOADER(global const place *places, global const uchar *contents, global T *vectors)
{
    DECLARE_WINDOW();
    COPY_WINDOW(window, contents);
#else
kernel void LOADER(global const place *places, SPACE const uchar *window, global T *vectors)
{
#endif
    const place at = places[get_global_id(0)];
    SPACE const ELEMENT *p = (SPACE const ELEMENT *)window + at.shift;
    global T *vector = vectors + 16 * get_global_id(0);

#define LOAD_VECTOR(n)                                                                             \
    if (at.width == n)                                                                             \
        *(global JOIN(T, n) *)vector = JOIN(LOAD, n)(at.offset, p);
    EACH_VECTOR(LOAD_VECTOR)
#if HAS_SCALAR
    if (at.width == 1)
        *vector = LOAD(at.offset, p);
#endif
}
#endif

#if !defined IN_constant && !defined ONLY_load
kernel void STORER(global const place *places, global const T *vectors, global uchar *results)
{
    global uchar *result = results + WINDOW_BYTES * get_global_id(0);
#ifdef DECLARE_WINDOW
    DECLARE_WINDOW();
    COPY_WINDOW(window, result);
#else
    global uchar *window = result;
#endif
    const place at = places[get_global_id(0)];
    SPACE ELEMENT *p = (SPACE ELEMENT *)window + at.shift;
    global const T *vector = vectors + 16 * get_global_id(0);

#define STORE_VECTOR(n)                                                                            \
    if (at.width == n)                                                                             \
        JOIN(STORE, n)(*(global const JOIN(T, n) *)vector, at.offset, p);
    EACH_VECTOR(STORE_VECTOR)
#if HAS_SCALAR
    if (at.width == 1)
        STORE(*vector, at.offset, p);
#endif
#ifdef DECLARE_WINDOW
    COPY_WINDOW(result, window);
#endif
}
#endif

#undef DECLARE_WINDOW
#undef SPACE
#undef LOADER
#undef STORER
