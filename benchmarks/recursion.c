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

/* Where only some moves are allowed: allowed[3 * a + c]. */
static unsigned char *restricted(unsigned char *out, int n, int a, int c, const char *allowed) {
    int b = 3 - a - c;
    if (n == 0) return out;
    if (allowed[3 * a + c]) {
        out = move(restricted(out, n - 1, a, b, allowed), n, a, c);
        return restricted(out, n - 1, b, c, allowed);
    }
    out = move(restricted(out, n - 1, a, c, allowed), n, a, b);
    out = move(restricted(out, n - 1, c, a, allowed), n, b, c);
    return restricted(out, n - 1, a, c, allowed);
}

void fill_restricted(unsigned char *out, int n, const char *allowed) {
    restricted(out, n, 0, 2, allowed);
}

/* Frame-Stewart. The spare pegs are b and then `others`; parked[pegs][n] is the best split. */
#define STEWART(name, number)                                                                     \
    static number *name(number *out, int n, int above, int a, int b, int c, int others, int pegs, \
                        const short (*parked)[10001]) {                                           \
        if (n == 1) {                                                                             \
            out[0] = (number)(above + 1), out[1] = (number)a, out[2] = (number)c;                 \
            return out + 3;                                                                       \
        }                                                                                         \
        int k = parked[pegs][n];                                                                  \
        out = name(out, k, above, a, c, b, others, pegs, parked);                                 \
        out = name(out, n - k, above + k, a, others, c, others + 1, pegs - 1, parked);            \
        return name(out, k, above, b, a, c, others, pegs, parked);                                \
    }
STEWART(narrow, unsigned char)
STEWART(wide, unsigned short)

void fill_stewart(void *out, int n, int pegs, const short (*parked)[10001]) {
    if (n < 256) narrow(out, n, 0, 0, 1, pegs - 1, 2, pegs, parked);
    else wide(out, n, 0, 0, 1, pegs - 1, 2, pegs, parked);
}
