"""The local judge's opinion of one page."""

from goalgraph.judges.local.page.opinion import judge_page, score_criteria

__all__ = ["judge_page", "score_criteria"]
