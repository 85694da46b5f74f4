"""The rules of a game, and one game move by move."""

from cribscore.game.board import Board, points_of
from cribscore.game.dealing import Deal, derive, seed_text
from cribscore.game.documents import LARGEST_RECORD, Node, read_versioned, write_document
from cribscore.game.events import (
    Claimed,
    CutForDeal,
    Dealt,
    Discarded,
    Muggins,
    Shown,
    StarterTurned,
    ThreeForLast,
    Won,
)
from cribscore.game.game import Game, make_move, moves_by, opening, replay, take_back
from cribscore.game.history import DealRecord, Move, moves_in, points_by_part
from cribscore.game.match import Match, seed_of
from cribscore.game.rules import (
    ANY_TARGET,
    COUNTINGS,
    HIGHEST_TARGET,
    MATCH_POINTS,
    STANDARD_RULES,
    STANDARD_TARGET,
    MatchScoring,
    Rules,
    Support,
    WhoCounts,
    deals_extra_card,
    is_solved,
    kind_of_game,
    place_of,
    require_rules,
    scores_crib,
    skunk_level,
    skunk_lines,
    starting_scores,
    variant_of,
)
from cribscore.game.runner import play_game, play_match, play_out, require_player
from cribscore.game.sampling import Seen, floors_in, game_like, seen_in
from cribscore.game.score_sheet import Counted, SheetDeal, at_line, read_sheet
from cribscore.game.view import Phase, Player, View, events_of_this_deal
