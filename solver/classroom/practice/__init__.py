"""Practice from a solved problem: new numbers, new questions, and what each step finds.

forms, facts, ranges -> slots -> steps, relations -> search -> variants -> papers
difficulty -> redrawing -> variants
"""

DEFAULT_SEED = 1
MAX_VARIANTS = 20
QUESTION_LIMIT = 8
