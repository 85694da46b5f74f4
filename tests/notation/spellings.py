"""The usual ways to write a list of cards, each given as text such as "TD"."""

SYMBOLS = str.maketrans("CDHS", "♣♦♥♠")
CARDS = {
    "letters": str,
    "tens": lambda card: card.replace("T", "10"),
    "symbols": lambda card: card.replace("T", "10").translate(SYMBOLS),
    "emoji": lambda card: card.translate(SYMBOLS) + "\ufe0f",
    "suit first": lambda card: card[::-1],
    "symbol first": lambda card: card[::-1].replace("T", "10").translate(SYMBOLS),
    "bare": lambda card: card[0].replace("T", "10"),
}
SPELLINGS = {
    f"{name} {gap!r}": lambda cards, spell=spell, gap=gap: gap.join(map(spell, cards))
    for name, spell in CARDS.items()
    for gap in (" ", ",", ", ", "-", "")
}
