/* One work-item tries to move `count` packets, singly or in one reservation. The report has how
 * many moved, the two queries afterwards, and then the packets that were read. */
enum { MOVED, NUM_PACKETS, MAX_PACKETS, FIRST_PACKET };

/* Pipes may be passed on to other functions. */
int write_one(write_only pipe int ends, int packet)
{
    return write_pipe(ends, &packet);
}

kernel void put(write_only pipe int ends, global int *report, int count, int reserves, int first)
{
    int moved = 0;

    if (reserves) {
        const reserve_id_t id = reserve_write_pipe(ends, count);
        if (is_valid_reserve_id(id)) {
            for (int n = 0; n < count; n++) {
                const int draft = -1, packet = first + n;
                write_pipe(ends, id, n, &draft);
                moved += write_pipe(ends, id, n, &packet) == 0;
            }
            commit_write_pipe(ends, id);
        }
    } else {
        for (int n = 0; n < count; n++)
            moved += write_one(ends, first + n) >= 0;
    }
    report[MOVED] = moved;
}

/* A pipe without a qualifier is for reading. */
kernel void take(pipe int ends, global int *report, int count, int reserves, int unused)
{
    int moved = 0, glimpse;

    if (reserves) {
        const reserve_id_t id = reserve_read_pipe(ends, count);
        if (is_valid_reserve_id(id)) {
            for (int n = 0; n < count; n++) {
                read_pipe(ends, id, count - 1 - n, &glimpse);
                moved += read_pipe(ends, id, n, &report[FIRST_PACKET + n]) == 0;
            }
            commit_read_pipe(ends, id);
        }
    } else {
        for (int n = 0; n < count; n++)
            moved += read_pipe(ends, &report[FIRST_PACKET + n]) >= 0;
    }
    report[MOVED] = moved;
}

kernel void ask_as_reader(read_only pipe int ends, global int *report)
{
    report[NUM_PACKETS] = get_pipe_num_packets(ends);
    report[MAX_PACKETS] = get_pipe_max_packets(ends);
}

kernel void ask_as_writer(write_only pipe int ends, global int *report)
{
    report[NUM_PACKETS] = get_pipe_num_packets(ends);
    report[MAX_PACKETS] = get_pipe_max_packets(ends);
}
