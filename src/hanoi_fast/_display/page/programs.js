// The programs shown beside the board. `lines` gives the line of each part of a call, by how many
// parts it has. A call with none is a single move. Parts that move no disks are left out of plans.

const CLASSIC_PROGRAMS = {
  C: {
    lines: { 0: [4], 3: [6, 7, 8] },
    text: String.raw`void hanoi(int n,
    char a, char b, char c) {
  if (n == 1) {
    printf("%c --> %c\n", a, c);
  } else {
    hanoi(n - 1, a, c, b);
    printf("%c --> %c\n", a, c);
    hanoi(n - 1, b, a, c);
  }
}`,
  },
  Python: {
    lines: { 0: [3], 3: [5, 6, 7] },
    text: `def hanoi(n, a, b, c):
    if n == 1:
        print(a, "-->", c)
    else:
        hanoi(n - 1, a, c, b)
        print(a, "-->", c)
        hanoi(n - 1, b, a, c)`,
  },
};

const RESTRICTED_PROGRAMS = {
  C: {
    lines: { 0: [6], 2: [10, 12], 3: [5, 6, 7], 5: [9, 10, 11, 12, 13] },
    text: String.raw`void tower(int n, char a, char c) {
  if (n == 0) return;
  char b = third_peg(a, c);
  if (allowed(a, c)) {
    tower(n - 1, a, b);
    printf("%c --> %c\n", a, c);
    tower(n - 1, b, c);
  } else {
    tower(n - 1, a, c);
    printf("%c --> %c\n", a, b);
    tower(n - 1, c, a);
    printf("%c --> %c\n", b, c);
    tower(n - 1, a, c);
  }
}`,
  },
  Python: {
    lines: { 0: [7], 2: [11, 13], 3: [6, 7, 8], 5: [10, 11, 12, 13, 14] },
    text: `def tower(n, a, c):
    if n == 0:
        return
    b = third_peg(a, c)
    if allowed(a, c):
        tower(n - 1, a, b)
        print(a, "-->", c)
        tower(n - 1, b, c)
    else:
        tower(n - 1, a, c)
        print(a, "-->", b)
        tower(n - 1, c, a)
        print(b, "-->", c)
        tower(n - 1, a, c)`,
  },
};

const programs = isClassicRule ? CLASSIC_PROGRAMS : RESTRICTED_PROGRAMS;
