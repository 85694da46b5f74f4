"""Reads a deal as one player writes it: `0-0* 6-7-9-J (3-Q) cut 6 play 9 9 J`.

A deal is its parts, in any order. docs/notation.md states the grammar.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from cribscore.errors import InvalidCardError
from cribscore.notation import labels
from cribscore.notation.articles import Lead
from cribscore.notation.lists import Listed, has_cards, read_card, read_enclosed
from cribscore.notation.phrases import CARD, ONE_CARD, RANK
from cribscore.notation.plays import WrittenPlay, could_be_the_count, read_laid
from cribscore.notation.reader import (
    CLOSE,
    END_OF_WORD,
    LONGEST_TEXT,
    OPEN,
    Reader,
    ambiguous,
    unnamed,
)
from cribscore.notation.scores import SCORE, WrittenScore, could_be_cards, score_of
from cribscore.notation.tokens import Token, require_count

# Cards, or their points, or None if neither is given.
Counted = list[Token] | int | None

_CRIB_SIZE = 4
_CARD_THEN_CUT = rf"(?P<card>{ONE_CARD})~(?!{labels.NAMED_STARTER}){labels.CUT_AFTER}"
# Only where the card stands alone, as the KS does in "KS cut 2D 4D 6D 8D".
_CARD_THEN_CUT_AND_HAND = (
    rf"(?P<card>{ONE_CARD})~{labels.CUT_AFTER}(?={labels.BINDER}(?>{ONE_CARD})(?:~|-){ONE_CARD})"
)
_POINTS = rf"(\d\d?){END_OF_WORD}(?:~points?\b)?"
_ROW_OF_CARDS = rf"{CARD}(?:[ ,-]+{CARD}){{2,}}|(?:{RANK}[cdhs]?){{3,}}(?= *\()"
_LIKE_A_MARK = r"(?:[12]?\d|3[01])-(?:\d|1[0-4])"


class Sizes(NamedTuple):
    """How many cards a player keeps and throws, and how many play."""

    kept: int = 4
    thrown: int = 2
    players: int = 2

    @property
    def dealt(self) -> int:
        return self.kept + self.thrown


@dataclass(slots=True)
class Parts:
    """What a text says. What it does not say is empty or None."""

    held: list[Token] = field(default_factory=list)  # The keep, or all that were dealt.
    kept: list[Token] = field(default_factory=list)  # Only where both are listed.
    thrown: list[Token] = field(default_factory=list)
    starter: Token | None = None
    play: WrittenPlay | None = None
    score: WrittenScore | None = None
    own_crib: bool | None = None  # If words say so.
    theirs: Counted = None
    crib: Counted = None
    is_a_crib: bool = False  # Whether the cards held are one.


def read_parts(text: str, sizes: Sizes, example: str) -> Parts:
    """A refusal shows the `example`, which is a text that the caller could use."""
    return _DealReader(text, sizes, f"write it as in '{example}'").read()


def has_cards_and_score(text: str) -> bool:
    """Anywhere in a text, which need not be in the grammar."""
    reader, found = Reader(text[:LONGEST_TEXT], ""), set()
    while not reader.sees("$"):
        if (score := reader.sees(SCORE)) and not could_be_cards(score):
            reader.at = score.end()
            found.add("score")
        elif reader.take(_ROW_OF_CARDS):
            found.add("cards")
        else:
            reader.take(r"\w+|\W")
    return len(found) > 1


class _DealReader(Reader):
    def __init__(self, text: str, sizes: Sizes, remedy: str) -> None:
        super().__init__(text, remedy)
        self._sizes, self._parts = sizes, Parts()
        self._start = 0  # Of the part that is being read.
        self._hand: Listed | None = None
        self._kept: Listed | None = None
        self._lone_card: Token | None = None
        self._in_crib: Listed | None = None  # What follows "crib".
        self._crib_has_an_owner = False
        self._number_up = ""  # As in "10 up", if that is how the starter is written.

    def read(self) -> Parts:
        self.take(labels.HEADING)
        self.gap()
        # Two ranks, as in "8-6 A-2-3-4 (7-8)", are the score only if they cannot be of the hand.
        pair = self.sees(rf"(?=\d{{1,3}}-\d{{1,3}}[\s,;:]){SCORE}")
        if pair and could_be_cards(pair) and (parts := self._with_leading_score(pair)):
            return parts
        return self._read_all()

    def _with_leading_score(self, pair: re.Match[str]) -> Parts | None:
        rest = _DealReader(self.text[pair.end() :], self._sizes, self._remedy)
        try:
            parts = rest._read_all()
        except InvalidCardError:
            return None
        size = len(parts.held) + len(parts.thrown)
        is_all = not size and parts.own_crib is not None
        if parts.score is None and (size >= self._sizes.dealt or is_all):
            parts.score = score_of(pair)
            return parts
        if parts.score is None and (size == self._sizes.kept or max(score_of(pair).scores) > 10):
            remedy = f"write 'at {pair[0]}' for the score, or part all the cards alike"
            raise ambiguous(pair[0], "the score", "two cards", remedy)
        return None

    def _read_all(self) -> Parts:
        self._read_until(r"[?!.\s]*$")
        self._settle_crib()
        self._settle_hand()
        self._refuse_a_lead_as_the_cut()
        if self._parts.play and not self._parts.thrown:
            _refuse_a_throw_as_a_mark(self._parts.play)
        return self._parts

    def _read_until(self, end: str) -> None:
        while not self.take_after_gap(end):
            self.gap()
            self._start = self.at
            if not self._read_labelled():
                self._read_unlabelled(self._cards(Lead.NOTHING))

    def _is_at_a_part(self) -> bool:
        """Whether something begins here that is not the next card of a list."""
        return bool(self.sees(_ANY_LABEL) or self.sees(_CARD_THEN_CUT) or self._sure_score())

    def _sure_score(self) -> re.Match[str] | None:
        found = self.sees(rf"(?<!\w-){SCORE}")
        return None if found is None or could_be_cards(found) else found

    def _read_labelled(self) -> bool:
        if found := self._sure_score():
            self._refuse_a_mark(found)
            self.at = found.end()
            self._set_score(found)
            return True
        for form, read in _FORMS:
            if found := self.take(form):
                read(self, found)
                return True
        return False

    def _cards(self, lead: Lead) -> Listed:
        listed = read_enclosed(self, self._is_at_a_part, lead)
        if not listed.tokens:
            raise self.stopped("no cards follow" if self.at > self._start else "", self._start)
        return listed

    def _cards_after(self, label: re.Match[str]) -> Listed:
        return self._cards(self._lead_of(label))

    def _lead_of(self, label: re.Match[str]) -> Lead:
        binder = self.take(labels.BINDER)
        is_a_noun = label[0].lower() in labels.NOUNS or bool(binder and binder[0].strip())
        return Lead.NOTHING if is_a_noun else Lead.WORDS

    def _cards_or_points(self, label: re.Match[str]) -> Listed | int:
        lead, start = self._lead_of(label), self.at
        if (points := self.take(_POINTS)) and not has_cards(self, self._is_at_a_part):
            return int(points[1])
        self.at = start
        return self._cards(lead)

    def _set(self, part: str, value: object, what: str) -> None:
        if getattr(self._parts, part) not in (None, []):
            raise self.stopped(f"{what} is given twice", self._start)
        setattr(self._parts, part, value)

    # The score, and who deals.

    def _read_score(self, label: re.Match[str]) -> None:
        self.take(labels.BINDER)
        found = self.take(rf"(?P<open>\()?{SCORE}(?(open)\))")
        if not found:
            raise self.stopped("no score follows", self._start)
        self._set_score(found)

    def _read_tie(self, label: re.Match[str]) -> None:
        found = self.take(rf"~(?P<score>\d{{1,4}}){END_OF_WORD}(?![-*])")
        if found:
            self._set_score(found)
        else:
            self._read_score(label)

    def _set_score(self, found: re.Match[str]) -> None:
        score = score_of(found)
        if len(score.scores) > self._sizes.players:
            players = "two" if self._sizes.players == 2 else self._sizes.players
            raise self.stopped(f"there are only {players} players to have scores", self._start)
        self._set("score", score, "the score")

    def _refuse_a_mark(self, score: re.Match[str]) -> None:
        follows_cards = self._hand and re.search(r"[\w♣♦♥♠] *\(?$", self.text[: self.at][-8:])
        if follows_cards and re.fullmatch(_LIKE_A_MARK, score[0]) and not score[0].startswith("0"):
            remedy = f"write 'at {score[0]}' for the score, or 'play' before the cards laid"
            raise ambiguous(score[0], "the score", "a count and its points", remedy)

    def _read_owner(self, label: re.Match[str]) -> None:
        """From a label that may say whose crib it is."""
        if label["mine"] or label["theirs"]:
            self._set_own_crib(bool(label["mine"]))

    def _set_own_crib(self, own_crib: bool) -> None:
        if self._parts.own_crib not in (None, own_crib):
            raise self.stopped("the words disagree on whose crib it is", self._start)
        self._parts.own_crib = own_crib

    def _read_seat(self, label: re.Match[str]) -> None:
        """A sentence such as "dealer cut a 6" does not say who the dealer is."""
        if not label["i"] and self.sees(rf"~(?!i\b|with\b|{labels.AT}|{OPEN})(?:{_ANY_LABEL})"):
            rest = self.text[self.at :].strip()
            remedy = "put a comma after it if it means you, or else say 'my crib' or 'their crib'"
            raise ambiguous(f"{label[0]} {rest}", "your seat", "what that player did", remedy)
        self._read_owner(label)

    # The starter.

    def _read_starter_after(self, label: re.Match[str]) -> None:
        self.take(labels.BINDER)
        card = self.take(labels.ENCLOSED_CARD)
        if not card or self.sees(rf"-{ONE_CARD}"):
            raise self.stopped("one card must follow", self._start)
        if card[0].startswith("a ") and self.sees(f"~{ONE_CARD}"):
            remedy = "put a comma after the starter"
            raise ambiguous(card[0], "the starter", "an ace and the next card", remedy)
        self._set_starter(card[0])

    def _read_starter_before(self, found: re.Match[str]) -> None:
        self._set_starter(found["card"])

    def _set_starter(self, text: str) -> None:
        self._set("starter", read_card(text)[0], "the starter")
        if re.fullmatch(r"(?i)\d+ +up", said := self.text[self._start : self.at]):
            self._number_up = said

    def _read_with(self, label: re.Match[str]) -> None:
        """One card is the starter, and several are the hand."""
        self.take(labels.BINDER)
        start, card = self.at, self.take(_CARD_THEN_CUT)
        if card or (
            (card := self.take(f"(?P<card>{ONE_CARD})")) and not has_cards(self, self._is_at_a_part)
        ):
            self._set_starter(card["card"])
        elif label[0] == "+":
            raise self.stopped("one card must follow", self._start)
        else:
            self.at = start
            self._set_hand(self._cards(Lead.WORDS))

    # The player's own cards.

    def _read_hand(self, label: re.Match[str]) -> None:
        self._set_hand(self._cards_after(label))

    def _read_kept(self, label: re.Match[str]) -> None:
        if self._kept is not None:
            raise self.stopped("the keep is given twice", self._start)
        self._kept = self._cards_after(label)

    def _set_hand(self, listed: Listed) -> None:
        has_too_many = self._hand or len(listed.tokens) == self._sizes.dealt + 2
        pair = re.search(r"(?<![\w-])\d\d?-\d\d?$", self.text[: self.at])
        if has_too_many and pair:
            raise ambiguous(pair[0], "the score", "two more cards", f"write 'at {pair[0]}'")
        if self._hand is not None:
            raise self.stopped("your cards have been listed already", self._start)
        self._hand = listed

    def _read_throw(self, label: re.Match[str]) -> None:
        if label["theirs"]:
            self._set_own_crib(False)
        self._set_throw(self._cards_after(label).tokens)

    def _set_throw(self, tokens: list[Token]) -> None:
        self._set("thrown", tokens, "the throw")
        if crib := self.take(f"~{labels.TO_THE_CRIB}"):
            self._read_owner(crib)

    def _read_unlabelled(self, listed: Listed) -> None:
        before = self.text[: self._start].rstrip(" \t,;:/|'\"")[-1:]
        is_set_apart = before in ")]}" and bool(before or self.sees(rf"\W*?{OPEN}"))
        if len(listed.tokens) == 1 and is_set_apart and self._lone_card is None:
            self._lone_card = listed.tokens[0]
        else:
            self._set_hand(listed)

    def _read_brackets(self, bracket: re.Match[str]) -> None:
        self.gap()
        if self._is_at_a_part():
            if self.sees(rf"[^)\]}}]*{OPEN}"):
                raise self.stopped("brackets cannot hold brackets", self._start)
            self._read_until(CLOSE)
            return
        self.at = self._start
        listed = self._cards(Lead.NOTHING)
        if len(listed.tokens) == self._sizes.thrown and not self._parts.thrown:
            self._set_throw(listed.tokens)
        elif len(listed.tokens) == 1:
            self._set("starter", listed.tokens[0], "the starter")
        else:
            self._set_hand(listed)

    # The play and the show.

    def _read_play(self, label: re.Match[str]) -> None:
        self._set_play(self._lead_of(label))

    def _read_to_lead(self, label: re.Match[str]) -> None:
        if has_cards(self, self._is_at_a_part) and not self.sees(r"\s*[,;.]"):
            raise self.stopped("the cards after it could be the hand or the play", self._start)
        self._read_leader(label)

    def _read_leader(self, label: re.Match[str]) -> None:
        if label["mine"] or label["theirs"]:
            if self._sizes.players > 2:
                raise self.stopped("who leads does not say who deals", self._start)
            self._set_own_crib(bool(label["theirs"]))

    def _read_lead(self, label: re.Match[str]) -> None:
        self._read_leader(label)
        self.take(labels.BINDER)
        self._set_play(Lead.ONE_CARD)

    def _set_play(self, lead: Lead) -> None:
        play = read_laid(self, self._is_at_a_part, lead)
        if not play.cards and not play.goes_on:
            raise self.stopped("no cards follow", self._start)
        self._set("play", play, "the play")

    def _read_theirs(self, label: re.Match[str]) -> None:
        shown = self._cards_or_points(label)
        if isinstance(shown, Listed):
            require_count(shown.tokens, self._sizes.kept, "their hand")
        self._set("theirs", shown if isinstance(shown, int) else shown.tokens, "their hand")

    def _read_crib(self, label: re.Match[str]) -> None:
        self._read_owner(label)
        has_an_owner = bool(label["mine"] or label["theirs"])
        stands_alone = self.sees(rf"{labels.BINDER}[,;./|]")
        if stands_alone or not has_cards(self, self._is_at_a_part):
            self._parts.is_a_crib |= not has_an_owner
            return
        if self._in_crib is not None or self._parts.crib is not None:
            raise InvalidCardError("'crib' is given twice")
        if has_an_owner and (pair := self.sees(rf"{labels.BINDER}(\d\d?-\d\d?){END_OF_WORD}(?!-)")):
            remedy = f"write 'at {pair[1]}', or 'throw {pair[1]}'"
            raise ambiguous(pair[1], "the score", "the throw", remedy)
        shown = self._cards_or_points(label)
        only_a_hand = {self._sizes.dealt, self._sizes.kept} - {_CRIB_SIZE}
        if isinstance(shown, int):
            self._parts.crib = shown
        elif has_an_owner and len(shown.tokens) in only_a_hand:
            self._set_hand(shown)
        else:
            self._in_crib, self._crib_has_an_owner = shown, has_an_owner

    def _read_is_a_crib(self, label: re.Match[str]) -> None:
        self._parts.is_a_crib = True

    # What the parts come to, once all are read.

    def _refuse_a_lead_as_the_cut(self) -> None:
        """Only in a plain count is "10 up" sure to be the starter."""
        parts = self._parts
        is_a_count = parts == Parts(parts.held, starter=parts.starter, is_a_crib=parts.is_a_crib)
        if self._number_up and not (is_a_count and len(parts.held) < self._sizes.dealt):
            remedy = f"write 'cut {parts.starter}', or the score as in 'at 50-40'"
            raise ambiguous(self._number_up, "the starter", "how far ahead you are", remedy)

    def _settle_crib(self) -> None:
        """The cards after "crib" are the throw, the whole crib, or else the cards to count."""
        parts, listed = self._parts, self._in_crib
        if listed is None:
            return
        if self._hand is None and self._kept is None:
            self._hand = listed
            parts.is_a_crib |= not (self._crib_has_an_owner and (parts.thrown or parts.play))
        elif len(listed.tokens) == self._sizes.thrown and not parts.thrown:
            parts.thrown = listed.tokens
        else:
            require_count(listed.tokens, _CRIB_SIZE, "the crib")
            parts.crib = listed.tokens

    def _settle_hand(self) -> None:
        parts, sizes = self._parts, self._sizes
        size = _CRIB_SIZE if parts.is_a_crib else sizes.kept
        hand = self._hand or self._kept
        parts.held = hand.tokens if hand else []
        parts.kept = self._kept.tokens if self._hand and self._kept else []
        if self._lone_card is not None:
            if parts.starter is not None or len(parts.held) != size:
                raise InvalidCardError(
                    f"the {self._lone_card} stands alone, but is not the starter: {self._remedy}"
                )
            parts.starter = self._lone_card
        is_all_dealt = len(parts.held) == sizes.dealt and not parts.is_a_crib
        if hand and len(parts.held) == size + 1 and not (parts.starter or is_all_dealt):
            parts.starter = _take_starter(hand)
        if parts.is_a_crib and (parts.thrown or parts.play or len(parts.held) > size + 1):
            raise InvalidCardError(
                "'crib' does not say whose it is: write 'my crib' or 'their crib' for a deal, "
                "or 'crib 2H 4H 6H 8H cut KS' for a crib to count"
            )


def _refuse_a_throw_as_a_mark(play: WrittenPlay) -> None:
    """As in "play 9 9 J (3-7)"."""
    for last in play.cards[-1:]:
        count, points = last.stated_count, last.stated_points
        if count and points and count <= 10 and not could_be_the_count(count, play.cards):
            remedy = f"write 'throw {count}-{points}', or mend the count"
            raise ambiguous(f"({count}-{points})", "the throw", "a wrong count", remedy)


def _take_starter(hand: Listed) -> Token | None:
    """From a hand and one card more, the card that is set apart at one end, if any is."""
    first, *middle, last = sizes = [gap.size for gap in hand.gaps[1:]]
    if first[0] > max(*middle, last)[0]:  # Not by its blanks alone, which may be a slip.
        return hand.tokens.pop(0)
    if last > max(first, *middle):
        return hand.tokens.pop()
    if len(set(sizes[:-1])) == 1 or first < last == max(sizes):
        return None
    cards = list(map(str, hand.tokens))
    first_is_cut = f"cut {cards[0]}, {' '.join(cards[1:])}"
    last_is_cut = f"{' '.join(cards[:-1])} cut {cards[-1]}"
    raise InvalidCardError(
        f"these {len(hand.tokens)} cards are grouped so that none is plainly the starter: "
        f"name it, as in '{last_is_cut}' or '{first_is_cut}'"
    )


# Each form that can begin a part, and what reads the rest of it. The first that fits is taken.
_FORMS = (
    (labels.AT, _DealReader._read_score),
    (labels.TIED, _DealReader._read_tie),
    (labels.TO_LEAD, _DealReader._read_to_lead),
    (labels.DEALS, _DealReader._read_owner),
    (labels.SEAT, _DealReader._read_seat),
    (labels.IS_A_CRIB, _DealReader._read_is_a_crib),
    (labels.CRIB, _DealReader._read_crib),
    (labels.THEIRS, _DealReader._read_theirs),
    (labels.KEPT, _DealReader._read_kept),
    (labels.HAND, _DealReader._read_hand),
    (labels.THROW, _DealReader._read_throw),
    (labels.PLAY, _DealReader._read_play),
    (labels.LED, _DealReader._read_lead),
    (rf"(?!{labels.NAMED_STARTER}){labels.WITH}", _DealReader._read_with),
    (labels.CUT_BEFORE, _DealReader._read_starter_after),
    (_CARD_THEN_CUT, _DealReader._read_starter_before),
    (_CARD_THEN_CUT_AND_HAND, _DealReader._read_starter_before),
    (OPEN, _DealReader._read_brackets),
)
_LABELS = [form for form, _ in _FORMS if CARD not in form]
_ANY_LABEL = unnamed("|".join([*_LABELS, labels.WITH, labels.TO_THE_CRIB]))
