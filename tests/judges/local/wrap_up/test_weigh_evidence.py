from goalgraph.domain.goals.wrap_up import Evidence, compose_wrap_up
from goalgraph.judges.local.wrap_up import weigh_evidence


def wrap_up(models, texts, goal_text="choose an e-bike"):
    urls = [f"https://example.org/{place}" for place in range(len(texts))]
    evidence = Evidence(
        goal_text=goal_text,
        criteria=[{"text": text, "covered": True} for text in ("Battery range", "Warranty terms")],
        pages=[{"url": url} for url in urls],
        findings=[{"text": t, "source_url": url} for t, url in zip(texts, urls, strict=True)],
        candidates=[{"name": "Alto"}, {"name": "Brisa"}],
    )
    result, warnings = compose_wrap_up(evidence, weigh_evidence(evidence, models))
    assert warnings == []
    return result


PRAISE = ["Alto is unreliable.", "Brisa is excellent on hills.", "Brisa is our top pick."]


def test_the_better_reviewed_candidate_wins(models):
    assert wrap_up(models, PRAISE).recommendation.candidate == "Brisa"


def test_a_goal_to_understand_has_no_winner(models):
    assert wrap_up(models, PRAISE, "understand how e-bikes work").recommendation is None


def test_being_mentioned_most_is_no_reason(models):
    texts = [f"Alto comes in colour number {n}." for n in range(9)] + ["Brisa comes in red."]
    assert wrap_up(models, texts).recommendation is None


def test_learnings_spread_over_the_criteria_without_repeats(models):
    ranges = [f"Bike {n} has a battery range of {n} km on one charge." for n in range(20, 120)]
    warranties = ["The frame's warranty runs for 5 years.", "The frame warranty runs for 5 years."]
    learnings = wrap_up(models, ranges + warranties).key_learnings
    assert len(learnings) == 10
    assert sum("warranty" in learning for learning in learnings) == 1


def test_no_findings_need_no_model():
    assert "no relevant page" in wrap_up(None, []).verdict


def test_in_a_choice_the_figures_that_part_the_candidates_come_first(models):
    general = "The battery range of an e-bike is usually 40 to 100 km."
    parting = ["Alto has a battery range of 45 km.", "Brisa has a battery range of 90 km."]
    learnings = wrap_up(models, [general, *parting]).key_learnings
    assert learnings[-1].startswith(general)


def test_a_pages_first_finding_on_a_criterion_goes_before_its_later_ones(models):
    texts = ["The frame has a warranty of 5 years.", "The motor has a warranty of 2 years."]
    for order in (texts, texts[::-1]):
        findings = [{"text": t, "source_url": "u", "criterion": "Warranty terms"} for t in order]
        evidence = Evidence(goal_text="a bike", criteria=["Warranty terms"], findings=findings)
        assert weigh_evidence(evidence, models).learnings == [0, 1]
