"""Every word that the reader knows. A list in any other language is read by its form alone."""

import re

_VOCABULARY = {
    "English": {
        "source": "from off out_of source src origin start",
        "target": "to onto into target dest destination dst end",
        "spare": "via using through spare aux auxiliary helper temp",
        "disk": "disk disc ring plate piece",
        "move": "move moves",
        "command": "move put place take",
        "ask": "enter input how_many",
        "whole": "tower stack pile",
        "answer": "final_answer",
        "one letter": "a I",
        "size": "smallest largest biggest top small large big",
        "step": "step index no",
        "peg": "peg rod pole tower stack post pin",
        "doubt": "or not never cannot dont undo maybe perhaps either instead else nan none null "
        "undefined ref twice together and_back",
        "disks": "disks discs rings plates",
        "count": "moves steps total movements",
        "task": "hanoi solved solving solution",
        "first": "left first i source src start origin",
        "second": "middle mid center centre second ii auxiliary aux spare helper temp temporary "
        "tmp intermediate buffer via",
        "third": "right third iii destination dest dst target end goal",
    },
    "Chinese": {
        "source": "从 從 由",
        "target": "到 至",
        "spare": "借助 经过 經過 通过 通過",
        "disk": "盘 盤",
        "step": "步",
        "ask": "输入 輸入",
        "number": "数 數",
        "doubt": "或 不",
        "disks": "个盘 個盤 个圆盘 個圓盤",
        "count": "共 次",
        "task": "汉诺 漢諾 河內",
        "first": "左 甲",
        "second": "中 乙",
        "third": "右 丙",
    },
    "French": {
        "source": "depuis",
        "target": "vers",
        "disk": "disque",
        "one letter": "à",
        "doubt": "ou pas",
        "disks": "disques",
    },
    "German": {
        "source": "von",
        "target": "nach",
        "spare": "über",
        "disk": "scheibe",
        "step": "schritt",
        "doubt": "oder nicht",
        "disks": "scheiben",
    },
    "Russian": {
        "source": "из",
        "target": "на",
        "disk": "диск",
        "step": "ход шаг",
        "one letter": "с в",
        "doubt": "или не",
        "disks": "диска дисков",
    },
    "Spanish": {"source": "desde", "target": "hacia", "disk": "disco", "disks": "discos"},
}
# Names that give three pegs an order only when they come together.
TRIOS = [
    *map(tuple, ("lmr", "lcr", "sad", "sat", "shd", "std")),
    ("one", "two", "three"),
    ("initial", "intermediate", "final"),
    ("gauche", "milieu", "droite"),
    ("links", "mitte", "rechts"),
    ("origen", "auxiliar", "destino"),
]
RIGHT_ARROW = r"[-=—–─~]>|>>|[→⟶⇒⟹➔➜➝➞➡↦⇾⭢►▶]|\\(?:to|(?:long)?[rR]ightarrow)\b"
LEFT_ARROW = r"<[-=—–─]|[←⟵⇐⟸⬅]|\\(?:gets|(?:long)?[lL]eftarrow)\b"
ARROW = re.compile(f"{RIGHT_ARROW}|{LEFT_ARROW}")


def words_for(*roles: str) -> list[str]:
    tables = _VOCABULARY.values()
    words = [word for table in tables for role in roles for word in table.get(role, "").split()]
    return [word.replace("_", " ") for word in words]


def any_of(words: list[str]) -> str:
    """An expression for any of the words. Scripts that have letter case have spaces too."""
    cased = {word for word in words if word.lower() != word.upper()}
    edge = f"[{CASED}]"
    spaced = f"(?-i:(?<!{edge})){_longest_of(cased)}(?-i:(?!{edge}))"
    others = set(words) - cased
    return f"(?:{spaced}|{_longest_of(others)})" if others else f"(?:{spaced})"


def _longest_of(words: set[str]) -> str:
    """Looking at the first letter saves trying each word in turn."""
    ordered = sorted(words, key=lambda word: (-len(word), word))
    firsts = re.escape("".join(sorted({word[0] for word in words if word})))
    return f"(?=[{firsts}])(?:{'|'.join(map(re.escape, ordered))})" if firsts else "(?!)"


def either(*roles: str) -> str:
    """An expression for any of the words, even within another."""
    return f"(?i:{_longest_of(set(words_for(*roles)))})"


def expression(*roles: str) -> str:
    return f"(?i:{any_of(words_for(*roles))})"


def cue_in(text: str) -> str | None:
    """What the last known word of the text announces: a source, target, spare, disk or step."""
    cues = _CUE.findall(re.sub("(?<=[a-z])(?=[A-Z])", " ", text))
    roles = [_ROLE_OF[word.lower()] for word in cues]
    return "disk" if roles[-2:] == ["disk", "step"] else roles[-1] if roles else None


def rank_of(label: str) -> int | None:
    """A peg's place among three, if its name says so, as "left" and "to_rod" do."""
    ranks = {rank for rank, roles in enumerate(_RANKS) if re.search(expression(*roles), label)}
    return ranks.pop() if len(ranks) == 1 else None


CASED = "A-Za-zÀ-ÖØ-öø-ɏͰ-ӿ"  # Latin, Greek and Cyrillic letters
_CUES = "source", "target", "spare", "disk", "step"
_ROLE_OF = {word: role for role in _CUES for word in words_for(role)}
_CUE = re.compile(expression(*_CUES))
_RANKS = ("first", "source"), ("second", "spare"), ("third", "target")
ASKS = rf"^(?:\w{{0,6}} ?){either('ask')}"  # "Enter", "Please input" or "请输入"
DOUBT = re.compile(rf"{expression('doubt')}|n't\b|~~")
TASK = re.compile(expression("disks", "count", "task"))
