"""The phrases that name the parts of a deal. `~` stands for the blanks between two words.

A word such as "I" or "the" is read only where one of these has it. Each is spelt out in full, so
that a test can hold docs/notation.md to list them all.
"""

from cribscore.notation.phrases import ONE_CARD
from cribscore.notation.reader import CLOSE, END_OF_WORD, OPEN


def _label(*phrases: str) -> str:
    return f"(?:{'|'.join(phrases)}){END_OF_WORD}"


_I = "(?:(?:i~have|i~had|i~am|i~was|i've|i'm|i|we)~)?"
_THEY = "(?:they|he|she|(?:my~|the~)?opponent|opp)"
_THEY_ARE = f"(?:{_THEY}~(?:is|are|was)|he's|she's|they're)"
_MY = "(?:my~own|my|our|own)"
_THEIR = "(?:their|his|her|(?:my~|the~)?(?:opponent's|opponents|opp's)|opponent|opp)"
_WHOSE = f"(?:(?P<mine>{_MY})~|(?P<theirs>{_THEIR})~|the~)?"
_IS = "(?:~(?:is|was|are|were|of))?"
_IT_IS = "(?:(?:it~is|it~was|it's)~)?"
_AS = "(?-i:as|As)"  # AS is a card, and so is AT.
_CRIB = "(?:crib|box)"
_UP = rf"up(?!~\*?\d+{END_OF_WORD}(?!~of~))"  # Before a number, it may mean "ahead".
_CUT = f"(?:cut|starter|corte|(?:turned|turn)(?:[ -]up)?|{_UP}|flipped|flip)(?:~card)?"

BINDER = r"[ \t]*+(?:[:=]\s*+|-~)?"  # Between a label and what it names.
HEADING = (
    r"\s*(?:(?:(?:deal|hand|round)~?(?:#|no\.~?)?|#)\d+~?(?:[:.)]|(?<= )-(?!~\w+~-~))(?=\s)"
    r"|\d+[:.)](?=~\*?\d+\*?-\*?\d+\*?(?!\S)))"  # But for the score, it could be a card.
)
# After these, a small "a" that begins a row of ranks is an ace. After a verb, it may be the word.
NOUNS = ("hand", "keep", "throw", "discard", "play", "pegging", "theirs", "crib")

AT = _label("(?-i:at|At)", f"(?:the~)?score{_IS}")
TIED = _label("tied(?:~at)?")
KEPT = _label(f"{_I}(?:kept|keeping|keep)", f"(?:my~|the~)keep{_IS}")
HAND = _label(
    f"{_I}(?:held|holding|hold|had|have|(?:got~|been~)?dealt|got)",
    f"(?:my~|the~)?(?:hand|cards){_IS}",
)
THROW = _label(
    f"{_I}gave~(?P<theirs>him|her|them)(?!~{_CRIB})",
    f"{_I}(?:threw|throwing|thrown|throw|tossed|tossing|toss|gave|put|ditched|pitched"
    "|dropped|drop|laid(?=~away)|lay(?=~away)|discarded|discarding|discards|discard)(?:~away)?",
    f"(?:my~|the~)(?:throw|discards|discard){_IS}",
)
TO_THE_CRIB = _label(f"(?:to|into|in)~{_WHOSE}{_CRIB}")
WITH = r"(?:with\b(?!~no~flush)|con\b|w/|\+)"
CUT_BEFORE = _label(f"(?:with~(?:a~|the~)?|the~|a~(?=cut~of)|(?:i|we|{_THEY})~)?{_CUT}{_IS}")
CUT_AFTER = _label(f"(?:(?:was|is|{_AS}|on|for)~the~|{_AS}~(?=starter)|was~|is~)?{_CUT}")
ENCLOSED_CARD = f"(?:{ONE_CARD}|{OPEN}{ONE_CARD}{CLOSE})"
NAMED_STARTER = f"{CUT_BEFORE}{BINDER}{ENCLOSED_CARD}"
PLAY = _label("(?:the~)?(?:play|pegging)(?:~was|~went|~so~far)?", "played(?:~so~far)?", "so~far")
LED = _label(f"(?:(?P<mine>i)~|(?P<theirs>{_THEY})~)?(?:led|leads|lead)(?:~with)?")
TO_LEAD = _label(f"{_IT_IS}(?:(?P<mine>my)|(?P<theirs>{_THEIR}))~lead")
THEIRS = _label(f"theirs{_IS}", f"{_THEIR}~hand{_IS}", f"{_THEY}~(?:had|held|kept)")
CRIB = _label(f"{_IT_IS}{_WHOSE}{_CRIB}{_IS}")
IS_A_CRIB = _label(f"in~(?:{_MY}~|{_THEIR}~|the~)?{_CRIB}", f"{_AS}~(?:a~|the~)?{_CRIB}")
DEALS = _label(
    f"(?P<mine>{_IT_IS}{_MY}~deal|i~(?:dealt(?:~myself)?|deal)|(?:i~am|i'm)~dealing)",
    f"(?P<theirs>{_IT_IS}{_THEIR}~deal|{_THEY}~(?:dealt(?:~me)?|deals|deal)"
    f"|{_THEY_ARE}~(?:dealing|(?:the~)?dealer))",
)
SEAT = _label(
    f"(?:(?:(?P<i>i~am|i'm|i~was)|{_AS})~(?:the~)?)?"
    "(?:(?P<mine>dealer)|(?P<theirs>pone|non-dealer|non~dealer))"
)
