"""The phrases that name the parts of a deal. `~` stands for the blanks between two words.

A word such as "I" or "the" is read only where one of these has it.
"""

from cribscore.notation.phrases import ONE_CARD
from cribscore.notation.reader import CLOSE, END_OF_WORD, OPEN


def _label(*phrases: str) -> str:
    return f"(?:{'|'.join(phrases)}){END_OF_WORD}"


_I = "(?:(?:i|we)(?:'ve|~have|~had|~am|'m|~was)?~)?"
_THEY = "(?:they|he|she|(?:my~|the~)?opponent|opp)"
_MY = "(?:my~own|my|our|own)"
_THEIR = "(?:their|his|her|(?:my~|the~)?opp(?:onent)?'?s|opp(?:onent)?)"
_IS = "(?:~(?:is|was|are|were|of))?"
_IT_IS = "(?:(?:it~is|it~was|it's|its)~)?"
_AS = "(?-i:as|As)"  # AS is a card, and so is AT.
_CRIB = "(?:crib|box)"
_CUT = "(?:cut|starter|corte|turn(?:ed)?~up|turn-?up|turned|up|flip(?:ped)?)(?:~card)?"

BINDER = r"[ \t]*+(?:[:=]\s*+|-~)?"  # Between a label and what it names.
HEADING = r"\s*(?:(?:deal|hand|round)~?(?:#|no\.~?)?|#)\d+~?[:.)](?=\s)"
# After these, a small "a" that begins a row of ranks is an ace. After a verb, it may be the word.
NOUNS = ("hand", "keep", "throw", "discard", "play", "pegging", "theirs", "crib")

AT = _label("(?-i:at|At)", f"(?:the~)?score{_IS}")
KEPT = _label(f"{_I}(?:kept|keeping|keep)", f"(?:my~|the~)keep{_IS}")
HAND = _label(
    f"{_I}(?:held|holding|hold|had|have|(?:got~|been~)?dealt|got)",
    f"(?:my~|the~)?(?:hand|cards){_IS}",
)
THROW = _label(
    f"{_I}(?:threw|throw(?:ing|n)?|toss(?:ed|ing)?|discard(?:ed|ing|s)?|gave)(?:~away)?",
    f"(?:my~|the~)(?:throw|discards?){_IS}",
)
TO_THE_CRIB = _label(f"(?:to|into|in)~(?:(?P<mine>{_MY})~|(?P<theirs>{_THEIR})~|the~)?{_CRIB}")
WITH = r"(?:with\b(?!~no~flush)|con\b|w/|\+)"
CUT_BEFORE = _label(
    rf"(?:with~(?:a~|the~)?|the~|a~(?=cut~of)|(?:i|we|{_THEY})~)?{_CUT}{_IS}",
)
CUT_AFTER = _label(
    f"(?:(?:was|is|{_AS})~the~|{_AS}~(?=starter)|(?:on|for)~the~|was~|is~)?{_CUT}",
)
ENCLOSED_CARD = rf"(?:{ONE_CARD}|{OPEN}{ONE_CARD}{CLOSE})"
NAMED_STARTER = f"{CUT_BEFORE}{BINDER}{ENCLOSED_CARD}"
PLAY = _label("(?:the~)?(?:play|pegging)(?:~was|~went|~so~far)?", "played")
LED = _label(f"(?:(?P<mine>i)~|(?P<theirs>{_THEY})~)?(?:led|leads?)(?:~with)?")
THEIRS = _label(f"theirs{_IS}", f"{_THEIR}~hand{_IS}", f"{_THEY}~(?:had|held|kept)")
CRIB = _label(f"{_IT_IS}(?:(?P<mine>{_MY})~|(?P<theirs>{_THEIR})~|the~)?{_CRIB}{_IS}")
IS_A_CRIB = _label(f"in~(?:{_MY}~|{_THEIR}~|the~)?{_CRIB}", f"{_AS}~(?:a~|the~)?{_CRIB}")
DEALS = _label(
    f"(?P<mine>{_IT_IS}{_MY}~deal|i~deal[t]?|(?:i~am|i'm)~dealing)",
    f"(?P<theirs>{_IT_IS}{_THEIR}~deal|{_THEY}~deal[ts]?)",
)
SEAT = _label(
    f"(?:(?:(?P<i>i~am|i'm|i~was)|{_AS})~(?:the~)?)?"
    "(?:(?P<mine>dealer)|(?P<theirs>pone|non[- ]?dealer))"
)
