"""Find the clauses that say only that there is no solution, or that no move is needed.

A clause must match from end to end. So any further word, such as `maybe` or `within`, spoils it.
"""

from __future__ import annotations

import re

from ....data.notation import ARROW
from .markup import BOARD, BULLET, CLOSE, KEY, NO_MOVES, NO_SOLUTION, OPEN

_START = (
    rf"(?:^|[.;:=!\n{OPEN}{KEY}{BULLET}]|,(?= (?:it|th|no ))|{ARROW}| - |-1(?= \()"
    r"|\b(?:so|therefore|thus|hence|and|answer is|(?:conclude|means)(?: that)?)\b)[ \"(\[{]*+"
)
_BOARD = (
    r"(?:it|this|that|the|given|initial|start(?:ing)?|goal|sliding|(?:[0-9]++[- ])?puzzle|board"
    rf"|problem|state|position|configuration|instance|from|for|to|{BOARD})"
)
_SUBJECT = (
    rf"(?:(?:{_BOARD}|there)(?:'s)? ){{0,6}}(?:(?:is|are|has|exists?) )?(?:(?:therefore|thus) )?"
)
_NOT = r"(?:not|isn't|does not|doesn't)"
_NO_WAY = (
    rf"(?:no|{_NOT} (?:have )?(?:an?|any)) (?:(?:valid|possible|legal|feasible|move) ){{0,2}}"
    r"(?:solutions?|path|route|way|sequence(?: of moves)?)"
)
_TO_SOLVE = "(?: to (?:solve|reach))?"
_UNSOLVABLE = (
    rf"(?:un|in|non-?|{_NOT} )(?:solve?able|soluble|reachable|winnable|feasible)"
    rf"|(?:impossible|{_NOT} possible|{_NO_WAY}(?: exists?| is possible)?){_TO_SOLVE}"
    r"|(?:cannot|can't|can not|can never) (?:be (?:solved|reached|done|won)|reach)"
    r"|(?:a )?(?:solution|path) (?:does not|doesn't) exist|solvable\"?: (?:false|no)|-1"
)
#: A claim may go on to give its proof.
_PROOF = r"(?:,? (?:because|since|due to)\b| \((?=[^()\n]{0,80}(?:parit|inversion)))[^.!?\n\x02]*+"
_END = rf"(?=[ \")\]}}]*+(?:[.!\n{CLOSE}]|$|, ?[\":]))"
_CLAIM = (
    rf"(?i)(?P<start>{_START}){_SUBJECT}"
    rf"(?:(?:{_UNSOLVABLE})(?: {_BOARD}){{0,6}}(?:{_PROOF})?|{_NO_WAY}(?: was)? found"
    r"|(?P<solved>already (?:solved|(?:in|at) the goal(?: state)?)"
    rf"|no moves? (?:is |are )?(?:needed|required))){_END}"
)


def _marked(claim: re.Match[str]) -> str:
    """The claim's control character, after its start. An arrow or `-1` there is only a label."""
    start = re.sub(f"{ARROW}|-1", ":", claim["start"])
    return start + (NO_MOVES if claim["solved"] else NO_SOLUTION)


def with_claims_marked(text: str) -> str:
    """The text with `NO_SOLUTION` or `NO_MOVES` for each such clause."""
    return re.sub(_CLAIM, _marked, text)
