/* With STREAMING set, for data that no cache can hold, STORE asks the compiler for a store that
 * bypasses the cache. A CPU then does not first read the line that it is about to replace. */
#if STREAMING && defined(__clang__)
#define STORE(pointer, value) __builtin_nontemporal_store(value, pointer)
#else
#define STORE(pointer, value) (*(pointer) = (value))
#endif
