"""From an expression to an answer: its units, conversion, rounding and remainder."""
