"""Files a document by asking a chat model. It answers with numbers, and code makes the paths."""

from goalgraph.judges.chat.filing.judge import ChatFilingJudge

__all__ = ["ChatFilingJudge"]
