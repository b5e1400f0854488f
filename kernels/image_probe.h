/* The embedded profile may lack 3D images. The host says what the device has. */
#ifdef NO_3D_IMAGES
#define WITH_3D_IMAGES(code)
#else
#define WITH_3D_IMAGES(code) code
#endif

/* Each list applies X(name, image type, the components of a 4-vector that address it). */
#define SAMPLED_TYPES(X)                                                                           \
    X(1d, image1d_t, x)                                                                            \
    X(1d_array, image1d_array_t, xy)                                                               \
    X(2d, image2d_t, xy)                                                                           \
    X(2d_array, image2d_array_t, xyzw)                                                             \
    WITH_3D_IMAGES(X(3d, image3d_t, xyzw))

/* The host says so, since some compilers define the extension's macro for a device that lacks it. */
#ifdef DEPTH_IMAGES
#pragma OPENCL EXTENSION cl_khr_depth_images : enable
#define DEPTH_TYPES(X)                                                                             \
    X(2d, image2d_depth_t, xy)                                                                     \
    X(2d_array, image2d_array_depth_t, xyzw)
#else
#define DEPTH_TYPES(X)
#endif

/* Every kernel takes an image, a count, and that many coordinates and colours as raw words. */
#define PROBES uint count, global const int4 *at, global uint4 *colors
