"""A small company wiki, and documents to file in it."""

PAGES = {
    "engineering/README": "$lsx()",
    "engineering/billing/invoices": "# Invoice service spec\nThe invoice service turns usage into "
    "invoices, adds tax, and charges the customer's card.\n## Requirements\nEach invoice is final.",
    "engineering/billing/refunds": "# Refund spec\nA refund returns a payment to the customer's "
    "card, and issues a credit note against the invoice.\n## Requirements\nNo refund twice.",
    "engineering/billing/tax/vat": "# VAT rates\nValue added tax by EU country: standard rates, "
    "reduced rates and the reverse charge.",
    "engineering/billing/tax/sales-tax": "# US sales tax\nNexus thresholds by state, and "
    "exemption certificates.",
    "engineering/login/passwords": "# Password login spec\nPasswords are hashed with Argon2. Five "
    "failed logins lock the account.\n## Requirements\nA session token lasts a day.",
    "engineering/login/sso": "# Single sign-on spec\nUsers log in through SAML or OIDC, and the "
    "identity provider starts a session.\n## Requirements\nTokens are signed.",
    "engineering/search/ranking": "# Search ranking spec\nQueries are ranked by BM25 over an "
    "inverted index, with a boost for fresh results.",
    "engineering/search/indexing": "# Search indexing spec\nThe crawler feeds an inverted index, "
    "which is split into shards.",
    "zz7/2024-03-04": "# Weekly meeting, 4 March\nAttendees: Ana, Bo, Chen\n## Agenda\n- Hiring\n"
    "- Search outage\n## Action items\n- Bo books a room",
    "zz7/2024-03-11": "# Weekly meeting, 11 March\nAttendees: Ana, Chen\n## Agenda\n- Roadmap\n"
    "- Budget\n## Action items\n- Ana drafts the roadmap",
    "zz7/2024-03-18": "# Weekly meeting, 18 March\nAttendees: Bo, Chen\n## Agenda\n- Offsite\n"
    "## Action items\n- Chen asks for quotes",
    "people/leave": "# Paid leave\nEmployees get 25 days of paid holiday a year. Ask your manager "
    "two weeks ahead.",
    "people/sickness": "# Sick leave\nEmployees who are ill tell their manager. After three days "
    "of leave HR needs a doctor's note.",
    "people/salary": "# Salary\nEmployees are paid monthly. HR reviews pay once a year.",
    "people/contracts": "# Contracts\nNew employees sign a contract with HR, with six months of "
    "probation.",
    "people/perks/bikes": "# Bike leasing\nLease a bicycle, with a helmet and a lock.",
    "stuff/wifi": "# Guest wifi\nThe router's network name is on the whiteboard.",
    "stuff/lunch": "# Lunch spots\nRamen on the corner, and tacos by the station.",
    "stuff/logo": "# Logo colours\nTeal and orange, on white.",
    "stuff/plants": "# Ficus\nWater it on Fridays.",
    "user/ana/memo/login": "# Login ideas\nPasskeys and one-time codes for two-factor login.",
}

TWO_FACTOR = (
    "# Two-factor login spec\nAfter the password, users enter a one-time code before a session "
    "token is issued. Failed codes lock the account.\n## Requirements\nRecovery codes are hashed."
)
LOGIN_MEETING = (
    "# Meeting on login, 25 March\nAttendees: Ana, Bo\n## Agenda\n- Password lockouts and session "
    "tokens\n- SAML login\n## Action items\n- Bo checks the account lock"
)
DUNNING = (
    "# Failed payments spec\nWhen the customer's card is declined, the invoice stays open and the "
    "payment is tried again.\n## Requirements\nNo charge twice."
)
BIKES = "# Bike repairs\nA leased bicycle gets a free service, and a new helmet or lock."
PARENTAL_LEAVE = (
    "# Parental leave\nEmployees get 16 weeks of paid leave after a birth. Tell your manager and "
    "HR two months ahead."
)
ASTRONOMY = "# Moons of Jupiter\nIo is volcanic, while Europa hides an ocean beneath its ice."


def write_pages(root, pages):
    root.mkdir(parents=True, exist_ok=True)
    for name, body in pages.items():
        file = root / f"{name}.md"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(body, encoding="utf-8")
    return root


def ask(operation, body, wiki, **fields):
    from goalgraph import GoalGraph

    fields |= {"body": body, "wiki": str(wiki)}
    return GoalGraph().invoke({"operation": operation, "input": fields})
