"""A deal as one player writes it, read into cards."""

from dataclasses import dataclass, field, replace

from cribscore.arguments import flag
from cribscore.cards import (
    Card,
    CardLike,
    Cards,
    Counted,
    Token,
    WrittenScore,
    as_token,
    assign_suits,
    keep_and_throw,
    keep_text,
    plain_ranks,
    played_cards,
    read_one,
    read_play,
    read_tokens,
    require_count,
    score_text,
    splits_for,
    token_text,
    which_throw,
)
from cribscore.errors import Argument, CribbageError, InvalidCardError, Message, quote
from cribscore.game.rules import STANDARD_RULES, Rules, require_rules, sizes_of
from cribscore.notation import Parts, Sizes, read_parts
from cribscore.scoring import (
    CRIB_SIZE,
    Score,
    VariantName,
    count_hand,
    explain_hand,
    show_size,
    take_show,
)

_WHOLE_DEAL = "{keep} ({throw}), their crib, at {score}, cut 4"
# Each part of a deal, as a message names it.
_PARTS = {
    "cards": "your cards",
    "discards": "the throw",
    "starter": "the cut",
    "played": "the play",
    "my_score": "the score",
    "own_crib": "who deals",
    "their_hand": "their hand",
    "crib": "the crib",
    "is_crib": "the word 'crib'",
}


@dataclass(frozen=True, slots=True)
class WrittenDeal:
    """What `parse_deal` found in a text. A part that the text does not have is `()` or `None`.

    The parts are named as the other functions take them. A card that was written without its suit
    is a bare rank.

    Attributes:
        cards: The cards kept if a throw is written, and otherwise all that are listed.
        discards: The cards thrown to the crib.
        starter: The card turned.
        played: Every card laid, in order. Any marks go with it, and are checked by the function
            that you pass it to.
        own_crib: Whether the crib is yours, by the star in the score or by words such as `pone`.
        is_crib: Whether `cards` are a crib to be counted, as in `crib: 2H 4H 6H 8H cut KS`.
        my_score: Your score.
        their_score: The opponent's score, or a tuple of the others' scores going to your left.
        from_dealer: How many seats you sit to the dealer's left, if a star among three or more
            scores shows it.
        their_hand: The opponent's hand, or its points, as written after `theirs`.
        crib: The whole crib, or its points, as written after your own cards.

    See Also:
        `parse_deal` makes one.

    Examples:
        >>> deal = parse_deal("pone, 6H 7D 9C JS (3C QD) cut 6S")
        >>> deal.discards, deal.starter, deal.own_crib, deal.my_score
        ((Card('3C'), Card('QD')), Card('6S'), False, None)
    """

    cards: tuple[Card, ...] = ()
    discards: tuple[Card, ...] = ()
    starter: Card | None = None
    played: tuple[Card, ...] = ()
    own_crib: bool | None = None
    is_crib: bool = False
    my_score: int | None = None
    their_score: int | tuple[int, ...] | None = None
    from_dealer: int | None = None
    their_hand: tuple[Card, ...] | int | None = None
    crib: tuple[Card, ...] | int | None = None
    _variant: VariantName = field(default="six-card", repr=False, compare=False)

    def count(self) -> Score:
        """What `cards` score with the starter, as a crib if the text says that they are one.

        If the text names no starter, it is the last card of five. With just the cards of a hand,
        this is the count before the cut.

        Returns:
            A `Score`, with each combination that was found.

        Raises:
            InvalidCardError: If the cards are not a hand or a crib, or could be either and would
                score differently.

        See Also:
            `explain_hand` counts a hand and a starter that you have apart.

        Examples:
            >>> parse_deal("5h 5d 5c js 5s").count().points
            29
            >>> parse_deal("crib: 2H 4H 6H 8H cut KS").count().points
            0
        """
        deal = with_last_as_starter(self, show_size(self._variant, self.is_crib))
        score = explain_hand(deal.cards, deal.starter, crib=deal.is_crib, variant=deal._variant)
        # "2H 4H 6H 8H cut KS, my crib" may say who deals, or that these cards are the crib.
        says_only_whose = deal.own_crib is not None and deal.my_score is None
        may_be_the_crib = says_only_whose and len(deal.cards) == CRIB_SIZE and not deal.discards
        if may_be_the_crib and score != count_hand(deal.cards, deal.starter, True):
            cards = keep_text(deal.cards) + (f" cut {deal.starter}" if deal.starter else "")
            raise InvalidCardError(
                f"these cards could be a hand or a crib: write 'hand {cards}', or 'crib {cards}'"
            )
        return score


def parse_deal(text: str, rules: Rules | None = None) -> WrittenDeal:
    """Read a hand or a whole deal as a player types it, with any score, throw, cut and play.

    Args:
        text: The deal, in the [notation](../notation.md) that the command reads. Bare ranks work.
        rules: The kind of game, which says how many cards are kept and thrown. The default is
            six-card cribbage for two.

    Returns:
        A `WrittenDeal`.

    Raises:
        CribbageError: If the text is outside the notation, has two readings or contradicts itself.
            The message shows where the reading stopped, and a form to write.

    See Also:
        `parse_cards` reads a plain list of cards, and `strategy.check_game` reads a whole game.

    Examples:
        >>> deal = parse_deal("94*-86 5 5 6 7 (J K) cut 4")
        >>> deal.my_score, deal.their_score, deal.own_crib
        (94, 86, True)
        >>> score_hand(deal.cards, deal.starter)
        14
    """
    return _split(parse_to_check(text, rules), rules or STANDARD_RULES)


def _split(deal: WrittenDeal, rules: Rules) -> WrittenDeal:
    """The same deal, if it is clear which cards were kept."""
    if deal.discards and len(deal.cards) == rules.cards_dealt:
        raise which_throw(splits_for(read_tokens(deal.cards), read_tokens(deal.discards)))
    return deal


def parse_to_check(text: str, rules: Rules | None, example: str = _WHOLE_DEAL) -> WrittenDeal:
    """As `parse_deal`, but where a bare rank thrown fits two cards, `cards` are all those dealt.

    A check can go on from there: the play may show which it was, or it may make no difference.
    A refusal shows the `example`, with its {keep}, {throw} and {score} made to fit the rules.
    """
    if not isinstance(text, str):
        raise InvalidCardError(f"a deal must be text, not {quote(text)}")
    rules = STANDARD_RULES if rules is None else require_rules(rules)
    if (plain := plain_ranks(text)) is not None:
        return WrittenDeal(plain, _variant=rules.variant)
    sizes = sizes_of(rules)
    shown = example.format(
        keep="-".join("679J"[: sizes.kept]),
        throw="-".join("3Q"[: sizes.thrown]),
        score=score_text(range(24, 0, -4)[: rules.sides]),
    )
    parts = read_parts(text, sizes, shown)
    turned = [] if parts.starter is None else [parts.starter]
    held, thrown = _keep_and_throw(parts, sizes)
    is_split = len(held) != sizes.dealt
    cards, discards, starters = assign_suits(held, thrown if is_split else [], turned)
    deal = WrittenDeal(
        cards,
        discards if is_split else assign_suits(thrown)[0],
        starters[0] if starters else None,
        played_cards(parts.play) if parts.play else (),
        parts.own_crib,
        parts.is_a_crib,
        their_hand=_counted(parts.theirs),
        crib=_counted(parts.crib),
        _variant=rules.variant,
    )
    return deal if parts.score is None else _with_score(deal, parts.score)


def _keep_and_throw(parts: Parts, sizes: Sizes) -> tuple[list[Token], list[Token]]:
    """The first is all the cards listed, if no throw is written or it fits them in two ways."""
    if parts.thrown:
        require_count(parts.thrown, sizes.thrown, "the throw")
    if parts.kept:
        require_count(parts.held, sizes.dealt, "the hand dealt")
        require_count(parts.kept, sizes.kept, "the keep")
        return keep_and_throw(parts.held, parts.kept, parts.thrown)
    if parts.thrown and len(parts.held) == sizes.dealt:
        first, *others = splits_for(parts.held, parts.thrown)
        return (parts.held, parts.thrown) if others else first
    if parts.thrown and parts.held:
        require_count(parts.held, sizes.kept, "the keep")
    return parts.held, parts.thrown


def _counted(written: Counted) -> tuple[Card, ...] | int | None:
    return assign_suits(written)[0] if isinstance(written, list) else written


def _with_score(deal: WrittenDeal, score: WrittenScore) -> WrittenDeal:
    if score.i_deal is not None and deal.own_crib not in (None, score.i_deal):
        raise CribbageError("the star and the words disagree on whose crib it is")
    seats = len(score.scores)
    return replace(
        deal,
        my_score=score.mine,
        their_score=score.theirs,
        own_crib=deal.own_crib if score.i_deal is None else score.i_deal,
        from_dealer=-score.starred % seats if seats > 2 and score.starred is not None else None,
    )


def score_in(deal: WrittenDeal) -> WrittenScore | None:
    """The scores, with a star on the dealer's if the deal says who that is."""
    if deal.my_score is None or deal.their_score is None:
        return None
    if isinstance(deal.their_score, int):
        starred = None if deal.own_crib is None else int(not deal.own_crib)
        return WrittenScore((deal.my_score, deal.their_score), starred)
    scores = (deal.my_score, *deal.their_score)
    return WrittenScore(
        scores, None if deal.from_dealer is None else -deal.from_dealer % len(scores)
    )


def with_parts(
    deal: WrittenDeal, *, discards: Cards = (), starter: CardLike | None = None, played: Cards = ()
) -> WrittenDeal:
    """With the parts that came apart from its text, in flags or boxes.

    `cards` stay as they were listed, so they may now include the `discards`.
    """
    if thrown := read_tokens(discards):
        _require_same("throw", deal.discards, thrown)
        deal = replace(deal, discards=deal.discards or assign_suits(thrown)[0])
    if starter is not None:
        turned = [read_one(starter, Argument("starter"))]
        _require_same("starter", (deal.starter,) if deal.starter else (), turned)
        deal = replace(deal, starter=deal.starter or assign_suits(turned)[0][0])
    if laid := played_cards(read_play(played)):
        if deal.played:
            raise InvalidCardError(
                Message("the play is given twice, in the text and as ", Argument("played"))
            )
        deal = replace(deal, played=laid)
    return deal


def _require_same(what: str, in_text: tuple[Card, ...], apart: list[Token]) -> None:
    if in_text and sorted(map(str, in_text)) != sorted(map(str, apart)):
        both = f"{quote(token_text(map(as_token, in_text)))} and as {quote(token_text(apart))}"
        raise InvalidCardError(f"the {what} is given twice, as {both}: give it once")


def parts_besides(deal: WrittenDeal, *used: str) -> list[str]:
    """In words, each part that the deal has and a caller has not `used`, to refuse or report."""
    empty = WrittenDeal()
    return [
        words
        for name, words in _PARTS.items()
        if name not in used and getattr(deal, name) != getattr(empty, name)
    ]


def with_last_as_starter(deal: WrittenDeal, size: int) -> WrittenDeal:
    """For a count, where a card beyond the `size` of a hand is the starter."""
    if deal.starter is None and len(deal.cards) == size + 1:
        return replace(deal, cards=deal.cards[:-1], starter=deal.cards[-1])
    return deal


def parse_show(
    text: str, variant: VariantName, crib: bool, starter: CardLike | None = None
) -> tuple[WrittenDeal, tuple[Card, ...], Card]:
    """All that a text says, and the hand and starter to count. `is_crib` takes in `crib`."""
    # A crib has four cards in either variant.
    rules = STANDARD_RULES if flag("crib", crib) else Rules(variant=variant)
    deal = with_parts(_split(parse_to_check(text, rules, "{keep} cut 4"), rules), starter=starter)
    if crib and (deal.discards or deal.played or deal.crib is not None):
        raise InvalidCardError(
            Message(
                "this is a whole deal, but ", Argument("crib"), " is for a crib's cards and the cut"
            )
        )
    deal = replace(deal, is_crib=deal.is_crib or crib)
    deal = with_last_as_starter(deal, show_size(variant, deal.is_crib))
    turned = None if deal.starter is None else as_token(deal.starter)
    hand, cut = take_show(read_tokens(deal.cards), turned, variant, deal.is_crib)
    if deal.own_crib is not None:
        deal.count()  # It refuses cards that could be the crib.
    return deal, hand, cut
