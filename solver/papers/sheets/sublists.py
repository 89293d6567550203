"""Lists under an item that are not questions: choices, conditions, steps of working, answers to parts."""

from solver.core.paper import Option
from solver.core.patterns import regex
from solver.language.folding import fold
from solver.language.lexicon import BLANK
from solver.language.sentences import asks, count_numbers, is_arithmetic
from solver.papers.sheets.answers import cut_answer, is_answer_line
from solver.papers.sheets.labels import Rank
from solver.papers.sheets.outline import Line, Node

_ASKS_OF_EACH = regex("各|分别|下[列面]")
_ASKS_FOR_ONE = regex("何者|哪一?[个项种]")
_MOST_LINES = 100
_BOX = regex(rf"{BLANK}|\( *[A-D1-4] *\)")


def absorb_sublists(node: Node, *, expects_choices: bool) -> None:
    """Move such lists from the node's children into its lines, or into the parts that they answer."""
    runs = _runs(node.children)
    node.children = []
    for run in runs:
        if node.children:
            if not _answers_parts(node.children, run):
                node.children += run
        elif len(node.lines) > _MOST_LINES:
            node.children += run
        elif _are_statements(node, run):
            below, run[-1].children = run[-1].children, []
            node.lines += [f"{child.label.written}{child.text}" for child in run if child.label]
            if below[0].rank == Rank.CHOICE:
                node.lines += _as_choices(below)
                node.last_option = below[-1].start
            else:
                node.children += below
        elif _are_choices(node, run, expects_choices or _has_box(node)):
            node.lines += _as_choices(run)
            node.last_option = run[-1].start
        elif _are_conditions_or_steps(node, run):
            node.lines += [line for child in run for line in _as_lines(child)]
        else:
            node.children += run


def _runs(children: list[Node]) -> list[list[Node]]:
    """The children, parted wherever the numbering starts again."""
    runs: list[list[Node]] = []
    for child in children:
        last = runs[-1][-1] if runs else None
        restarts = child.label is None or child.label.number == 1
        if last is None or restarts or (last.rank == Rank.CHOICE) != (child.rank == Rank.CHOICE):
            runs.append([])
        runs[-1].append(child)
    return runs


def _first_line(node: Node) -> str:
    return node.lines[0] if node.lines and isinstance(node.lines[0], str) else ""


def _last_line(node: Node) -> str:
    return next((line for line in reversed(node.lines) if isinstance(line, str)), "")


def _are_statements(node: Node, run: list[Node]) -> bool:
    """`①… ②…` and then options or questions about them all, which were read as those of the last."""
    below = run[-1].children
    if len(run) < 2 or len(below) < 2 or node.heading or not node.lines:
        return False
    if any(child.children for child in run[:-1]) or any(asks(child.text) for child in run):
        return False
    if all(option.rank == Rank.CHOICE for option in below):
        return bool(_BOX.search(fold(node.text)))
    return run[0].rank == Rank.PART and all(asks(part.text) for part in below)


def _has_box(node: Node) -> bool:
    """Brackets before a whole question, as in Taiwan, are for the number of an option."""
    box = _BOX.match(text := fold(node.text))
    return bool(node.box) or (box is not None and "?" in text[box.end() :])


def _are_choices(node: Node, run: list[Node], are_expected: bool) -> bool:
    if len(run) < 2 or run[0].rank < Rank.PART or not node.lines:
        return False
    texts = [
        _BOX.sub("", fold(cut_answer(_first_line(child), "?")[0] or _first_line(child))) for child in run
    ]
    question = fold(node.text[-200:])
    if is_answer_line(_last_line(node)) and (len(node.lines) > 1 or not asks(question)):
        return False
    if are_expected and _ASKS_FOR_ONE.search(question) and not any("?" in text for text in texts):
        return True
    if any(asks(text) for text in texts):
        # Options may be questions themselves: 这个算式解决的问题是（ ）。
        return run[0].rank == Rank.CHOICE and (are_expected or bool(_BOX.search(question)))
    if run[0].rank == Rank.CHOICE or (are_expected and not any(_BOX.search(fold(c.text)) for c in run[:-1])):
        return True
    if any("=" in text or len(text) > 20 for text in texts) or any(
        _BOX.search(fold(c.text)) for c in run[:-1]
    ):
        return False
    return bool(_BOX.search(question)) or (
        asks(question) and (not _ASKS_OF_EACH.search(question) or bool(_ASKS_FOR_ONE.search(question)))
    )


def _as_choices(run: list[Node]) -> list[Line]:
    choices: list[Option] = []
    rest: list[Line] = []
    for child in run:
        text, answer = cut_answer(_first_line(child), "?")
        if not text:
            text, answer = answer, ""
        if child.label:
            letter = child.label.name if child.label.name.isalpha() else chr(ord("①") + len(choices))
            choices.append(Option(letter=letter, text=text.strip(" ；;，,。")))
        rest += [answer] * bool(answer) + child.lines[1:]
        rest += [line for grandchild in child.children for line in _as_lines(grandchild)]
    return [tuple(choices), *rest]


def _are_conditions_or_steps(node: Node, run: list[Node]) -> bool:
    if not node.lines or node.heading or any(child.children or child.heading for child in run):
        return False
    is_item = node.label is not None and node.rank >= Rank.ITEM
    if run[0].rank < Rank.PART and not (is_item or (run[0].label and run[0].label.style == "bullet")):
        return False
    texts = [child.text for child in run]
    if asks(node.text) and not any(map(asks, texts)):
        is_working = is_answer_line(_last_line(node)) or any(map(is_answer_line, texts))
        return is_working or not (_ASKS_OF_EACH.search(fold(node.text)) or all(map(is_arithmetic, texts)))
    states_facts = all(not asks(text) and not is_arithmetic(text) for text in texts[:-1])
    return len(run) > 1 and states_facts and asks(texts[-1]) and count_numbers("".join(texts[:-1])) > 0


def _as_lines(child: Node) -> list[Line]:
    """A condition loses its label, which the model would take for a number, and gains a stop."""
    first = _first_line(child)
    if first and first[-1].isalnum() and not asks(first) and not is_answer_line(first):
        return [first + "，", *child.lines[1:]]
    return child.lines


def _answers_parts(parts: list[Node], run: list[Node]) -> bool:
    """`（1）…？（2）…？答案：（1）8个（2）5个`: hand each answer to its part."""
    if run[0].rank != Rank.PART or len(run) > len(parts) or any(asks(child.text) for child in run):
        return False
    if not all(asks(part.text) for part in parts[-len(run) :]):
        return False
    for part, child in zip(parts[-len(run) :], run, strict=True):
        first = _first_line(child)
        part.lines += [first if is_answer_line(first) else f"答案：{first}", *child.lines[1:]]
    return True
