"""Evidence for tests of the matrix and the wrap-up, written tersely."""

from itertools import count

from goalgraph.domain.goals.claims import Claim
from goalgraph.domain.goals.conclusion import Evidence

BUDGET = "at most £480 a year"
YEARLY = {"bound": "at_most", "amount": 480, "unit": "GBP", "period": "year"}

_serial = count()


def url(source):
    return f"https://example.org/{source}"


def said(option, source=1, stance=None, criterion=None, **meaning):
    quote = meaning.pop("quote", f"A remark on {option}, the {'x' * next(_serial)}th.")
    return Claim(
        quote=quote,
        option=option,
        source_url=url(source),
        stance=stance,
        criterion=criterion,
        **meaning,
    )


def ruled(option, status, source=1, **meaning):
    return said(option, source, constraint=BUDGET, status=status, **meaning)


def costs(amount, period="month", source=1, unit="£", option="Alder", **meaning):
    figure = {"amount": amount, "unit": unit, "period": period} | meaning.pop("figure", {})
    return said(
        option, source, constraint=BUDGET, attribute="price", value=f"{unit}{amount}",
        figure=figure, limit=meaning.pop("limit", YEARLY), **meaning,
    )  # fmt: skip


def evidence(*claims, criteria=("Range", "Comfort", "Service", "Looks"), **parts):
    names = dict.fromkeys(claim.option for claim in claims if claim.option)
    usual = {
        "goal_text": "Choose a bike",
        "criteria": list(criteria),
        "pages": [{"url": address} for address in dict.fromkeys(c.source_url for c in claims)],
        "candidates": [{"name": name} for name in names],
    }
    return Evidence(claims=list(claims), **usual | parts)
