"""A deal as it is typed at a command: some in its text, and some in flags."""

from argparse import Namespace

from cribscore.cli.options import rules
from cribscore.cli.output import complain, print_json
from cribscore.errors import CribbageError
from cribscore.game import WrittenDeal, parse_to_check, parts_besides, score_in, with_parts
from cribscore.text import listed, sentence


def as_typed(words: list[str] | None) -> str:
    """Cards as one text again, since the shell splits prose and marks at every space."""
    return " ".join(words or ())


def written_deal(options: Namespace, cards: list[str], example: str) -> WrittenDeal:
    """The deal, from its text and its flags. A score or a seat in the text goes into `options`.

    A refusal shows the `example`, which is a text that suits the command.
    """
    deal = with_parts(
        parse_to_check(as_typed(cards), rules(options), example),
        discards=as_typed(getattr(options, "discards", None)),
        starter=getattr(options, "starter", None),
        played=as_typed(getattr(options, "played", None)),
    )
    if deal.is_crib:
        raise CribbageError(
            "these cards are written as a crib, which only `cribscore score` counts: "
            "for a hand, say whose crib it is after the cards, as in '6-7-9-J, my crib'"
        )
    if score := score_in(deal):
        in_flag = options.score or score
        stars = {in_flag.starred, score.starred} - {None}
        if in_flag.scores != score.scores or len(stars) > 1:
            raise CribbageError("the text and --score give different scores: give the score once")
        options.score = score if in_flag.starred is None else in_flag
    if deal.own_crib is not None:
        if options.pone if deal.own_crib else options.dealer:
            raise CribbageError("the text says whose crib it is, and the flag says otherwise")
        options.dealer, options.pone = deal.own_crib, not deal.own_crib
    return deal


def unused_words(deal: WrittenDeal, *used: str) -> str:
    """A note on the parts of a deal that a command has not `used`."""
    unused = parts_besides(deal, *used)
    return sentence(f"this does not depend on {listed(unused, 'or')}") if unused else ""


def print_answer(data: object, unused: str) -> None:
    """As JSON, which has no place for the note on `unused` parts: that goes to standard error."""
    print_json(data)
    if unused:
        complain(unused)
