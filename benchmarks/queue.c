/* Plain breadth-first search on four pegs: a queue, and a bit for each position that was seen.
 * A position has two bits for each disk. Returns the depth of the goal, or else of the last layer. */
#include <stdint.h>
#include <stdlib.h>

int search(int disks, uint32_t start, int64_t goal) {
    size_t positions = (size_t)1 << 2 * disks, head = 0, tail = 0;
    uint32_t *queue = malloc(positions * sizeof *queue);
    uint64_t *seen = calloc(positions / 64 + 1, sizeof *seen);
    uint32_t low_bits = 0x55555555u >> (32 - 2 * disks);
    int depth = -1;
    queue[tail++] = start;
    seen[start / 64] |= (uint64_t)1 << start % 64;
    while (head < tail) {
        depth++;
        for (size_t layer_end = tail; head < layer_end; head++) {
            uint32_t here = queue[head];
            int top[4];
            if (here == goal) {
                head = tail;
                break;
            }
            for (uint32_t peg = 0; peg < 4; peg++) {
                uint32_t differs = here ^ peg * 0x55555555u;
                uint32_t on_peg = ~(differs | differs >> 1) & low_bits;
                top[peg] = on_peg ? __builtin_ctz(on_peg) : 32;
            }
            for (uint32_t a = 0; a < 4; a++)
                for (uint32_t b = a + 1; b < 4; b++) {
                    int disk = top[a] < top[b] ? top[a] : top[b];
                    if (disk == 32) continue;
                    uint32_t there = here ^ (a ^ b) << disk;
                    if (seen[there / 64] >> there % 64 & 1) continue;
                    seen[there / 64] |= (uint64_t)1 << there % 64;
                    queue[tail++] = there;
                }
        }
    }
    free(queue);
    free(seen);
    return depth;
}
