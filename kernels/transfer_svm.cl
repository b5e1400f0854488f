kernel void transfer_svm(global VECTOR *words)
{
    words[get_global_id(0)] += 1u;
}
