"""How a p-value is rounded and written, so that a small one never reads as zero."""

_NAMES = ("p_value", "q_value")
_FEWEST_DIGITS = 2


class PValue(float):
    """A probability that keeps its smallness when the figures around it are rounded."""

    def rounded(self, digits: int | None) -> "PValue":
        """One that is too small for so many decimals keeps two significant digits."""
        if digits is None:
            return self
        digits = max(digits, _FEWEST_DIGITS)
        return PValue(f"{self:.1e}" if self < 10**-digits else round(self, digits))

    def text(self, digits: int = 3) -> str:
        """Write `0.023`, or `<0.001`."""
        digits = max(digits, _FEWEST_DIGITS)
        least = 10**-digits
        return f"<{least:.{digits}f}" if self < least else f"{self:.{digits}f}"

    def statement(self, letter: str = "p") -> str:
        """Write `p = 0.023`, or `p < 0.001`."""
        text = self.text()
        return f"{letter} < {text[1:]}" if text.startswith("<") else f"{letter} = {text}"


def marked(name: object, value: object) -> object:
    """Return the value of a field or column, as a `PValue` if its name says that it is one."""
    is_named_so = isinstance(name, str) and name.endswith(_NAMES)
    return PValue(value) if is_named_so and isinstance(value, float) else value
