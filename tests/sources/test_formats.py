import gzip
import textwrap
from email.message import EmailMessage

import pytest

from goalgraph.domain.errors import SourceError
from goalgraph.sources.charsets import decode
from goalgraph.sources.document import Content
from goalgraph.sources.formats import read_content

NOTE = "# Wärmepumpen\n\nDie Größe der Wärmepumpe hängt von der Fläche ab, für die sie heizt.\n"
PROSE = "".join(
    f"<p>On ride {n} the <b>500 Wh</b> battery <i>lasted</i> {n}1 km over wet hills, and the "
    "motor stayed quiet even on the steepest part of the climb.</p>"
    for n in range(1, 5)
)
JAPANESE = "この炊飯器は５合炊きで、価格は１２，８００円です。送料は無料、保証は１年～３年です。"
RUSSIAN = "Этот чайник кипятит литр воды за три минуты и выключается сам."


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_reads_the_same_however_it_was_saved(read, tmp_path, encoding, newline):
    note = read(NOTE.replace("\n", newline).encode(encoding), "a note.md")
    assert (note.title, note.text) == ("Wärmepumpen", NOTE)
    assert note.url == (tmp_path / "a note.md").as_uri()


def test_front_matter_gives_the_title_and_is_not_text(read):
    note = read('---\ntitle: "Range"\ntags: [a]\n---\n\nIt went far.\n', "a.md")
    assert (note.title, note.text) == ("Range", "It went far.\n")


@pytest.mark.parametrize("data", [b" \n", b"\x89PNG\r\n\x1a\n", bytes(range(256)), b"<!-- -->"])
def test_a_file_without_text_is_named(read, data):
    with pytest.raises(SourceError, match="odd"):
        read(data, "odd").page("odd")


@pytest.mark.parametrize("declared", [True, False])
@pytest.mark.parametrize(
    ("label", "codec", "text"),
    [
        ("Shift_JIS", "cp932", JAPANESE + "①㈱髙"),
        ("EUC-JP", "euc_jis_2004", JAPANESE.replace("～", "〜") + "①"),
        ("gb2312", "gbk", "这款电饭煲容量为三升，价格是两百九十九元，保修一年。朱镕基"),
        ("big5", "big5", "這款電鍋容量為三公升，價格是兩千九百元，保固一年。"),
        ("euc-kr", "cp949", "이 밥솥은 용량이 삼 리터이고 가격은 십만 원입니다."),
        ("windows-1251", "cp1251", RUSSIAN),
        ("koi8-r", "koi8-r", RUSSIAN),
        ("iso-8859-1", "cp1252", "Le café coûte 3 € – c’est très cher, déjà."),
        (
            "iso-8859-2",
            "iso8859-2",
            "Ten czajnik gotuje wodę w trzy minuty i wyłącza się sam, świetnie.",
        ),
        ("windows-1253", "cp1253", "Αυτός ο βραστήρας βράζει ένα λίτρο νερό σε τρία λεπτά."),
        ("tis-620", "cp874", "กาต้มน้ำนี้ต้มน้ำหนึ่งลิตรได้ในสามนาที"),
        ("utf-8", "utf-8", JAPANESE),
        ("utf-16", "utf-16", JAPANESE),
    ],
)
def test_any_encoding_reads_as_utf8_does(read, label, codec, text, declared):
    meta = f"<meta charset={label}>" if declared else ""
    markup = f"<html><head>{meta}</head><body><p>{text}</p>"
    assert read(markup.encode(codec)).text == text


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.csv", "a.html"])
@pytest.mark.parametrize(
    ("codec", "text"),
    [
        ("cp1252", "The Fjord costs £249 and weighs 2 kg."),
        ("cp1252", "It is £249 in London or €289 in Dublin."),
        ("cp1252", "Only €349"),
        ("cp932", JAPANESE),
        ("iso2022_jp", "この炊飯器は軽いです。"),
        ("gbk", "这款吸尘器售价1999元，续航四十五分钟。"),
        ("euc-kr", "이 청소기는 가격이 39만 원입니다."),
        ("cp1251", RUSSIAN),
        ("utf-16-le", "The Fjord costs £249 and weighs 2 kg."),
        ("utf-32", RUSSIAN),
    ],
)
def test_an_undeclared_encoding_is_told_in_any_format(read, codec, text, name):
    form = {"a.csv": "Model,Note\r\nFjord,{}\r\n", "a.html": "<html><p>{}"}.get(name, "{}")
    assert text in read(form.format(text).encode(codec), name).text


@pytest.mark.parametrize(("label", "codec"), [("utf-8", "cp1252"), ("iso-8859-1", "utf-8")])
def test_a_page_saved_again_may_keep_its_old_declaration(read, label, codec):
    text = "Le café coûte 3 € – c’est très cher."
    assert read(f"<html><meta charset={label}><p>{text}".encode(codec)).text == text


@pytest.mark.parametrize(
    ("data", "label", "text"),
    [
        (b"\xa33", "latin1", "£3"),
        (b"\xa33", "latin2", "Ł3"),
        ("£3".encode(), "latin1", "£3"),
        ("£3".encode("utf-16"), "latin1", "£3"),
        ("£3".encode(), "no-such-charset", "£3"),
        ("£3".encode(), "x-user-defined", "£3"),
    ],
)
def test_a_servers_charset_holds_unless_the_text_is_unicode(data, label, text):
    assert decode(data, label) == text


def test_a_stray_byte_in_a_reply_costs_one_character_and_is_counted():
    data = JAPANESE.encode() + b"\xff."
    document = read_content(Content(data, "The page", "https://example.org/", charset="utf-8"))
    assert document.text == f"{JAPANESE}\ufffd."
    assert "1 character could not be read" in document.warnings[0]


@pytest.mark.parametrize(
    ("lines", "is_clipped"),
    [
        ("Source: https://example.org/a", True),
        ("URL Source: https://example.org/a", True),
        ("url:: https://example.org/a", True),
        ("**Clipped from:** [A](https://example.org/a)", True),
        ("Source: https://example.org/a\n\nSource: https://example.org/b", False),
        ("It folds in ten seconds. " * 10 + "\n\nSource: https://example.org/a", False),
    ],
)
def test_a_note_may_name_its_source_under_its_title(read, lines, is_clipped):
    note = read(f"# Fjord\n\n{lines}\n\n{'It went far on the wet hills. ' * 9}", "a.md")
    assert (note.url == "https://example.org/a") == is_clipped


@pytest.mark.parametrize(
    "field",
    [
        'source: "https://example.org/a_(b)"',
        "url: https://example.org/a_(b)",
        "source: my phone\nOriginal URL: <https://u:pw@example.org/a_(b)>",
        "source: '[A](https://example.org/a_(b))'",
        "source:\n  - https://example.org/a_(b)",
    ],
)
def test_a_clipped_note_is_cited_by_its_source(read, field):
    note = read(f"---\ntitle: A: b\n{field}\n---\nhttps://example.org/other\n", "a.md")
    assert (note.title, note.url) == ("A: b", "https://example.org/a_(b)")


@pytest.mark.parametrize(
    "start",
    ['<p align="center"><img src="a.png"></p>\n\n#', "# <img src=a.png>", "[![b](c)](d)\n#"],
)
def test_a_logo_or_a_badge_is_no_title(read, start):
    assert read(f"{start} Fjord\n\nA bike.", "a.md").title == "Fjord"


def test_headings_lists_and_tables_become_markdown(read):
    text = read(
        f"<article><h1>Fjord</h1>{PROSE}<h3>Specs</h3><ul><li>Eight gears<li>Disc_brakes*</ul>"
        "<table><tr><th>Model<th>Price<tr><td>Mini<td>€1,850</table></article>"
    ).text
    assert text.startswith("# Fjord\n\nOn ride 1 the 500 Wh battery lasted 11 km")
    assert "### Specs\n\n- Eight gears\n- Disc_brakes*" in text
    assert "| Model | Price |\n| --- | --- |\n| Mini | €1,850 |" in text


def test_a_shop_page_keeps_its_price_and_data_sheet(read):
    text = read(
        f"<body><form><span class=price>€1,850</span></form><article>{PROSE * 2}</article>"
        "<div class=widget><table><tr><td>Weight<td>14 kg<tr><td>Wheels<td>20 in</table></div>"
    ).text
    assert "€1,850" in text
    assert "| Weight | 14 kg |" in text


def test_a_feature_list_in_the_order_form_is_kept(read):
    text = read(
        "<main><form><h1>Fjord</h1><ul><li>Belt drive<li>Hub gears</ul>"
        f"<ul><li><input type=radio>Red</ul></form>{PROSE * 2}</main>"
    ).text
    assert text.count("- Belt drive\n- Hub gears") == 1
    assert "Red" not in text


@pytest.mark.parametrize("box", ['id="onetrust-banner"', 'class="x1"', 'role="dialog"'])
def test_a_consent_banner_is_not_the_article(read, box):
    banner = "<p>We and our 800 partners use cookies to store and access your data.</p>" * 9
    page = f"<body><div {box}>{banner}<button>Accept all</button></div><p>It weighs 14 kg.</p>"
    assert read(page).text == "It weighs 14 kg."


def test_a_product_loses_its_character_references(read):
    data = '{"@type": "Product", "name": "Salt &amp; Co", "offers": [{"url": "/a?b=1&copy=2"}]}'
    (product,) = read(f'<script type="application/ld+json">{data}</script>{PROSE}').structured
    assert (product["name"], product["offers"]) == ("Salt & Co", [{"url": "/a?b=1&copy=2"}])


def test_a_page_that_only_forwards_names_its_target(read):
    refresh = """<meta http-equiv=Refresh content="0; URL='https://example.org/new'">"""
    assert "forwards to https://example.org/new." in read(f"{refresh}<p>Moved.</p>").failure
    assert read(refresh + PROSE).failure is None


def test_canonical_link_links_and_products(read):
    page = read(
        '<link rel=canonical href="https://u:pw@example.org/bikes/fjord">'
        '<script type="application/ld+json">{broken</script>'
        '<script type="application/ld+json">{"@graph": [{"@type": "WebSite", "name": "Shop"}, '
        '{"@type": "Product", "name": "Fjord", "image": "a.png", "offers": {"price": 1850}}]}'
        f"</script><nav><a href=/>Home</a></nav><main>{PROSE}<a href=mini>The Mini</a></main>"
    ).page("page")
    assert page.url == "https://example.org/bikes/fjord"
    assert [(a.url, a.text) for a in page.links] == [("https://example.org/bikes/mini", "The Mini")]
    assert page.structured == [{"@type": "Product", "name": "Fjord", "offers": {"price": 1850}}]


@pytest.mark.parametrize("transfer", ["quoted-printable", "base64"])
def test_mhtml(read, transfer):
    archive = EmailMessage()
    archive.set_content(f"<p>{RUSSIAN}</p>", subtype="html", charset="koi8-r", cte=transfer)
    archive.add_related("<p>An advert in a frame.</p>", subtype="html")
    assert read(archive.as_bytes(), "page.mht").text == RUSSIAN


def test_gzip_and_deep_nesting(read):
    assert read(gzip.compress(f"<html>{'<div>' * 1000}Deep down.".encode())).text == "Deep down."
    assert "too deeply" in read(f"<html>{'<div>x' * 3000}").warnings[0]


def pdf(*pages, trailer=""):
    """A page is its content stream, or None for one whose object is missing."""
    kids = " ".join(f"{10 + 2 * n} 0 R" for n in range(len(pages)))
    objects = {
        1: "<</Type/Catalog/Pages 2 0 R>>",
        2: f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}/MediaBox[0 0 600 800]>>",
        3: f"<</Filter/Standard/V 1/R 2/P -1/O<{'ab' * 32}>/U<{'cd' * 32}>>>",
    }
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    for number, stream in zip(range(10, 99, 2), pages, strict=False):
        if stream is not None:
            objects[number] = f"<</Type/Page/Resources{font}/Contents {number + 1} 0 R>>"
            objects[number + 1] = f"<</Length {len(stream)}>>stream\n{stream}\nendstream"
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in objects.items())
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R{trailer}>>\n%%EOF"


def words(text):
    return f"BT /F 12 Tf 50 700 Td ({text}) Tj ET"


PICTURE = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID a EI Q"


@pytest.mark.usefixtures("no_ocr")
def test_one_bad_page_does_not_lose_a_pdf(read):
    document = read(pdf(words("First page."), None, PICTURE, words("Last page.")), "a.pdf")
    assert (document.text, document.obstacle) == ("First page.\n\nLast page.", None)
    damaged, scanned = document.warnings
    assert damaged.endswith("(p. 2).")
    assert "(p. 3). To read it by OCR, run `pip install '.[ocr]'`" in scanned


@pytest.mark.parametrize(
    ("size", "lines", "is_said"),
    [
        ("400 0 0 300", 2, True),
        ("90 0 0 40", 2, False),
        ("600 0 0 800", 2, True),
        ("600 0 0 800", 20, False),
    ],
    ids=["figure", "logo", "captioned plate", "scan with a text layer"],
)
def test_a_picture_on_a_page_of_text_is_said_to_be_unread(read, size, lines, is_said):
    text = drawn([["The battery lasted well over the wet hills."]] * lines)
    document = read(pdf(words("Fjord"), f"{PICTURE.replace('600 0 0 800', size)} {text}"), "a.pdf")
    assert ["pictures on 1 page of text (p. 2)" in note for note in document.warnings] == [
        True
    ] * is_said


def drawn(rows, drop=0):
    """Row by row, across the page."""
    return " ".join(
        f"BT /F 8 Tf {30 + 190 * x} {700 - 11 * y - drop * x} Td ({text}) Tj ET"
        for y, row in enumerate(rows)
        for x, text in enumerate(row)
    )


@pytest.mark.parametrize(("count", "drop"), [(2, 0), (3, 0), (2, 5)])
def test_columns_drawn_line_by_line_are_read_in_turn(read, count, drop):
    prose = " ".join(f"On ride {n} the battery lasted well over the wet hills." for n in range(12))
    lines = textwrap.wrap(prose, 40)
    depth = -(-len(lines) // count)
    title = "A title that is long enough to run across the gutter between the first two columns"
    page = drawn([[title], *(lines[top::depth] for top in range(depth))], drop)
    assert " ".join(read(pdf(page), "a.pdf").text.split()) == f"{title} {prose}"


def test_a_hyphenated_word_goes_on_in_its_own_column(read):
    rows = [
        ["The machine has a brass boil-", "Cleaning it is easy, since descal-"],
        ["er that heats up quickly, and", "ing takes just twenty minutes and"],
        ["it holds its heat very well.", "needs no tools of any kind."],
    ]
    text = read(pdf(drawn(rows)), "a.pdf").text
    assert text.index("brass boiler that") < text.index("since descaling takes")


def test_a_table_in_a_pdf_keeps_its_rows(read):
    rows = [
        ["Model and who makes it", "What we liked about it", "Price"],
        ["Marlotti Uno, made in Turin", "Even shots from a brass boiler", "$549"],
        ["Brevano Duo, made in Milan", "Steams and brews at one time", "$899"],
    ]
    assert f"| {' | '.join(rows[1])} |" in read(pdf(drawn(rows)), "a.pdf").text
    assert " ".join(rows[1][:2]) in read(pdf(drawn(row[:2] for row in rows)), "a.pdf").text


@pytest.mark.parametrize(("raised", "price"), [("1", "$549¹"), ("99", "$549.99")])
def test_raised_digits_in_a_pdf_are_not_part_of_the_number(read, raised, price):
    page = f"BT /F 12 Tf 50 700 Td (Only $549) Tj /F 7 Tf 2 Ts ({raised}) Tj ET"
    assert read(pdf(page), "a.pdf").text == f"Only {price}"


@pytest.mark.usefixtures("no_ocr")
def test_a_scan_is_told_apart(read):
    assert read(pdf(PICTURE, f"{PICTURE} {words('Scanned')}"), "a.pdf").obstacle == "scanned_pdf"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf(words("A"), trailer="/Encrypt 3 0 R/ID[<00><00>]"), "encrypted"),
        ("%PDF-1.4", "damaged"),
    ],
)
def test_a_pdf_that_cannot_be_opened_says_why(read, data, cause):
    with pytest.raises(SourceError, match=f"is an? {cause}"):
        read(data, "a.pdf")
