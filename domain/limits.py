"""Every size that a request or a reply is held to. docs/operations.md lists them."""

MAX_CRITERION_CHARS = 119
MAX_FINDING_CHARS = 239
MAX_FINDINGS_PER_PAGE = 10
MAX_CLAIMS_PER_PAGE = 500
MAX_OPTIONS_PER_PAGE = 200
MAX_QUOTE_CHARS = 5_000
MAX_ATTRIBUTE_KEYS = 5

CHECKLIST_SIZES = range(4, 11)
GENERATED_CHECKLIST_SIZES = range(6, 11)
MAX_CRITERIA = 100
"""For a goal that a client describes itself, which may list any number."""

MAX_GOAL_CHARS = 5_000
MAX_CONSTRAINTS = 50
MAX_CONSTRAINT_CHARS = 1_000
MAX_PAGE_CHARS = 10_000_000
MAX_JSON_DEPTH = 64
MAX_REQUEST_CHARS = 64_000_000
"""Room for the longest page even if JSON spells each character as a six-character escape."""
MAX_REQUEST_VALUES = 2_000_000
