"""The smallest job for a judge: it loads the local models, and shows that they work."""

from goalgraph.domain.goals.opinions import Brief
from goalgraph.domain.goals.page import Page
from goalgraph.domain.goals.session import Criterion
from goalgraph.judges.protocol import Judge


def judge_a_sentence(judge: Judge) -> None:
    brief = Brief(goal_text="choose a kettle", criteria=[Criterion(text="Time to boil a litre")])
    page = Page(url="about:blank", extracted_text="This kettle boils a litre in three minutes.")
    judge.judge_page(brief, page, "")
