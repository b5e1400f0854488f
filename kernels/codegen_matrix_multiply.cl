/* A group is SIDE x SIDE. Each work-item has OUTPUTS x OUTPUTS results, which lie SIDE apart. */
#define TILE (SIDE * OUTPUTS)

float element(global const float *matrix, int n, int row, int column)
{
    return row < n && column < n ? matrix[(size_t)row * n + column] : 0;
}

kernel void multiply(global const float *a, global const float *b, global float *c, int n)
{
    local float a_tile[TILE][SIDE], b_tile[SIDE][TILE];
    const int x = get_local_id(0), y = get_local_id(1);
    const int column = get_group_id(0) * TILE + x, row = get_group_id(1) * TILE + y;
    float sums[OUTPUTS][OUTPUTS] = {{0}};

    for (int start = 0; start < n; start += SIDE) {
#pragma unroll
        for (int i = 0; i < OUTPUTS; i++) {
            a_tile[y + i * SIDE][x] = element(a, n, row + i * SIDE, start + x);
            b_tile[y][x + i * SIDE] = element(b, n, start + y, column + i * SIDE);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
        for (int k = 0; k < SIDE; k++)
#pragma unroll
            for (int i = 0; i < OUTPUTS; i++)
#pragma unroll
                for (int j = 0; j < OUTPUTS; j++)
                    sums[i][j] += a_tile[y + i * SIDE][k] * b_tile[k][x + j * SIDE];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
#pragma unroll
    for (int i = 0; i < OUTPUTS; i++)
#pragma unroll
        for (int j = 0; j < OUTPUTS; j++)
            if (row + i * SIDE < n && column + j * SIDE < n)
                c[(size_t)(row + i * SIDE) * n + column + j * SIDE] = sums[i][j];
}
