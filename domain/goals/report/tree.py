"""The report as plain data, from which a page can be built without parsing any markup."""

from typing import Any, TypedDict

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from goalgraph.domain.goals.conclusion import WrapUp
from goalgraph.domain.goals.report.markdown import markdown_report
from goalgraph.domain.goals.session import Session

Node = str | dict[str, Any]
"""Text, or `{tag, children}` with an `href` if it is a link."""


class Section(TypedDict):
    heading: str
    children: list[Node]


class Tree(TypedDict):
    """The title is left out, since a page has its own."""

    facts: str
    sections: list[Section]


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        """Every link keeps its label. The page decides which are live."""
        return True


def report_tree(session: Session, wrap_up: WrapUp) -> Tree:
    tokens = _Parser("js-default").parse(markdown_report(session, wrap_up))
    _title, facts, *blocks = SyntaxTreeNode(tokens).children
    sections: list[Section] = []
    for block in blocks:
        if block.tag == "h2":
            sections.append({"heading": _text(block), "children": []})
        else:
            sections[-1]["children"] += _nodes([block])
    return {"facts": _text(facts), "sections": sections}


def _text(block: SyntaxTreeNode) -> str:
    return "".join(node.content for node in block.walk() if node.type == "text")


def _nodes(siblings: list[SyntaxTreeNode]) -> list[Node]:
    nodes: list[Node] = []
    for node in siblings:
        if node.type == "inline" or node.hidden:
            nodes += _nodes(node.children)
        elif node.is_nested:
            link = {"href": node.attrs["href"]} if node.type == "link" else {}
            nodes.append({"tag": node.tag, **link, "children": _nodes(node.children)})
        elif text := " " if node.type == "softbreak" else node.content:
            nodes.append(text)
    return nodes
