"""Files a document beside the pages that it resembles."""

from goalgraph.judges.local.filing.judge import LocalFilingJudge

__all__ = ["LocalFilingJudge"]
