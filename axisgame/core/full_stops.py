"""Full stops after a name that has one of its own."""

import re

SECOND_STOP = re.compile(r"(?<=\.[A-Z]\.)\.")


def one_stop(text: str) -> str:
    """
    >>> one_stop("Japan takes Buryatia S.S.R.. Look in ../saves.")
    'Japan takes Buryatia S.S.R. Look in ../saves.'
    """
    return SECOND_STOP.sub("", text) if ".." in text else text
