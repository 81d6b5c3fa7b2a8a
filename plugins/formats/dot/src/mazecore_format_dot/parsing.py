"""Parsing DOT with pydot, and saying where it fails."""

import re
import warnings
from itertools import accumulate
from typing import Any

from mazecore import Source
from mazecore.kit.formats.text import decode, split, unfenced
from mazecore_format_dot import BEGINNING

_NOT_SYNTAX = re.compile(r'"(?:[^"\\]|\\.)*+"|/\*.*?(?:\*/|\Z)|(?://|#)[^\n]*', re.DOTALL)
_NUMBER = re.compile(r"(?<![\w.-])(?:-?[\d.]++[eE][-+]?\d++|-[\d.]++)(?!\w)")
_NODE_LIST = re.compile(r"(?<![\w.:=])[\w.:]++(?:\s*+,\s*+[\w.:]++)++(?!\s*+=)")
_ATTRIBUTES = re.compile(r"(?:\s*+\[[^\[\]]*+\])++")
_DEEPEST = 9  # pydot takes twice as long for each level of braces


def parse(source: Source) -> dict[str, Any]:
    """The first graph, as pydot stores it."""
    lines = unfenced(split(decode(source)))
    text = "\n" * (lines[0].number - 1 if lines else 0) + "\n".join(line.text for line in lines)
    syntax = _NOT_SYNTAX.sub(lambda found: re.sub(".", " ", found[0]), text)
    if not (beginning := BEGINNING.search(syntax)):
        raise source.error('a DOT file begins with "graph {" or "digraph {". Add that.', 1)
    at = beginning.start()
    text, syntax = (re.sub(".", " ", text[:at]) + each[at:] for each in (text, syntax))  # a title
    depths = [0, *accumulate(1 if brace == "{" else -1 for brace in re.findall("[{}]", syntax))]
    if max(depths) > _DEEPEST:
        raise source.error(f"its braces are nested more than {_DEEPEST} deep. Remove some.")
    if depths[-1] > 0:
        problem = 'a "{" is never closed. Add the "}", or fetch the file again if it is cut short.'
        raise source.error(problem, text.count("\n") + 1)

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # pydot calls names that pyparsing has deprecated
        from pydot.dot_parser import GraphParser
        from pyparsing import ParseBaseException

        try:
            first, *others = GraphParser.parser.parse_string(
                _for_pydot(text, syntax), parse_all=True
            )
        except ParseBaseException as error:
            problem = f"this is not DOT, near {error.line[error.col - 1 :][:30]!r}. Fix it."
            raise source.error(problem, error.lineno, error.col) from None
        except (TypeError, AssertionError, KeyError, AttributeError, RecursionError) as error:
            raise source.error(f"pydot cannot read it ({error!s:.80}). Fix the file.") from None
    if others:
        source.note(
            f"read the first of its {len(others) + 1} graphs. To read another, save it alone."
        )
    graph: dict[str, Any] = first.obj_dict
    wrong = re.search("--" if graph["type"] == "digraph" else "->", re.sub("<.*>", "", syntax))
    if wrong:
        raise source.error(
            f'a {graph["type"]} cannot have "{wrong[0]}". Use "--" in a graph, "->" in a digraph.',
            wrong.string.count("\n", 0, wrong.start()) + 1,
        )
    return graph


def _for_pydot(text: str, syntax: str) -> str:
    """What pydot does not read: `;` between attributes, -1 or 1e3 with no quotes, and `a, b`.

    `syntax` is the text with spaces in place of its strings and comments.
    """
    characters = list(text)
    for attributes in re.finditer(r"\[[^\[\]]*+\]", syntax):
        for at in range(*attributes.span()):
            characters[at] = "," if syntax[at] == ";" else text[at]
    for number in _NUMBER.finditer(syntax):
        characters[number.start()] = '"' + characters[number.start()]
        characters[number.end() - 1] += '"'
    _group_node_lists(characters, text, syntax)
    return "".join(characters)


def _group_node_lists(characters: list[str], text: str, syntax: str) -> None:
    """Write `a, b -> c` as `{a b} -> c`, and `a, b [h=1]` as a statement for each node."""
    names = _NOT_SYNTAX.sub(lambda f: ("q" if f[0][0] == '"' else " ") * len(f[0]), text)
    names = re.sub(r"\[[^\[\]]*+\]|<[^<>-]*+>", lambda found: "!" * len(found[0]), names)
    names = _NUMBER.sub(lambda found: "q" * len(found[0]), names)
    heads = {arrow.end() for arrow in re.finditer(r"-[->]\s*+", names)}
    for nodes in _NODE_LIST.finditer(names):
        begin, end = nodes.span()
        commas = [at for at in range(begin, end) if names[at] == ","]
        own = None if begin in heads else _ATTRIBUTES.match(syntax, end)  # not an edge's
        for at in commas:
            characters[at] = "".join(characters[end : own.end()]) + ";" if own else " "
        if not own:
            characters[begin] = "{" + characters[begin]
            characters[end - 1] += "}"
