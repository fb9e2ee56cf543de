"""Numbers that are written as words."""

import re

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_VALUES = {word: n for n, word in enumerate(_SMALL)}
_VALUES |= {word: 10 * n for n, word in enumerate(_TENS, start=2)}
_VALUES |= {"a": 1, "dozen": 12, "hundred": 100}
_DIGIT = "|".join(_SMALL[1:10])
_NUMBER = re.compile(
    rf"(?<![\w-])(?a:(?:(a|{_DIGIT}) )?(dozen|hundred)"
    rf"|({'|'.join(_TENS)})[ -]?({_DIGIT})|({'|'.join((*_SMALL, *_TENS))}))(?![\w-])",
    re.IGNORECASE,
)


def in_digits(text: str) -> str:
    """
    >>> in_digits("Twenty-one men, a dozen tanks, two six-pounders")
    '21 men, 12 tanks, 2 six-pounders'
    """

    def number(found: re.Match[str]) -> str:
        times, *parts = found.groups()
        return str(_VALUES[(times or "a").lower()] * sum(_VALUES[p.lower()] for p in parts if p))

    return _NUMBER.sub(number, text)
