"""Each figure beside its bar, and an exit status of 1 if any misses."""

import sys
from typing import NoReturn


class Bars:
    def __init__(self) -> None:
        self._missed = False

    def at_most(self, title: str, figure: float, bar: float, unit: str) -> None:
        self._show(title, figure, f"at most {bar:,g}", unit, is_met=figure <= bar)

    def at_least(self, title: str, figure: float, bar: float, unit: str) -> None:
        self._show(title, figure, f"at least {bar:,g}", unit, is_met=figure >= bar)

    def exit(self) -> NoReturn:
        sys.exit(int(self._missed))

    def _show(self, title: str, figure: float, bar: str, unit: str, is_met: bool) -> None:
        self._missed |= not is_met
        written = f"{figure:,.0f}" if figure >= 100 else f"{figure:.2f}"
        verdict = "met" if is_met else "MISSED"
        print(f"{title:<56}{written:>7} {unit:<3} {f'{bar} {unit}':<18} {verdict}", flush=True)
