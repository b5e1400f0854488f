// What cases written for Beignet take for granted.
#include "utests/utest_helper.hpp"

using namespace std;

static void legacy_images()
{
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    cl_image_desc description;
    memset(&description, 0, sizeof description);
    description.image_type = CL_MEM_OBJECT_IMAGE2D;
    description.image_width = 4;
    description.image_height = 1;
    OCL_CREATE_IMAGE(buf[0], 0, &format, &description, NULL);
    cl_sampler sampler;
    OCL_CREATE_SAMPLER(sampler, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST);
    OCL_CALL(clReleaseSampler, sampler);

    const size_t origin[3] = {0, 0, 0}, region[3] = {4, 1, 1};
    uint32_t pixels[4] = {1, 2, 3, 4};
    OCL_WRITE_IMAGE(buf[0], origin, region, pixels);
    OCL_MAP_BUFFER_GTT(0);
    ((uint32_t *)buf_data[0])[3] += 40;
    OCL_UNMAP_BUFFER_GTT(0);
    OCL_READ_IMAGE(buf[0], origin, region, pixels);
    OCL_ASSERT(pixels[0] == 1 && pixels[3] == 44 && !buf_data[0]);
    OCL_ASSERT_EQUAL([&] { return pixels[1]; }(), 2);
}
MAKE_UTEST_FROM_FUNCTION(legacy_images);

static void legacy_deprecated_calls()
{
    cl_event gate, marker;
    OCL_CREATE_USER_EVENT(gate);
    OCL_SET_USER_EVENT_STATUS(gate, CL_COMPLETE);
    OCL_CALL(clEnqueueMarker, queue, &marker);
    OCL_CALL(clEnqueueBarrier, queue);
    OCL_FINISH();
    OCL_CALL(clWaitForEvents, 1, &marker);
    clReleaseEvent(marker);
    clReleaseEvent(gate);
}
MAKE_UTEST_FROM_FUNCTION(legacy_deprecated_calls);

// Beignet never frees buf_data[i], so cases leave any pointer there.
static void legacy_stale_pointers()
{
    static int fixed[4];
    buf_data[0] = fixed;
    buf_data[1] = malloc(64);
    free(buf_data[1]);
    OCL_CREATE_BUFFER(buf[2], 0, 64, NULL);
    buf_data[2] = fixed + 1;
    OCL_UNMAP_BUFFER(5);
}
MAKE_UTEST_FROM_FUNCTION(legacy_stale_pointers);

static void legacy_random()
{
    assert(platform && device && ctx && numeric_limits<cl_int>::is_integer);
    cout << setw(12) << rand() << string("\n");
}
MAKE_UTEST_FROM_FUNCTION(legacy_random);

struct Farewell {
    ~Farewell()
    {
        cout << "destructor ran" << endl;
    }
};

static void ends_by_assertion()
{
    Farewell farewell;
    try {
        OCL_ASSERTM(globals[0] == 99, "not ninety-nine");
    } catch (const exception &) {
        cout << "swallowed" << endl;
    }
}
MAKE_UTEST_FROM_FUNCTION(ends_by_assertion);

static void ends_inside_helper()
{
    Farewell farewell;
    OCL_CREATE_KERNEL("no_such_kernel");
}
MAKE_UTEST_FROM_FUNCTION(ends_inside_helper);

static void ends_by_error()
{
    Farewell farewell;
    OCL_THROW_ERROR(clFinish, CL_OUT_OF_RESOURCES);
}
MAKE_UTEST_FROM_FUNCTION_WITH_ISSUE(ends_by_error);

static void ends_by_exception()
{
    Farewell farewell;
    cout << vector<int>().at(3);
}
MAKE_UTEST_FROM_FUNCTION(ends_by_exception);

static void ends_by_skip()
{
    Farewell farewell;
    ocl_require_version(9, 9);
}
OCL_SIMPLE_CASE(ends_by_skip, "A C++ case that uses the API's own registration.")

static void ends_unseen()
{
    try {
        OCL_ASSERT(globals[0] == 99);
    } catch (...) {
        cout << "swallowed" << endl;
    }
}
MAKE_UTEST_FROM_FUNCTION(ends_unseen);
