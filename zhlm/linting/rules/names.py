"""The case of well-known names."""

from collections.abc import Iterator

from zhlm.linting.rules import lists
from zhlm.linting.rules.page import Page, Slip


def name_case(page: Page) -> Iterator[Slip]:
    """Yield each well-known name whose capitals are not its own."""
    names, accepted = lists.table("names"), lists.words("other names")
    for word, starts in page.words.items():
        if word == (right := names.get(word.lower(), word)) or word in accepted:
            continue
        variable = word != right.lower() and word == right[0].lower() + right[1:]  # hashMap may be a HashMap
        if not (variable and page.is_in_code(word)):
            yield from (Slip(at, at + len(word), right, doubtful=variable) for at in page.as_prose(word, starts))
