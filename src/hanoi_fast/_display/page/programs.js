// The programs shown beside the board.

const listed = (...pegs) => namesOf(...pegs).join(", ");
const endName = (end) => ({ [START]: "start", [GOAL]: "goal" })[end] ?? `on(${scene.names[end]})`;

const HANOI = {
  call: ({ disks, from, to }) => `hanoi(${disks}, ${listed(from, third(from, to), to)})`,
  C: String.raw`void hanoi(int n,
    char a, char b, char c) {
  if (n == 1) {
    printf("%c --> %c\n", a, c);
  } else {
    hanoi(n - 1, a, c, b);
    printf("%c --> %c\n", a, c);
    hanoi(n - 1, b, a, c);
  }
}`,
  Python: `def hanoi(n, a, b, c):
    if n == 1:
        print(a, "-->", c)
    else:
        hanoi(n - 1, a, c, b)
        print(a, "-->", c)
        hanoi(n - 1, b, a, c)`,
};

const TOWER = {
  call: ({ disks, from, to }) => `tower(${disks}, ${listed(from, to)})`,
  C: String.raw`void tower(int n, char a, char c) {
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
  Python: `def tower(n, a, c):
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
};

const ROUTE = {
  call: ({ disks, from, to }) => `route(${disks}, ${endName(from)}, ${endName(to)})`,
  C: String.raw`void route(int n, char *s, char *g) {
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
  Python: `def route(n, s, g):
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
};

function programFor({ from, to }) {
  if (from === START || to === GOAL) return ROUTE;
  return isClassicRule ? HANOI : TOWER;
}

/** The line that a call is at. Its branch is the one that calls or prints once for each part. */
function lineOfCall(program, lines, { plan, step }) {
  const branches = [[]];
  lines.forEach((line, at) => {
    if (/^ +\w+\(/.test(line)) branches.at(-1).push(at + 1);
    else branches.push([]);
  });
  if (program === HANOI && plan.disks === 1) return branches.flat()[0]; // Its base case prints.
  return branches.find((branch) => branch.length === plan.parts.length)[step];
}
