"""The local judge's opinion of one page."""

from goalgraph.judges.local.page.opinion import judge_page

__all__ = ["judge_page"]
