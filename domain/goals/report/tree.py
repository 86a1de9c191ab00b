"""The report as plain data, from which a page can be built without parsing any markup."""

from typing import Any

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from goalgraph.domain.goals.report.markdown import markdown_report
from goalgraph.domain.goals.session import Session
from goalgraph.domain.goals.wrap_up.contract import WrapUp

Node = str | dict[str, Any]
"""Text, or `{tag, children}` with an `href` if it is a link."""


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        """Every link keeps its label. The page decides which are live."""
        return True


def report_tree(session: Session, wrap_up: WrapUp) -> list[Node]:
    tokens = _Parser("js-default").parse(markdown_report(session, wrap_up))
    return _nodes(SyntaxTreeNode(tokens))


def _nodes(parent: SyntaxTreeNode) -> list[Node]:
    nodes: list[Node] = []
    for child in parent.children:
        if child.type == "inline" or child.hidden:
            nodes += _nodes(child)
        elif child.is_nested:
            link = {"href": child.attrs["href"]} if child.type == "link" else {}
            nodes.append({"tag": child.tag, **link, "children": _nodes(child)})
        else:
            nodes.append(" " if child.type == "softbreak" else child.content)
    return nodes
