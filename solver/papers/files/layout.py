"""Tables as lines of text, whether they hold data or only arrange a page."""

from collections.abc import Sequence

from solver.core.patterns import regex
from solver.language.lexicon import ONE_TO_TEN
from solver.papers.files.columns import Cells, Columns, cell_at, is_problem, named_columns

SUB_LABEL = regex(r"[(（]\d{1,2}[)）]|[①-⑳⑴-⒇]")
SECTION_LABEL = regex(rf"[{ONE_TO_TEN}壹貳贰參叁肆伍]{{1,3}}[、.．]")
LABEL = regex(rf"{SUB_LABEL.pattern}|{SECTION_LABEL.pattern}|\d{{1,3}}(?:[、)）]|[.．](?!\d))")
_BARE_NUMBER = regex(r"\d{1,3}")
_SENTENCE_MARK = regex("[，。？?]")
_SHORTEST_SENTENCE = 10
_MOST_LINES_OF_DATA = 4
_EMPTY_BRACKETS = regex(r"[(（]\s*[)）]")


def table_lines(rows: Sequence[Cells]) -> list[str]:
    """A row of data becomes a line with tabs between its cells. A row of prose gives each cell its lines."""
    lines: list[str] = []
    columns = None
    verdicts: dict[tuple[object, ...], bool] = {}

    def heads_problems(header: Columns) -> bool:
        """A header may come again on every page."""
        places = (header.problem, header.story, *header.choices.items())
        if places not in verdicts:
            verdicts[places] = lists_problems(rows, header)
        return verdicts[places]

    for cells in rows:
        header = named_columns(cells)
        if header and (header.id is not None or header.answer is not None) and heads_problems(header):
            columns = header
        elif columns and cell_at(cells, columns.problem):
            lines += _listed_problem(cells, columns)
        elif any(is_prose(cell) or _has_many_lines(cell) for cell in cells):
            lines += _prose_lines(cells)
        else:
            lines.append(_data_line(cells))
    return lines


def is_prose(cell: str) -> bool:
    return is_problem(cell) or (len(cell) >= _SHORTEST_SENTENCE and bool(_SENTENCE_MARK.search(cell)))


def _has_many_lines(cell: str) -> bool:
    lines = cell.split("\n")
    return len(lines) > _MOST_LINES_OF_DATA or any(map(is_problem, lines))


def lists_problems(rows: Sequence[Cells], columns: Columns) -> bool:
    """Tells a list of problems from a table of marks or answers, which may have the same headings."""
    return any(is_prose(problem_text(cells, columns)) for cells in rows)


def problem_text(cells: Cells, columns: Columns) -> str:
    text = cell_at(cells, columns.story) + cell_at(cells, columns.problem)
    choices = [
        choice if choice.startswith((f"{letter}.", f"{letter}、")) else f"{letter}. {choice}"
        for letter, column in columns.choices.items()
        if (choice := cell_at(cells, column))
    ]
    return f"{text}\n{'  '.join(choices)}" if text and choices else text


def _listed_problem(cells: Cells, columns: Columns) -> list[str]:
    lines = [_labelled(cell_at(cells, columns.id), problem_text(cells, columns))]
    if answer := cell_at(cells, columns.answer):
        lines.append(f"答案：{answer}")
    return lines


def _prose_lines(cells: Cells) -> list[str]:
    lines: list[str] = []
    for cell in filter(None, cells):
        if lines and (
            _EMPTY_BRACKETS.fullmatch(cell) or (len(lines) == 1 and _EMPTY_BRACKETS.fullmatch(lines[0]))
        ):
            lines[-1] += cell
            continue
        follows_label = lines and (LABEL.fullmatch(lines[-1]) or (len(lines) == 1 and lines[0].isdigit()))
        lines.append(_labelled(lines.pop(), cell) if follows_label else cell)
    return lines


def _data_line(cells: Cells) -> str:
    filled = [" ".join(cell.split()) for cell in cells if cell]
    if len(filled) == 2 and LABEL.fullmatch(filled[0]):
        return " ".join(filled)
    if len(filled) == 1:
        return next(filter(None, cells))
    return "\t".join(" ".join(cell.split()) for cell in cells).rstrip("\t")


def _labelled(label: str, text: str) -> str:
    return f"{label}. {text}" if _BARE_NUMBER.fullmatch(label) else f"{label} {text}".lstrip()
