"""The baseline's output language: an equation in postfix, over operators, constants and number slots."""

from collections.abc import Sequence

from solver.core.expression import Expression, Number, Operation, is_defined
from solver.models.generator.config import GeneratorConfig
from solver.models.generator.gold import GoldStep

END = 0
Target = list[tuple[int, ...]]
"""The tokens that are right at each place: an equation can't say which of two 3s it means."""


class Postfix:
    """The tokens are END, the operators, the constants, then a slot for each number in text order."""

    def __init__(self, config: GeneratorConfig) -> None:
        self._operators, self._constants = config.operators, config.constant_numbers()
        self._first_constant = 1 + len(self._operators)
        self.first_slot = self._first_constant + len(self._constants)

    def target(self, steps: Sequence[GoldStep], number_count: int) -> Target:
        """The tree that the generator is taught in `steps`, with a repeated subtree written out again."""
        first_result = number_count + len(self._constants)
        results: list[Target] = []

        def leaf(position: int) -> int:
            is_stated = position < number_count
            return self.first_slot + position if is_stated else self._first_constant + position - number_count

        def operand(positions: tuple[int, ...]) -> Target:
            is_result = positions[0] >= first_result
            return results[positions[0] - first_result] if is_result else [tuple(map(leaf, positions))]

        for operator, front, back in (step.choices[step.taken] for step in steps):
            if operator == "=":
                results.append([*operand(front), (END,)])
            else:
                results.append([*operand(front), *operand(back), (1 + self._operators.index(operator),)])
        return results[-1]

    def read(self, tokens: Sequence[int], numbers: Sequence[Number]) -> Expression | None:
        """None for an invalid equation: not one whole tree, a slot with no number, or a division by zero."""
        operands = [*self._constants, *numbers]
        stack: list[Expression] = []
        for token in tokens:
            if token == END:
                return stack[0] if len(stack) == 1 else None
            if token >= self._first_constant + len(operands):
                return None
            if token >= self._first_constant:
                stack.append(operands[token - self._first_constant])
                continue
            operator = self._operators[token - 1]
            if len(stack) < 2 or not is_defined(operator, stack[-2].value, stack[-1].value):
                return None
            stack[-2:] = [Operation(operator, *stack[-2:])]
        return None
