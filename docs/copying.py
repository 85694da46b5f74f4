"""A MkDocs hook: the copy button of an example copies its code, without prompts or output."""

import doctest
import html
import re

_BLOCK = re.compile(r'<div class="highlight">(?=(.*?)</div>)', re.DOTALL)


def on_page_content(content: str, **_: object) -> str:
    return _BLOCK.sub(_with_copy, content)


def _with_copy(block: re.Match[str]) -> str:
    text = html.unescape(re.sub(r"<[^>]*>", "", block[1]))
    if text.startswith("$ "):
        code = text[2:].partition("\n")[0]
    elif text.startswith(">>> "):
        code = "".join(example.source for example in doctest.DocTestParser().get_examples(text))
    else:
        return block[0]
    # Material for MkDocs copies this attribute in place of the block's text.
    return f'<div class="highlight" data-copy="{html.escape(code)}">'
