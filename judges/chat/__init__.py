"""The judge that asks a chat model: the one that the settings name, or any of LangChain's."""

from goalgraph.judges.chat.client import ChatClient
from goalgraph.judges.chat.judge import ChatJudge
from goalgraph.judges.chat.question import Answered, Question
from goalgraph.judges.chat.trial import try_out

__all__ = ["Answered", "ChatClient", "ChatJudge", "Question", "try_out"]
