"""The parser, and the options that several commands share."""

import argparse
import re
from contextlib import suppress
from itertools import takewhile
from typing import Any, NoReturn, TypeAlias, cast

from cribscore.cards import WrittenScore, read_score
from cribscore.errors import Argument, CribbageError
from cribscore.game import Rules
from cribscore.scoring import FIVE_CARD, SIX_CARD, VARIANTS, VariantName
from cribscore.strategy.outcomes import Position, position_at, read_scores

# The arguments whose flags have other names.
_FLAGS = {
    "my_score": "your score (--score)",
    "their_score": "their score (--score)",
    "match_scoring": "--scoring",
    "partners": "--no-partners",
    "own_crib": "--dealer, --pone or the star",
}

# A shell splits `--score 95 to 88` into words, and one number alone is never a score.
_SCORE_WORD = re.compile(r"\*?\d+\*?|to|vs?|all|-")


class Parser(argparse.ArgumentParser):
    _is_parsing = False

    def __init__(self, **settings: Any) -> None:
        # Flags are promised for good, and a new one could make an abbreviation ambiguous.
        super().__init__(
            allow_abbrev=False, formatter_class=argparse.RawDescriptionHelpFormatter, **settings
        )

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        """Lets cards stand on both sides of a flag. argparse cannot do that above a subcommand."""
        if self._subparsers is not None or self._is_parsing:
            return super().parse_known_args(args, namespace)
        self._is_parsing = True
        try:
            options, unknown = self.parse_known_intermixed_args(_with_score_joined(args), namespace)
        finally:
            self._is_parsing = False
        if unknown:  # Here, so that the error names this command's help.
            self.error(f"unrecognized arguments: {' '.join(unknown)}")
        return options, unknown

    def error(self, message: str) -> NoReturn:
        raise CribbageError(f"{message} (see {self.prog} --help)")


def _with_score_joined(words: list[str]) -> list[str]:
    if "--score" not in words:
        return words
    at = words.index("--score") + 1
    parts = list(takewhile(_SCORE_WORD.fullmatch, words[at : at + 3]))
    for size in range(2, len(parts) + 1):
        with suppress(CribbageError):
            read_score(score := " ".join(parts[:size]))
            return [*words[:at], score, *words[at + size :]]
    return words


Commands: TypeAlias = "argparse._SubParsersAction[Parser]"


def add_command(commands: Commands, name: str, summary: str, example: str) -> Parser:
    return commands.add_parser(
        name,
        help=summary,
        description=f"{summary[0].upper()}{summary[1:]}.",
        epilog=f"example:\n  cribscore {name} {example}",
    )


def add_json(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def add_force(parser: Parser) -> None:
    purpose = "if the output file already exists, replace it without asking"
    parser.add_argument("--force", action="store_true", help=purpose)


def add_seat(
    parser: Parser, dealer: str = "the crib is yours", pone: str = "the crib is the opponent's"
) -> None:
    seat = parser.add_mutually_exclusive_group()
    seat.add_argument("--dealer", action="store_true", help=dealer)
    seat.add_argument("--pone", action="store_true", help=pone)


def add_place(parser: Parser, *purposes: str) -> None:
    add_seat(parser, *purposes)
    purpose = "how many seats you sit to the dealer's left: 0 if you deal"
    parser.add_argument("--from-dealer", type=int, metavar="N", help=purpose)


def add_lowball(parser: Parser) -> None:
    purpose = "the first side to reach the target loses"
    parser.add_argument("--lowball", action="store_true", default=None, help=purpose)


def add_game(parser: Parser, players: str = "how many play: 2 (default), 3 or 4") -> None:
    parser.add_argument("--players", type=int, metavar="N", help=players)
    purpose = "everyone plays alone, and not in teams"
    parser.add_argument(
        "--no-partners", dest="partners", action="store_false", default=None, help=purpose
    )
    add_variant(parser)
    purpose = (
        f"the score that wins (default: {SIX_CARD.target}, or {FIVE_CARD.target} in five-card)"
    )
    parser.add_argument("--target", type=int, metavar="N", help=purpose)


def add_score(parser: Parser, purpose: str, *, ranks: bool = True) -> None:
    parser.add_argument(
        "--score",
        type=score_argument,
        metavar="MINE-THEIRS",
        help=f'{purpose}; a star marks the dealer, as in "94*-86"',
    )
    add_game(parser)
    if ranks:
        add_scoring(parser, "rank by match points, and not by the chance to win, under this scheme")


def add_scoring(parser: Parser, purpose: str, has_lines: bool = True) -> None:
    purpose = f"{purpose}: lurch, skunk, acc, plain, or points such as 2/3/4"
    parser.add_argument("--scoring", type=str.lower, metavar="SCHEME", help=purpose)
    if has_lines:
        add_skunk_lines(parser)


def add_skunk_lines(parser: Parser) -> None:
    purpose = "the lowest scores that escape a skunk and a double skunk, such as 91,61"
    parser.add_argument("--skunk-lines", type=_skunk_lines, metavar="N,N", help=purpose)


def _skunk_lines(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"\s*(\d{1,4})(?:[\s,/-]+(\d{1,4}))?\s*", text)):
        raise argparse.ArgumentTypeError("expected one score or two, such as 31 or 91,61")
    return int(found[1]), int(found[2] or 0)


def add_variant(parser: Parser) -> None:
    parser.add_argument(
        "--variant",
        type=str.lower,
        choices=tuple(VARIANTS),
        help="the kind of cribbage (default: six-card)",
    )


def variant(options: argparse.Namespace) -> VariantName:
    return cast(VariantName, options.variant or "six-card")


def add_opponent(parser: Parser) -> None:
    purpose = "how the others throw: expert (default), random, or a file from cribscore opponent"
    parser.add_argument("--opponent", default="expert", metavar="WHO", help=purpose)


def add_starter(parser: Parser) -> None:
    parser.add_argument("--starter", "--cut", metavar="CARD", help="the card turned")


def add_cards(parser: Parser, flag: str, purpose: str, *other_flags: str) -> None:
    parser.add_argument(
        flag, *other_flags, nargs="*", action="extend", metavar="CARD", help=purpose
    )


def rules(options: argparse.Namespace) -> Rules:
    """For a question about a position, where one plays only to win unless a scheme is given."""
    return game_rules(options, match_scoring="plain")


def game_rules(options: argparse.Namespace, **others: Any) -> Rules:
    """From those of its flags that the command has."""
    given = {name: getattr(options, name, None) for name in Rules().to_dict()}
    given["match_scoring"] = getattr(options, "scoring", None)
    return Rules(**others | {name: value for name, value in given.items() if value is not None})


def position(options: argparse.Namespace) -> Position:
    return position_with(options.score, own_crib(options), options)


def position_with(
    score: WrittenScore | None, own_crib: bool, options: argparse.Namespace
) -> Position:
    game, from_dealer = rules(options), options.from_dealer
    if score is None:
        return position_at(game, own_crib, from_dealer)
    read_scores(game, score.mine, score.theirs)
    if len(score.scores) > 2 and score.starred is not None:
        by_star = -score.starred % game.players
        if from_dealer not in (None, by_star):
            raise CribbageError(
                f"the star in the score makes --from-dealer {by_star}, not {from_dealer}"
            )
        from_dealer = by_star
    return position_at(game, own_crib, from_dealer, score.mine, score.theirs)


def own_crib(options: argparse.Namespace) -> bool:
    starred = options.score.i_deal if options.score else None
    if not (options.dealer or options.pone):
        if starred is None and options.from_dealer is not None:
            return bool(options.from_dealer % rules(options).sides == 0)
        if starred is None:
            raise CribbageError(
                'say whose crib it is: --dealer, --pone, or a star in the score ("94*-86")'
            )
        return bool(starred)
    if starred not in (None, options.dealer):
        raise CribbageError(
            f"the star in the score says that {'you deal' if starred else 'they deal'}, "
            f"but {'--dealer' if options.dealer else '--pone'} says not"
        )
    return bool(options.dealer)


def score_argument(text: str) -> WrittenScore:
    try:
        return read_score(text)
    except CribbageError as error:
        raise argparse.ArgumentTypeError(error) from None


def as_flag(argument: Argument) -> str:
    """An argument of the library's, as the command names it."""
    flag = _FLAGS.get(argument.name, f"--{argument.name.replace('_', '-')}")
    return flag if argument.value is None else f"{flag} {argument.value}"
