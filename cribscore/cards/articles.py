"""Tells the article of "a 5 and a jack" from the ace of "a 2 3 4"."""

from enum import Enum, auto

from cribscore.cards.phrases import Phrase, is_name
from cribscore.cards.splitting import ambiguous
from cribscore.cards.words import ARTICLE_OR_ACE, Link


class _Is(Enum):
    ACE = auto()
    ARTICLE = auto()
    EITHER = auto()


def without_articles(phrases: list[Phrase], may_be_one_card: bool) -> list[Phrase]:
    """Each "a", "one" or "1" that is an article becomes a link of the phrase after it."""
    candidates = [at for at in range(len(phrases) - 1) if _could_be_an_article(phrases, at)]
    articles = {at for at in candidates if _is_surely_one(phrases, at, may_be_one_card)}
    is_prose = bool(articles) or any(
        phrase.is_counted or Link.ARTICLE in phrase.word.links for phrase in phrases
    )
    for at in sorted(set(candidates) - articles):
        reading = _by_its_company(phrases, at, is_prose)
        if reading is _Is.ARTICLE:
            articles.add(at)
        elif reading is _Is.EITHER:
            word, card = (phrase.word.text for phrase in phrases[at : at + 2])
            remedy = f"write {card} alone, or A-{card}"
            raise ambiguous(f"{word} {card}", "one card", "an ace and another", remedy)
    kept = []
    for at, phrase in enumerate(phrases):
        if at - 1 in articles:
            article = phrases[at - 1].word
            links = article.links | {Link.ARTICLE: article.text}
            kept.append(phrase._replace(word=phrase.word._replace(links=links)))
        elif at not in articles:
            kept.append(phrase)
    return kept


def _could_be_an_article(phrases: list[Phrase], at: int) -> bool:
    word, after = phrases[at].word, phrases[at + 1]
    if word.key not in ARTICLE_OR_ACE or Link.ARTICLE in word.links:
        return False
    if after.word.links or not after.size:
        return False
    if is_name(after):
        return True
    is_a_sign = word.key == "1" or (word.text == "A" and at > 0)
    return not is_a_sign and not after.is_counted and _leads_one_card(phrases, at)


def _is_surely_one(phrases: list[Phrase], at: int, may_be_one_card: bool) -> bool:
    word = phrases[at].word
    if is_name(phrases[at + 1]):
        return word.text == "a" or (word.text == "A" and _starts_item(phrases, at))
    if at == 0 and may_be_one_card:
        return word.text != "A"
    return word.text == "a" and Link.AND in word.links


def _by_its_company(phrases: list[Phrase], at: int, is_prose: bool) -> _Is:
    word, card = phrases[at].word, phrases[at + 1]
    is_an_item = _starts_item(phrases, at) and _leads_one_card(phrases, at)
    if is_prose:
        return _Is.ARTICLE if is_an_item else _Is.EITHER
    if is_name(card):  # "One two three" is a run, but "1 jack" may be one card.
        is_all_names = all(is_name(phrase) or not phrase.size for phrase in phrases)
        return _Is.ACE if is_all_names else _Is.EITHER
    if is_an_item and any(Link.OF in after.word.links for after in phrases[at + 2 : at + 3]):
        if word.text == "a" and card.word.key.isdigit():
            return _Is.ARTICLE
        return _Is.EITHER if card.word.key.isdigit() or word.text == "a" else _Is.ACE
    return _Is.EITHER if is_an_item and _is_a_list_of_single_cards(phrases) else _Is.ACE


def _starts_item(phrases: list[Phrase], at: int) -> bool:
    if at == 0 or phrases[at].is_counted or phrases[at - 1].is_counted:
        return True
    return not phrases[at].word.links.keys().isdisjoint((Link.COMMA, Link.AND))


def _leads_one_card(phrases: list[Phrase], at: int) -> bool:
    """Whether just one card comes between it and the next item, or the next "a"."""
    later = [place for place in range(at + 2, len(phrases)) if phrases[place].size]
    ends = not later or _starts_item(phrases, later[0]) or phrases[later[0]].word.text == "a"
    return phrases[at + 1].size == 1 and ends


def _is_a_list_of_single_cards(phrases: list[Phrase]) -> bool:
    """Whether there are several items, each of one card but for any "a" before it."""
    places = [at for at, phrase in enumerate(phrases) if phrase.size]
    return len(places) > 2 and all(
        at <= 1 or _starts_item(phrases, at) or phrases[at - 1].word.text == "a" for at in places
    )
