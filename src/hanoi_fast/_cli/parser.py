"""The commands and their options."""

from argparse import Action, ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn

from .. import __version__, _kernels
from .._formats.format import FORMATS
from .._model.text import printable
from . import commands
from .options import integer, seconds, sizes

_EXAMPLES = """\
examples:
  hanoi-fast solve 3                     the seven moves for three disks
  hanoi-fast solve 25 -o moves.csv       33 million moves, into a file
  hanoi-fast show 6 -o demo.html         a page for the projector
  hanoi-fast verify answer.txt -n 4      check a list of moves
  hanoi-fast grade class/ -n 1-8         grade a class

exit status: 0 fine or solved, 1 not solved or failed, 2 bad usage or unreadable
input, 130 interrupted
"""
_GRADING = """\
Source in C, C++, Java, JavaScript or Python is built and run. Any other file is
executed, or in a folder skipped. --run gives a command of your own, which no
shell reads. The number of disks is typed in, unless that command holds {n}.

Programs run with your own rights, and there is no sandbox: read them first, or
grade in a container.
"""


class _Parser(ArgumentParser):
    has_split_arguments = False  # as in: state 3 --pegs 4 2

    def __init__(self, **options: Any) -> None:
        # To measure the terminal, argparse would import shutil, on every run.
        formatter: Any = partial(RawDescriptionHelpFormatter, width=80)
        # Abbreviated flags are off, since a new flag could make one of them ambiguous.
        super().__init__(**{**options, "allow_abbrev": False, "formatter_class": formatter})

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        if not self.has_split_arguments:
            return super().parse_known_args(args, namespace)
        self.has_split_arguments = False  # In older Pythons, the call below comes back here.
        return self.parse_known_intermixed_args(args, namespace)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)}\nSee: {self.prog} --help\n")


class _Version(Action):
    def __call__(self, parser: ArgumentParser, *_: Any, **__: Any) -> NoReturn:
        print(f"hanoi-fast {__version__} ({_kernels.BACKEND} backend)")
        parser.exit()


def build_parser() -> _Parser:
    parser = _Parser(
        prog="hanoi-fast",
        description="The Tower of Hanoi: generate, show and check moves.",
        epilog=_EXAMPLES,
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and backend")
    choices = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, run: Callable[..., None], summary: str) -> _Parser:
        subparser = choices.add_parser(
            name, help=summary, description=f"{summary[0].upper()}{summary[1:]}."
        )
        subparser.set_defaults(run=run)
        return subparser

    solve = command("solve", commands.solve, "stream the moves of the shortest known solution")
    _disks(solve)
    solve.add_argument(
        "--format", metavar="F", help=f"{', '.join(FORMATS)} (default: by FILE's suffix, or text)"
    )
    solve.add_argument(
        "--template", metavar="T", help="a line with {step}, {disk}, {source} and {target}"
    )
    _window(solve)
    _output(solve, "write to FILE, which is replaced only once the new one is whole")
    _puzzle(solve)

    count = command("count", commands.count, "print the exact number of moves")
    _disks(count)
    _puzzle(count)

    state = command("state", commands.state, "draw the board after so many moves")
    state.has_split_arguments = True
    _disks(state)
    state.add_argument("moves", metavar="K", type=integer, help="the number of moves made")
    _output(state, "write a .txt, .svg, .png, .gif or .html file")
    _puzzle(state)

    check = command("cross-check", commands.cross_check, "hold the compiled code to pure Python")
    _disks(check)
    check.add_argument("--all", action="store_true", help="never sample, however long it takes")
    _puzzle(check)

    show = command("show", commands.show, "animate a solution, or replay somebody's moves")
    _disks(show)
    _window(show)
    _output(show, "write a page (.html), an animation (.gif) or a still (.svg, .png)")
    show.add_argument("--moves", metavar="FILE", help="replay this list, up to its first mistake")
    show.add_argument("--language", metavar="L", help="en or zh (default: en, or the browser's)")
    _reading(show)
    _puzzle(show)

    explain = command("explain", commands.explain, "explain the recursion, step by step")
    _disks(explain)
    explain.add_argument("--language", metavar="L", help="en (the default) or zh")
    _puzzle(explain)

    verify = command("verify", commands.verify, "check lists of moves, however they are worded")
    verify.add_argument("files", metavar="FILE", nargs="+", help="a list; - is standard input")
    verify.add_argument(
        "-n",
        dest="disks",
        metavar="N",
        type=integer,
        help="the number of disks; without it, the puzzle is inferred from the moves",
    )
    verify.add_argument(
        "--field",
        metavar="[NAME=]PATH",
        action="append",
        help="judge each line's JSON object; PATH, such as choices.0.text, leads to its moves, "
        "or with NAME= to its disks, start, goal, pegs or rule",
    )
    _reading(verify)
    _reports(verify, "each file or reply")
    _puzzle(verify)

    grade = command("grade", commands.grade, "run programs at several sizes, and check their moves")
    grade.epilog = _GRADING
    grade.add_argument("files", metavar="PATH", nargs="+", help="a program, or a folder of them")
    grade.add_argument(
        "-n",
        dest="sizes",
        metavar="SIZES",
        type=sizes,
        required=True,
        help="numbers of disks, such as 4, 1-8 or 1,2,10",
    )
    grade.add_argument("--run", dest="command", metavar="COMMAND", help='such as "java {file}"')
    grade.add_argument(
        "--timeout", metavar="S", type=seconds, default=5, help="for each run (default: 5 seconds)"
    )
    grade.add_argument("--input", metavar="TEXT", help=r'what is typed, such as "{n} a b c\nq"')
    grade.add_argument("--optimal", action="store_true", help="pass only shortest solutions")
    grade.add_argument("--ignore-exit", action="store_true", help="let any exit status pass")
    grade.add_argument("--summary", action="store_true", help="one CSV or JSON row per program")
    grade.set_defaults(disks=None)
    _reading(grade)
    _reports(grade, "each program and size")
    _puzzle(grade)

    layers = command("layers", commands.layers, "count the positions at each distance from a start")
    _disks(layers)
    layers.add_argument("--csv", action="store_true", help="print distance,positions")
    _puzzle(layers, without="goal")

    sample = command("sample", commands.sample, "draw different positions, as --start takes them")
    _disks(sample)
    sample.add_argument("--size", metavar="K", type=integer, required=True, help="how many")
    sample.add_argument("--distance", metavar="D", type=integer, help="in moves to the goal")
    sample.add_argument("--seed", metavar="S", type=integer, help="to draw the same ones again")
    _puzzle(sample, without="start")
    return parser


def _reports(parser: ArgumentParser, what: str) -> None:
    report = parser.add_mutually_exclusive_group()
    report.add_argument("--json", action="store_true", help=f"print a JSON object for {what}")
    report.add_argument("--csv", action="store_true", help=f"print a gradebook, a row for {what}")


def _disks(parser: ArgumentParser) -> None:
    parser.add_argument("disks", metavar="N", nargs="?", type=integer, help="the number of disks")


def _window(parser: ArgumentParser) -> None:
    parser.add_argument("--skip", metavar="K", type=integer, help="leave out the first K moves")
    parser.add_argument("--limit", metavar="M", type=integer, help="stop after M moves")


def _output(parser: ArgumentParser, summary: str) -> None:
    parser.add_argument("-o", "--output", metavar="FILE", help=summary)


def _reading(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("how a list is written (default: worked out from the text)")
    form = group.add_mutually_exclusive_group()
    form.add_argument("--format", metavar="F", help=", ".join(FORMATS))
    form.add_argument(
        "--template",
        metavar="T",
        help="a move, with {step}, {disk}, {source}, {target}, and {} for any other text",
    )
    group.add_argument(
        "--strict", action="store_true", help="pass over nothing; counts and steps must be right"
    )
    group.add_argument("--encoding", metavar="E", help="such as utf-8, utf-16 or gbk")


def _puzzle(parser: ArgumentParser, without: str = "") -> None:
    group = parser.add_argument_group("the puzzle")
    parser.set_defaults(start=None, goal=None)
    for end, default in ("start", "first"), ("goal", "last"):
        if end != without:
            group.add_argument(
                f"--{end}",
                metavar=end[0].upper(),
                help="a peg's label or letter, or stacks such as [[3],[2,1],[]] "
                f"(default: the {default} peg)",
            )
    group.add_argument("--pegs", metavar="P", type=integer, help="3 to 26 (default: 3)")
    group.add_argument(
        "--rule",
        metavar="R",
        help="classic (the default), cyclic, linear, or the allowed moves, such as AB,BC,CA,AC",
    )
    group.add_argument("--labels", metavar="A,B,C", help="names for the pegs, in order")
