"""Names a finding's type, from those that suit the kind of goal."""

import re
from functools import cache

from goalgraph.judges.local.goal_kind import GoalKind
from goalgraph.judges.local.page.cues import any_of, count_quantities, cue_file


def finding_type(statement: str, kind: GoalKind) -> str:
    table = cue_file("finding_types")
    has_number = count_quantities(statement) > 0
    for name in table["goals"][kind]:
        if (has_number or name not in table["needs"]["number"]) and _cues(name).search(statement):
            return str(name)
    return "fact" if has_number else "insight"


@cache
def _cues(name: str) -> re.Pattern[str]:
    table = cue_file("finding_types")
    names = [name, *table["borrows"].get(name, [])]
    return any_of(cue for each in names for cue in table["cues"].get(each, []))
