"""Advice, checks and reviews as words, tables and HTML, for the terminal and the browser alike."""

from cribscore.report.checks import (
    SUPPOSING,
    caveats_in_play,
    check_names,
    check_title,
    check_totals,
    check_verdict,
    graded,
)
from cribscore.report.deals import grade, lines_of
from cribscore.report.hints import hint_for, judgement
from cribscore.report.markup import page_style, whole_page
from cribscore.report.opponents import opponent_words
from cribscore.report.pages import check_html, review_html, summary_html
from cribscore.report.passages import WIDTH, Columns, Paragraph, Passage, wrapped
from cribscore.report.printouts import (
    TOP_MISTAKES,
    check_passages,
    review_passages,
    summary_passages,
)
from cribscore.report.reasons import for_throws, reasons_for, runner_up, side_by_side, voice_for
from cribscore.report.reviews import (
    MEANING,
    costliest_mistakes,
    luck_account,
    miscount_words,
    move_words,
    occasion,
    player_summaries,
    result_words,
    review_verdict,
    summary_table,
)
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
from cribscore.report.wording import (
    YOU,
    aloud,
    faces,
    is_silent,
    names_of,
    possessive,
    skunk_words,
    unknown_suits,
)
