"""What an office file or a book gives, before it is a document."""

from collections import Counter
from dataclasses import dataclass, field

from lxml.html import HtmlElement

from goalgraph.domain.text import counted
from goalgraph.sources.document import Content, Document
from goalgraph.sources.html.figures import mend_figures
from goalgraph.sources.html.markdown import markdown
from goalgraph.sources.html.styles import Sheet
from goalgraph.sources.text import text_document


@dataclass
class Extract:
    blocks: list[str] = field(default_factory=list)
    title: str = ""
    unread: Counter[str] = field(default_factory=Counter)
    """How many of each kind of thing were left out, by its name in the singular."""

    def add_html(self, root: HtmlElement) -> None:
        mend_figures(root, Sheet(root))
        self.unread["picture"] += len(root.findall(".//img"))
        self.blocks.append(markdown(root))

    def document(self, content: Content) -> Document:
        left_out = ", ".join(counted(count, kind) for kind, count in self.unread.items() if count)
        return text_document(
            "\n\n".join(filter(None, self.blocks)),
            content,
            title=self.title,
            warnings=[f"{content.name}: left out {left_out}."] if left_out else [],
        )
