"""The local judge's opinion of one page."""

from goalgraph.judges.local.page.memo import Memo
from goalgraph.judges.local.page.opinion import judge_page, score_criteria

__all__ = ["Memo", "judge_page", "score_criteria"]
