"""The rules of a game, and one game move by move."""

from cribscore.game.board import Board, board_after
from cribscore.game.course import Phase
from cribscore.game.deal_record import DealRecord, points_by_part
from cribscore.game.dealing import Deal, derive, seed_text, unchecked_deal
from cribscore.game.evaluator import evaluator_for, has_evaluator, is_searched
from cribscore.game.events import (
    Announced,
    Claimed,
    CutForDeal,
    Dealt,
    Discarded,
    Muggins,
    Pegged,
    Resigned,
    Shown,
    StarterTurned,
    ThreeForLast,
    Won,
    points_of,
    scorer_of,
)
from cribscore.game.game import Game
from cribscore.game.history import moves_by, opening, replay, take_back
from cribscore.game.match import Match, seed_of
from cribscore.game.moves import Claim, Discard, Move, Play, Resign, cards_in_move, moves_in
from cribscore.game.player import CountingPlayer, Player, SeededPlayer, require_player
from cribscore.game.resuming import game_like, opening_board
from cribscore.game.rules import (
    HIGHEST_TARGET,
    STANDARD_RULES,
    STANDARD_TARGET,
    MatchScoring,
    Rules,
    WhoCounts,
    deals_extra_card,
    hand_sizes,
    left_of,
    place_of,
    read_scheme,
    require_rules,
    scheme_points,
    scores_crib,
    show_order,
    skunk_level,
    spread,
    starting_scores,
    variant_of,
)
from cribscore.game.runner import play_game, play_match, play_out
from cribscore.game.score_sheet import SheetDeal, at_line, dealer_after, read_sheet
from cribscore.game.scorekeeper import Scorekeeper
from cribscore.game.seen import Seen, floors_in, seen_in
from cribscore.game.start import read_starting_scores
from cribscore.game.state import DealState
from cribscore.game.view import (
    View,
    events_of_this_deal,
    has_choice,
    view_data,
)
from cribscore.game.written_deal import (
    WrittenDeal,
    parse_deal,
    parse_show,
    parse_to_check,
    parts_besides,
    score_in,
    with_last_as_starter,
    with_parts,
)
from cribscore.json_data import LARGEST_RECORD, Node, read_versioned, write_document
