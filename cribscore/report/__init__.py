"""Reviews and checks as text and as web pages. Their wording and look may improve."""

from cribscore.report.as_html import markup, page_style, whole_page
from cribscore.report.as_text import WIDTH, passages, wrapped
from cribscore.report.checks import SUPPOSING, outcome_words
from cribscore.report.deals import LEAST_EDGE, TOP_MISTAKES, cost_of
from cribscore.report.model import Block, Grid, Table
from cribscore.report.opponents import Throwing, opponent_words
from cribscore.report.reasons import (
    for_throws,
    hint_for,
    judgement,
    reasons_for,
    runner_up,
    side_by_side,
)
from cribscore.report.reports import html, report_of, report_of_files, text
from cribscore.report.reviews import resignation_words
from cribscore.report.summaries import lost_by_resigning, player_summaries
from cribscore.report.tables import (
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
from cribscore.report.wording import (
    YOU,
    aloud,
    ending_words,
    faces,
    is_silent,
    names_of,
    plain_names,
    possessive,
    scores_by_name,
    side_names,
    table_names,
    unknown_suits,
)

__all__ = ["html", "text"]
