// The programs shown beside the board. `lines` gives the line of each part of a call, by how many
// parts it has. `baseLine` is for a call of one disk, where that has a line of its own.

const endName = (end) => ({ [START]: "start", [GOAL]: "goal" })[end] ?? `on(${scene.names[end]})`;

const HANOI = {
  call: ({ disks, from, to }) => ["hanoi", disks, ...namesOf(from, third(from, to), to)],
  C: {
    baseLine: 4,
    lines: { 3: [6, 7, 8] },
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
    baseLine: 3,
    lines: { 3: [5, 6, 7] },
    text: `def hanoi(n, a, b, c):
    if n == 1:
        print(a, "-->", c)
    else:
        hanoi(n - 1, a, c, b)
        print(a, "-->", c)
        hanoi(n - 1, b, a, c)`,
  },
};

const TOWER = {
  call: ({ disks, from, to }) => ["tower", disks, ...namesOf(from, to)],
  C: {
    lines: { 3: [5, 6, 7], 5: [9, 10, 11, 12, 13] },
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
    lines: { 3: [6, 7, 8], 5: [10, 11, 12, 13, 14] },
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

const ROUTE = {
  call: ({ disks, from, to }) => ["route", disks, endName(from), endName(to)],
  C: {
    lines: { 1: [6], 3: [8, 9, 10], 5: [12, 13, 14, 15, 16] },
    text: String.raw`void route(int n, char *s, char *g) {
  if (n == 0) return;
  char a = s[n], c = g[n];
  char b = third_peg(a, c);
  if (a == c) {
    route(n - 1, s, g);
  } else if (straight(n, s, g)) {
    route(n - 1, s, on(b));
    printf("%c --> %c\n", a, c);
    route(n - 1, on(b), g);
  } else {
    route(n - 1, s, on(c));
    printf("%c --> %c\n", a, b);
    route(n - 1, on(c), on(a));
    printf("%c --> %c\n", b, c);
    route(n - 1, on(a), g);
  }
}`,
  },
  Python: {
    lines: { 1: [7], 3: [9, 10, 11], 5: [13, 14, 15, 16, 17] },
    text: `def route(n, s, g):
    if n == 0:
        return
    a, c = s[n], g[n]
    b = third_peg(a, c)
    if a == c:
        route(n - 1, s, g)
    elif straight(n, s, g):
        route(n - 1, s, on(b))
        print(a, "-->", c)
        route(n - 1, on(b), g)
    else:
        route(n - 1, s, on(c))
        print(a, "-->", b)
        route(n - 1, on(c), on(a))
        print(b, "-->", c)
        route(n - 1, on(a), g)`,
  },
};

function programFor({ from, to }) {
  if (from === START || to === GOAL) return ROUTE;
  return isClassicRule ? HANOI : TOWER;
}
