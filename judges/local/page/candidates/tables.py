"""The options that a page sets side by side in a table, along either edge."""

from collections.abc import Iterator

from goalgraph.domain.phrases import tokens
from goalgraph.domain.quantities import COUNT, aspect_named, read_quantities
from goalgraph.judges.local.page.candidates.reading import Reading
from goalgraph.judges.local.page.candidates.spotting import cues, spot_names
from goalgraph.judges.local.page.candidates.structured import Entry

MAX_SIDE = 40

Table = list[list[str]]


def tabled_entries(reading: Reading) -> Iterator[Entry]:
    for block in reading.blocks:
        if not reading.is_of_parts(block.heading):
            for table in block.tables:
                yield from _entries([row[:MAX_SIDE] for row in table[:MAX_SIDE]], reading)


def _entries(table: Table, reading: Reading) -> list[Entry]:
    width = max(map(len, table))
    if len(table[0]) == width - 1:  # an empty corner is often lost
        table = [["", *table[0]], *table[1:]]
    table = [row for row in table if len(row) == width]
    if len(table) < 2 or width < 2 or _is_a_bill(table, reading):
        return []
    if all(row[0].strip("#.").isdecimal() for row in table[1:]) and width > 2:
        table = [row[1:] for row in table]
    turned = [list(column) for column in zip(*table, strict=True)]
    return max(_by_row(table, reading), _by_row(turned, reading), key=len)


def _is_a_bill(table: Table, reading: Reading) -> bool:
    """A list of parts adds up. So may a comparison, but that has names along its top."""
    has_names = all(_name_in(label, reading) for label in table[0][1:])
    adds_up = cues("totals").occur(tokens(table[-1][0]))
    return not has_names and (adds_up or reading.is_of_parts(table[0][0]))


def _by_row(table: Table, reading: Reading) -> list[Entry]:
    (corner, *labels), *rows = table
    names = [_name_in(row[0], reading) for row in rows]
    if 3 * sum(map(bool, names)) < 2 * len(rows):
        return []
    has_known = any(reading.known_index.find(name) for name in names)
    if not has_known and not reading.speaks_of_subject(corner) and not _measures(labels, rows):
        return []
    return [
        Entry(name, {label: cell for label, cell in zip(labels, row[1:], strict=True) if cell})
        for name, row in zip(names, rows, strict=True)
        if name
    ]


def _measures(labels: list[str], rows: Table) -> bool:
    """Whether some column is headed like a specification, and holds figures."""
    for place, label in enumerate(labels, start=1):
        column = " ; ".join(row[place] for row in rows)
        amounts = [q for q in read_quantities(column) if q.dimension != COUNT]
        if aspect_named(label) and (amounts or any(map(str.isdigit, column))):
            return True
    return False


def _name_in(cell: str, reading: Reading) -> str:
    label = cell.partition(" (")[0].removeprefix("The ")
    if reading.is_known(label):
        return label
    if reading.kind == "careers" and label[:1].isupper() and not aspect_named(label):
        return label if not any(map(str.isdigit, label)) and reading.usage.is_label(label) else ""
    initial = label[:1]
    if initial.isalpha() and initial.lower() == initial.upper():  # no capitals to go by
        return label if len(label) <= MAX_SIDE and not aspect_named(label) else ""
    spots = list(spot_names(label))
    is_whole = len(spots) == 1 and spots[0].name == label
    is_row_label = " " not in label and aspect_named(label)
    return label if is_whole and not is_row_label and reading.usage.is_name(label) else ""
