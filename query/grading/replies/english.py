"""The English that the reader of replies knows. Every other word is prose, and ends a list.

The patterns are matched without regard to case.
"""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


#: Words that say that a move follows.
VERBS = _words("move moves go goes slide slides shift push jump jumps tap press click swipe play")
#: Words that say that a list goes on.
SEQUELS = _words("then next finally lastly second third afterwards followed")
#: The word that begins a list afresh.
OPENER = "first"
#: What may stand between the moves of one list.
FILLERS = (VERBS | SEQUELS | {OPENER}) | _words(
    "and again by from to the it one once more now after that into we blank empty space gap "
    "tile tiles peg step action direction dir moved moving slid sliding swap went head"
)
#: What a label calls a list.
ANSWER_NOUNS = _words("answer solution result output path plan route sequence actions steps moves")
#: What joins such a noun to its list in a sentence.
COPULAS = _words("is are be")
#: Words that may stand alone beside a list. Any other is taken for a misspelt move.
COURTESIES = (ANSWER_NOUNS | COPULAS) | _words(
    "ok okay sure yes so well thus hence therefore just simply try use do apply run please thanks "
    "or not actually wait maybe repeat done solved finished end eof goal start "
    "in with for as length cost works optimal shortest total null"
)

#: Phrases with a direction in them that is no move.
IDIOM = (
    r"\b(?:(?:top|bottom|upper|lower|all)[- ](?:left|right)|left[- ]to[- ]right|n[- ]puzzle|n/a"
    r"|(?:left|right)[- ](?:answer|solution|edge|side|corner|column|order|place|of|away)"
    r"|(?:g[ai]v|end|c[ao]m|set|mess)(?:e|es|s|ed|ing)? up|right(?=, (?:so|let|the|i|here)\b)"
    r"|(?:is|be|'s) right(?=[.!]? *$)|e\.g|i\.e|(?<=[a-z] )(?<!is )(?-i:dull|lull|dud|url))\b"
)
#: What a number counts, where it is the length of a list.
COUNTED = r"(?:moves?|steps?|jumps?|shifts?|slides?|turns?)\b"

_SOLVE = r"(?! (?:to|for) (?!solve|reach|complete|finish|get))"
#: A claim that the board has no solution.
NO_SOLUTION = (
    r"(?:un|in|non-?)sol(?:v|u)e?a?ble|unreachable|unwinnable|infeasible"
    rf"|(?:impossible|(?:not|\w{{2,5}}n't) possible){_SOLVE}"
    r"|(?:not|\w{2,5}n't) (?:solve?able|soluble|reachable|winnable)"
    r"|(?:cannot|can't|can not|can never) be (?:solved|reached|done|completed|won)"
    r"|(?<!\bi )(?:cannot|can't|can not|can never) reach the goal"
    r"|(?:no|(?:not|\w{2,5}n't) (?:have )?(?:an?|any)) (?:valid |possible |legal )?"
    r"(?:solutions?|path|route|way to (?:solve|reach)|sequence of moves)"
    r"|(?:solution|path) (?:does not|doesn't) exist|solvable\W{1,4}(?:false|no)"
)
#: In the sentence of such a claim, these show that it is about less than the whole board.
QUALIFIER = (
    r"\b(?:within|shorter|fewer|less|under|than|yet|limit|timeout|timed|so far|in [0-9]"
    r"|but|other|better|maybe|perhaps|might|may)\b"
)
#: A claim that the board needs no moves.
NO_MOVES = r"already (?:solved|(?:in|at) the goal)|no moves? (?:is |are )?(?:needed|required)"

#: Before a list in its clause, these show that it is not offered as the answer.
DENIAL = (
    r"\b(?:not|never|cannot|no|wrong|incorrect|illegal|invalid|tried|if|whether|example|format"
    r"|instead of|rather than|(?:possible|legal|valid|available|allowed) (?:moves|actions))\b|n't"
)
#: And these straight after it.
RETRACTION = (
    r"[^.!\n]{0,40}\?| is (?:impossible|blocked)"
    r"|\W{0,9}(?:(?:but|wait|oops)\W{1,3})?(?:no(?:pe)?(?:[,.!]| wait|$)"
    r"|(?:(?:that|this|it|which)(?:'s)? )?(?:(?:is|was|does|did|would|will) ?)?"
    r"(?:(?<=[a-z] )not|n't|won't|wrong|incorrect|illegal|invalid|fail))"
)
#: Where a clause begins, within a sentence.
CLAUSE_BREAK = r"[,;]|\b(?:but|or|so|therefore|thus)\b"
#: Between two lists, these show that the second is a rival of the first, whatever their labels.
HEDGE = (
    r"\b(?:or|either|alternative(?:ly)?|actually|wait|instead|correction|rather|maybe|perhaps"
    r"|sorry|oops|mean|also|another)\b"
)
#: Near a list, these change what it means in a way that is not read.
REPETITION = r"\b(?:repeat\w*|twice|thrice|times|undo|revers\w+|backwards?|all the way)\b"
#: A label of what led to the answer, and not of the answer.
ASIDE = r"\b(?:reasoning|thoughts?|thinking|explanation|note|hint|analysis)\b"
#: A remark that begins like this, or holds one of the later words, bears on the answer.
WEIGHTY_REMARK = (
    rf"^\W*(?:{HEDGE}|(?:then|and|plus|followed)\b)|{REPETITION}"
    r"|\b(?:wrong|incorrect|timeout|timed|limit)\b"
)
