"""Group tokens into runs: moves in one sentence, with no prose between them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from . import markup
from .tokens import Kind, Lexer, Token

_PLAYED = (Kind.MOVE, Kind.NUMBER, Kind.STRAY)
_BETWEEN = (Kind.FILLER, Kind.SIGN)
PROSE = (Kind.PROSE, Kind.OPERATOR, Kind.COUNT)
LABELS = (Kind.LABEL, Kind.ANSWER_LABEL, Kind.KEY)


@dataclass(slots=True)
class Run:
    """Moves, or a claim. A list is one run, or several that were joined."""

    first: int  # the places of its first and last tokens
    last: int
    pieces: list[str]  # its moves and signs as they were written, with their separators
    count: int  # of its moves
    has_letters: bool  # or else it is bare numbers
    cues: list[str]  # the fillers straight before it
    before: Token  # the token before those
    after: Token  # the first token after it that is no filler or sign
    is_claim: bool = False
    parts: int = 1  # how many runs were joined to make it
    is_marked: bool = False  # as the answer
    is_enclosed: bool = False  # by a tag, a box or JSON
    step: int = 0  # from 1, the item of a numbered or bulleted list in which it begins
    last_step: int = 0

    @property
    def text(self) -> str:
        """The run as a notation reads it."""
        return "".join(self.pieces).strip()


def _with_strays(lexer: Lexer, tokens: list[Token]) -> list[Token]:
    """The tokens, with each word that stands as an item of a list made a `STRAY`.

    Left as prose, it would make the list better than it was written.
    """
    marked = list(tokens)
    for place, token in enumerate(tokens):
        if token.kind not in (Kind.PROSE, Kind.LABEL):
            continue
        before, after = tokens[place - 1], tokens[place + 1]
        if token.kind == Kind.LABEL:  # which between two moves is no label, but for `(U/D): U`
            if before.kind == Kind.MOVE and after.kind == Kind.PROSE and not after.gap:
                marked[place] = token._replace(kind=Kind.SIGN)  # as in `d:own`
            elif before.kind == after.kind in _PLAYED and ")" not in token.gap:
                is_numbered = before.kind == Kind.NUMBER and tokens[place - 2].kind == Kind.PROSE
                marked[place] = token if is_numbered else token._replace(kind=Kind.SIGN)
            continue
        if before.kind == Kind.PROSE or after.kind in (Kind.PROSE, Kind.FILLER, *LABELS):
            continue
        if not token.text.isascii() or token.text.lower() in ("or", "not"):
            continue
        is_inside = before.kind == after.kind and before.kind in _PLAYED and token.gap == after.gap
        is_quoted = token.gap.endswith('"') and after.gap.startswith('",') and after.kind in _PLAYED
        is_item = before.kind == Kind.ITEM and before.text != markup.BULLET and after.text == "\n"
        if is_inside or is_quoted or is_item or lexer.looks_like_move(token.text):
            marked[place] = token._replace(kind=Kind.STRAY)
    return marked


def _stretches(tokens: list[Token]) -> Iterator[list[int]]:
    """For each run, the places of its played tokens.

    Moves in round brackets are a run of their own, since they may restate those before them.
    """
    places: list[int] = []
    for place, token in enumerate(tokens):
        is_played = token.kind in _PLAYED
        is_aside = token.kind == Kind.MOVE and "(" in token.gap and ")" not in token.gap
        ends_gloss = len(places) == 1 and "(" in tokens[places[0]].gap and ")" in token.gap
        if places and (is_aside or ends_gloss or not (is_played or token.kind in _BETWEEN)):
            yield places
            places = []
        if is_played:
            places.append(place)
        elif token.kind == Kind.CLAIM:
            yield [place]


def _without_prose_numbers(tokens: list[Token], places: list[int]) -> list[int]:
    """The places without a number at either end that belongs to the prose, as in `58 nodes`."""
    first, last = places[0], places[-1]
    if tokens[first].kind == Kind.NUMBER and tokens[first - 1].kind == Kind.PROSE:
        places = places[1:]
    if tokens[last].kind == Kind.NUMBER and tokens[last + 1].kind == Kind.PROSE:
        places = places[:-1]
    return places


def _run(lexer: Lexer, tokens: list[Token], places: list[int]) -> Run:
    has_letters = any(tokens[place].kind != Kind.NUMBER for place in places)
    if has_letters:
        places = _without_prose_numbers(tokens, places)
    first, last = places[0], places[-1]
    own = tokens[first : last + 1]
    pieces = [token.gap + (" " if token.kind == Kind.FILLER else token.text) for token in own]
    pieces[0] = "[" * ("[" in own[0].gap) + "(" * ("(" in own[0].gap) + own[0].text
    pieces.append("".join(filter(")]".__contains__, tokens[last + 1].gap)))
    earlier = (tokens[place] for place in range(first - 1, -1, -1))
    lead = list(takewhile(lambda token: token.kind in _BETWEEN, earlier))
    later = (tokens[place] for place in range(last + 1, len(tokens)))
    return Run(
        first,
        last,
        pieces,
        count=sum(map(lexer.count_moves, own)),
        has_letters=has_letters,
        cues=[token.text.lower() for token in lead if token.kind == Kind.FILLER],
        before=tokens[first - len(lead) - 1],
        after=next(token for token in later if token.kind not in _BETWEEN),
        is_claim=own[0].kind == Kind.CLAIM,
    )


def runs_of(lexer: Lexer, text: str) -> tuple[list[Token], list[Run]]:
    """The tokens of plain text, and its runs."""
    tokens = _with_strays(lexer, lexer.tokens(text))
    return tokens, [_run(lexer, tokens, places) for places in _stretches(tokens)]
