/* The fastest direct kernel for a GPU. There are too few outputs to fill one, so the sums are split
 * too: LANES work-items share a tile of TILE_Y x 4 outputs, each walking down its own column of the
 * mask, and several groups share the strips of LANES columns. A group holds TILES tiles.
 *
 * The images come regrouped: a float4 is one channel of four neighbouring pixels, and the four
 * channels follow each other. Two loads of the base then serve all four offsets. PITCH is a
 * constant, so that a step down costs no arithmetic. */
#define TILE_X 4
#define INLINE static inline __attribute__((always_inline))

/* Even and odd pixels are summed apart, which spares conflicts between register banks. */
INLINE void add_products(float sums[TILE_X][2], const float pixels[8], float4 mask)
{
    const float weights[] = {mask.x, mask.y, mask.z, mask.w};
#pragma unroll
    for (int j = 0; j < TILE_X; j++)
#pragma unroll
        for (int k = 0; k < 4; k++)
            sums[j][k % 2] += pixels[j + k] * weights[k];
}

INLINE void unpack(float pixels[4], float4 packed)
{
    pixels[0] = packed.x;
    pixels[1] = packed.y;
    pixels[2] = packed.z;
    pixels[3] = packed.w;
}

/* A base row meets a window of the last TILE_Y mask rows. Taking TILE_Y rows at a time lets the
 * window move on without moving a register. */
INLINE void walk_column(float sums[TILE_Y][TILE_X][2], __global const float4 *b,
                        __global const float4 *m, int rows)
{
    float4 window[2 * TILE_Y - 1];
#pragma unroll
    for (int i = 0; i < TILE_Y - 1; i++)
        window[i] = m[(i + 1 - TILE_Y) * PITCH];

#pragma unroll 1
    for (int r = 0; r < rows; r += TILE_Y, b += TILE_Y * PITCH, m += TILE_Y * PITCH) {
        /* NVIDIA's compiler orders a product's operands by where they are unpacked. With the whole
         * base first, a pixel is always the same operand, and is reused without another read of
         * its register: 5% of the rate. The compiler still spreads the loads over the loop. */
        float pixels[TILE_Y][8];
#pragma unroll
        for (int step = 0; step < TILE_Y; step++) {
            unpack(pixels[step], b[step * PITCH]);
            unpack(pixels[step] + 4, b[step * PITCH + 4]);
        }
#pragma unroll
        for (int step = 0; step < TILE_Y; step++) {
            window[TILE_Y - 1 + step] = m[step * PITCH];
#pragma unroll
            for (int i = TILE_Y - 1; i >= 0; i--)
                add_products(sums[i], pixels[step], window[TILE_Y - 1 + step - i]);
        }
#pragma unroll
        for (int i = 0; i < TILE_Y - 1; i++)
            window[i] = window[TILE_Y + i];
    }
}

/* Dimension 2 counts layers. Each row of tiles is one, but the last `halved` rows are two, so that
 * the run ends on short groups: their lower halves are further layers at the end. `partials` holds
 * a plane of all layers for each group along dimension 0. */
__kernel __attribute__((reqd_work_group_size(LANES, TILES, 1))) void
correlate(__global const float4 *restrict base, __global const float4 *restrict mask,
          __global float *restrict partials, int n, int layers, int halved, int first_layer)
{
    __local float shares[TILES][TILE_Y * TILE_X][LANES + 1];
    const int lane = get_local_id(0), tile = get_local_id(1), side = n / 2;
    const int layer = first_layer + get_group_id(2);
    const bool is_half = layer >= layers - 2 * halved, is_lower = layer >= layers - halved;
    const int ox = get_global_id(1) * TILE_X, oy = (is_lower ? layer - halved : layer) * TILE_Y;
    const int columns = (n - ox + 3) / 4 * 4;
    const int rows = n - oy, part = is_lower, parts = is_half ? 2 : 1;
    float sums[TILE_Y][TILE_X][2] = {{{0}}};

    if (ox < side)
        for (int left = get_group_id(0) * LANES; left < columns; left += get_global_size(0)) {
            /* A narrow strip would leave work-items idle, so they share out its rows as teams. */
            const uint width = min(LANES, columns - left), teams = LANES / width;
            const uint height =
                (rows + parts * teams * TILE_Y - 1) / (parts * teams * TILE_Y) * TILE_Y;
            const int team = lane / width, top = (part * teams + team) * height;
            const int c = left + lane % width;
            if (team < teams && top < rows)
                walk_column(sums, base + (MARGIN + oy + top) * PITCH + ox + c,
                            mask + (MARGIN + top) * PITCH + c, min((int)height, rows - top));
        }

#pragma unroll
    for (int k = 0; k < TILE_Y * TILE_X; k++)
        shares[tile][k][lane] = sums[k / TILE_X][k % TILE_X][0] + sums[k / TILE_X][k % TILE_X][1];
    barrier(CLK_LOCAL_MEM_FENCE);

    partials += (get_group_id(0) * layers + layer) * TILE_Y * side + ox;
    for (int k = lane; k < TILE_Y * TILE_X; k += LANES) {
        float sum = 0;
        for (int other = 0; other < LANES; other++)
            sum += shares[tile][k][other];
        if (ox + k % TILE_X < side)
            partials[k / TILE_X * side + k % TILE_X] = sum;
    }
}

__kernel void add_partials(__global const float *partials, __global float *out, int n, int layers,
                           int halved, int planes)
{
    const size_t i = get_global_id(0), side = n / 2, layer_size = TILE_Y * side;
    if (i >= side * side)
        return;

    float sum = 0;
#pragma unroll 8
    for (int plane = 0; plane < planes; plane++)
        sum += partials[plane * layers * layer_size + i];
    if (i >= (layers - 2 * halved) * layer_size)
#pragma unroll 8
        for (int plane = 0; plane < planes; plane++)
            sum += partials[(plane * layers + halved) * layer_size + i];
    out[i] = sum;
}
