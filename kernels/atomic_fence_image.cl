/* Each pass reads the pixel that the pass before wrote. */
kernel void atomic_fence_image(read_write image2d_t image, int passes)
{
    const int2 place = (int2)(get_global_id(0), get_global_id(1));

    for (int pass = 0; pass < passes; pass++) {
        write_imageui(image, place, 3 * read_imageui(image, place) + 1);
        atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
    }
}
