"""Whether a piece of algebra is an equation."""

from solver.language.terms import TERM, read_term, symbols
from solver.solving.rules.phrases.claims import Said
from solver.solving.rules.phrases.grammar import Context, phrase
from solver.solving.rules.statements import read_chain

_FORMULA = f"(?:{TERM.removesuffix('+')}|=|[大小]于|不等于)+"


def _is(noun: str, no: str, written: str) -> Said | None:
    text = written.replace("大于", ">").replace("小于", "<").replace("不等于", "≠")
    chain = read_chain(text)
    if "_" in text or not (chain or read_term(text)):
        return None
    is_equality = chain is not None and chain[1] == ["="]
    return Said(is_true=(is_equality and (noun == "等式" or bool(chain and symbols(*chain[0])))) != bool(no))


@phrase("clause", f"(式子)?<:{_FORMULA}><:不?>[是](一个)?<:方程|等式>")
def _is_one(at: Context, written: str, no: str, noun: str) -> Said | None:
    return _is(noun, no, written)


@phrase("clause", f"<:不?>([是]|属于)<:方程|等式>的[是]<:{_FORMULA}>")
def _which_is_one(at: Context, no: str, noun: str, written: str) -> Said | None:
    return _is(noun, no, written)
