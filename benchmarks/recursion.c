/* The plain recursion filling memory, three bytes a move. */
static unsigned char *move(unsigned char *out, int disk, int source, int target) {
    out[0] = (unsigned char)disk;
    out[1] = (unsigned char)source;
    out[2] = (unsigned char)target;
    return out + 3;
}

static unsigned char *hanoi(unsigned char *out, int n, int a, int b, int c) {
    if (n == 1) return move(out, 1, a, c);
    out = hanoi(out, n - 1, a, c, b);
    out = move(out, n, a, c);
    return hanoi(out, n - 1, b, a, c);
}

void fill(unsigned char *out, int n) { hanoi(out, n, 0, 1, 2); }
