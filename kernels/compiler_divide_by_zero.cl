/* Replaces each pair with its quotient and remainder. */
kernel void compiler_divide_by_zero(global T *pairs)
{
    const size_t i = get_global_id(0);
    const T dividend = pairs[2 * i], divisor = pairs[2 * i + 1];
    pairs[2 * i] = dividend / divisor;
    pairs[2 * i + 1] = dividend % divisor;
}
