/* CALL is an expression in x and y, of type REAL. */
kernel void codegen_math(global const REAL *inputs, global REAL *sums, float step, float second)
{
    const REAL y = second;
    REAL x = inputs[get_global_id(0) % INPUTS], sum = 0;

    for (int i = 0; i < STEPS; i++) {
        sum += CALL;
        x += step;
    }
    sums[get_global_id(0)] = sum;
}
