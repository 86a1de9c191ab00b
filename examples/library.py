"""A goal from Python, on one page: python examples/library.py examples/e-bike/2-range-test.md"""

import sys
from pathlib import Path

from goalgraph import GoalGraph

graph = GoalGraph()

goal = {"goal_text": "Choose a folding e-bike for hills", "constraints": ["under 2000 euro"]}
started = graph.invoke({"operation": "generate_criteria", "input": goal})
print(*started["criteria"], sep="\n")

text = Path(sys.argv[1]).read_text(encoding="utf-8")
page = {"url": "https://example.org/range", "title": "Range test", "extracted_text": text}
for step in graph.stream({"operation": "evaluate_page", "input": {"page": page}}):
    print("done:", step["step"])

wrap_up = graph.invoke({"operation": "create_wrap_up", "input": {}})
print(wrap_up["verdict"], *wrap_up["key_learnings"], sep="\n")
