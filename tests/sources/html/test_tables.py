import pytest

from goalgraph.sources.html.tables import MOST_REPEATED_CHARS
from goalgraph.sources.html.tree import MOST_ATTRIBUTES, parse


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("<img src=y.png alt=Yes>", "Yes"),
        ("<img src=/icons/tick.svg>", "✓"),
        ('<img src=a.png alt="Red cross icon">', "✗"),
        ('<i class="fa fa-check no-wrap"></i>', "✓"),
        ('<i class="fa-solid fa-xmark"></i>', "✗"),
        ('<svg><use href="#icon-check"></use></svg>', "✓"),
        ("<svg><title>Not included</title></svg>", "Not included"),
        ("<svg></svg><span class=sr-only>Included</span>", "Included"),
        ("<span role=img aria-label=No></span>", "No"),
        ("<span class=material-icons>close</span>", "✗"),
        ("<img src=/i/greentick.png>", "✓"),
        ('<img src="data:image/gif;base64,R0" data-src=/no.svg>', "✗"),
        ('<i class="bi bi-check2-circle"></i>', "✓"),
        ('<i class="fa fa-ban"></i>', "✗"),
        ("<ion-icon name=checkmark></ion-icon>", "✓"),
        ("5<br>100", "5; 100"),
        ("<table><tr><td>H<td>20 cm<tr><td>W<td>15 cm</table>", "H 20 cm; W 15 cm"),
        ("✗", "✗"),
        ("", ""),
        ("<ul><li>Crevice tool</li><li>Wall dock</li></ul>", "Crevice tool; Wall dock"),
        ("5.10<br>or later", "5.10 or later"),
    ],
)
def test_a_cell_says_what_it_shows(article, cell, text):
    table = f"<table><tr><th>App<th>Linux<th>Seats<tr><td>Keyhaven<td>{cell}<td>5</table>"
    assert article(table).text.endswith(f"| Keyhaven | {text} | 5 |")


def test_an_icon_that_says_nothing_is_noted(article):
    page = article("<table><tr><th>App<th>Linux<tr><td>A<td><svg></svg><tr><td>B<td>5</table>")
    assert "icons or pictures with no label" in page.warnings[0]


def test_a_struck_cell_keeps_its_place(article):
    row = "<tr><td>Fjord<td style=text-decoration:line-through>$129<td>$89"
    page = article(f"<table><tr><th>Model<th>List<th>Now{row}</table>")
    assert page.text.endswith("| Fjord |  | $89 |")


def test_a_merged_cell_is_repeated_and_a_tiered_header_joined(article):
    assert article(
        "<table><tr><th rowspan=2>Model<th colspan=2>Range<tr><th>Flat<th>Hills"
        "<tr><td>Fjord<td colspan=2>70 km<tr><td>Dune<td rowspan=2>60 km<td>40 km"
        "<tr><td>Moor<td>30 km</table>"
    ).text.endswith(
        "| Model | Range Flat | Range Hills |\n| --- | --- | --- |\n| Fjord | 70 km | 70 km |\n"
        "| Dune | 60 km | 40 km |\n| Moor | 60 km | 30 km |"
    )


def test_boxes_with_the_roles_of_a_table_are_one(article):
    row = "<div role=row><span role=cell>{}</span><span role=cell>{}</span></div>".format
    table = f"<div role=table>{row('Weight', '14 kg')}{row('Wheels', '20 in')}</div>"
    assert article(table).text.endswith("| Wheels | 20 in |")


def test_spans_cannot_multiply_a_table(article):
    page = article(f"<table>{'<tr><td colspan=1000 rowspan=1000>1<td>2' * 300}</table>")
    assert len(page.text) < 2 * MOST_REPEATED_CHARS
    assert "too many merged cells" in page.warnings[0]


@pytest.mark.parametrize("attribute", ["a{}", "a{}=1", 'a{}=">"', "a<{}"])
@pytest.mark.parametrize("before", ["", "<!-->", "<title><!--</title>"])
def test_an_element_keeps_only_its_first_attributes(attribute, before):
    attributes = " ".join(map(attribute.format, range(5_000)))
    element = parse(f"{before}<p {attributes}>Kept.</p>").find(".//p")
    assert (len(element.attrib), element.text) == (MOST_ATTRIBUTES, "Kept.")


def test_a_data_sheet_of_plain_boxes_is_a_table(article):
    row = "<div><span>{}</span><span>{}</span></div>".format
    sheet = f"<div class=product-specs>{row('Weight', '14 kg')}{row('Wheels', '20 in')}</div>"
    assert article(sheet).text.endswith("| Wheels | 20 in |")
