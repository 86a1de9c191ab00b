"""The report as one HTML file that loads nothing and runs nothing."""

from html import escape

from markdown_it import MarkdownIt

from goalgraph.domain.goals.conclusion import WrapUp
from goalgraph.domain.goals.report.links import LIVE_SCHEMES
from goalgraph.domain.goals.report.markdown import markdown_report
from goalgraph.domain.goals.session import Session
from goalgraph.domain.text import one_line

_HEAD = """<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; font: 16px/1.55 system-ui, sans-serif; }
body { max-width: 56rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word; }
h1 { font-size: 1.7rem; line-height: 1.25; }
h1 + p { opacity: .7; }
h2 { font-size: 1.15rem; margin-top: 2rem; border-bottom: 1px solid #8884; }
li { margin: .3rem 0; }
a { text-decoration: none; }
table { display: block; overflow-x: auto; border-collapse: collapse; }
table { margin: 1rem 0; font-size: .9rem; }
th, td { padding: .35rem .8rem; border: 1px solid #8884; text-align: left; vertical-align: top; }
</style>
"""


class _Renderer(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        """markdown-it refuses file links, which is how saved pages are cited."""
        return url.lower().startswith(LIVE_SCHEMES)


def html_report(session: Session, wrap_up: WrapUp) -> str:
    body = _Renderer("js-default").render(markdown_report(session, wrap_up))
    opening = f'<!doctype html>\n<html lang="{escape(wrap_up.language)}">\n'
    return f"{opening}{_HEAD}<title>{escape(one_line(session.goal_text))}</title>\n{body}</html>\n"
