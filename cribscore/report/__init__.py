"""Reviews and checks as text and as web pages. Their wording and look may improve."""

from cribscore.report.checks import SUPPOSING
from cribscore.report.hints import hint_for, judgement
from cribscore.report.markup import page_style
from cribscore.report.opponents import Throwing, opponent_words
from cribscore.report.passages import WIDTH, Columns, Passage, wrapped
from cribscore.report.reasons import for_throws, runner_up, side_by_side
from cribscore.report.reviews import TOP_MISTAKES, final_words, scores_by_name, side_names
from cribscore.report.summaries import player_summaries
from cribscore.report.tables import (
    Table,
    bare_note,
    card_table,
    chance_columns,
    classic_note,
    cut_table,
    cuts_of,
    discard_rows,
    discard_table,
    distinct_cards,
)
from cribscore.report.whole import (
    body_of,
    html,
    page_of_files,
    passages_of,
    passages_of_files,
    text,
)
from cribscore.report.wording import (
    YOU,
    aloud,
    faces,
    is_silent,
    names_of,
    possessive,
    unknown_suits,
)

__all__ = ["html", "text"]
from cribscore.report.wording import plain_names, table_names
from cribscore.report.written_games import outcome_words
