import json
from pathlib import Path

import pytest

SHOPS = sorted(Path(__file__).with_name("pages").glob("shop-*.html"))


@pytest.mark.parametrize("file", SHOPS, ids=lambda file: file.stem)
def test_a_shop_page_has_one_price_under_its_product(read, file):
    page = read(file.read_text("utf-8"))
    assert page.text.startswith("# Norvik Swift 7\n\nPrice: $249.99")
    assert page.text.count("$") == 1
    assert "runs for 45 minutes" in page.text
    assert "| Weight | 2.6 kg |" in page.text
    assert "Spare filter" not in page.text


def test_accessories_are_left_out_and_noted(read):
    card = "<div><a href=/a>{}</a><p>Price: ${}</p></div>".format
    page = read(
        "<article><h1>Swift 7</h1><p>Price: $379.00</p><p>It picks up crumbs in a single pass.</p>"
        f"<h2>Often bought together</h2>{card('Filter', 14)}{card('Dock', 29)}</article>"
    )
    assert page.text == "# Swift 7\n\nPrice: $379.00\n\nIt picks up crumbs in a single pass."
    assert page.warnings == ["The page also prices other products, which were left out."]


@pytest.mark.parametrize(
    ("markup", "seen"),
    [
        ("<del>$349.00</del> <ins>$249.00</ins>", "$249.00"),
        ("was <s>$349</s> now $249", "now $249"),
        ('<span style="text-decoration: line-through">$349</span> $249', "$249"),
        ("<span class=gone>$349</span> $249", "$249"),
        ("<span class=price--compare>$349</span> $249", "$249"),
        ("<span class=regular-price>$349</span> <span class=sale>$249</span>", "$249"),
        ("<span class=regular-price>$349</span>", "$349"),
        ("$329<sup>99</sup>", "$329.99"),
        ("$329.<sup>99</sup>", "$329.99"),
        ("$1,329<sup>.99</sup>", "$1,329.99"),
        ("<sup>$</sup><b>329</b> <sup>99</sup>", "$329.99"),
        ("<span>$329</span><span class=cents>99</span>", "$329.99"),
        ("<span>$329<span class=x7>99</span></span>", "$329.99"),
        ("$329<small>99</small>", "$329.99"),
        ("$329 <span>12</span> times", "$329 12 times"),
        ("$1,<span>32</span>9", "$1,329"),
        ("1.329<sup>99</sup> €", "1.329,99 €"),
        ("329€<sup>99</sup>", "329,99 €"),
        ("$549<sup>1</sup>", "$549"),
        ("$549<sup><a href=#n12>12</a></sup>", "$549"),
        ("$549<a href=#n12><sup>12</sup></a>", "$549"),
        ("$549.99<sup>12</sup>", "$549.99"),
        ("$549<sup>[3]</sup>", "$549"),
        ("$9 for 40 m<sup>2</sup> or 10<sup>6</sup> rides", "$9 for 40 m² or 10⁶ rides"),
        ("$9 on the 1<sup>st</sup>", "$9 on the 1st"),
    ],
)
def test_a_figure_is_written_as_it_is_seen(article, markup, seen):
    style = "<style>.gone { text-decoration: line-through }</style>"
    text = article(f"<p>In the shops the Fjord costs {markup} this week.</p>", style).text
    assert text.endswith(f"the Fjord costs {seen} this week.")


def test_a_list_of_products_keeps_each_price_with_its_name(read):
    cards = "".join(
        f"<li class=card><h3><a href=/{name}>{name}</a></h3><span class=price>{price}</span></li>"
        for name, price in [("Fjord", "$900"), ("Dune", "$700")]
    )
    text = read(f"<main><h1>Folding bikes</h1><ul>{cards}</ul></main>").text
    assert text.endswith("### Fjord\n\n$900\n\n### Dune\n\n$700")
    assert "Price" not in text


def variant(colour, price, **more):
    return {"@type": "Product", "name": f"Ridge 2 - {colour}", "offers": {"price": price}, **more}


@pytest.mark.parametrize(
    "data",
    [
        {
            "@type": "ProductGroup",
            "name": "Ridge 2",
            "hasVariant": [variant("Green", 389), variant("Red", 399)],
        },
        [variant("Green", 389, color="Green"), variant("Red", 399, color="Red")],
        [
            variant("Green", 389, inProductGroupWithID="7"),
            variant("Red", 399, inProductGroupWithID="7"),
        ],
        [
            {"@type": "ProductGroup", "@id": "#r", "name": "Ridge 2"},
            variant("Green", 389, isVariantOf={"@id": "#r"}),
            variant("Red", 399, isVariantOf={"@id": "#r"}),
        ],
    ],
)
def test_variants_are_one_product(article, data):
    script = f"<script type=application/ld+json>{json.dumps(data)}</script>"
    (product,) = article(head=script).structured
    assert (product["name"], product["offers"]) == ("Ridge 2", [{"price": 389}, {"price": 399}])


@pytest.mark.parametrize(
    ("lines", "price"),
    [
        (["$249 (save $100)"], "$249"),
        (["$20 off today", "Free shipping over $50", "Now: $249"], "$249"),
        (["$5.99 delivery", "249,00 € inkl. MwSt."], "249,00 € inkl. MwSt."),
    ],
)
def test_a_saving_or_postage_is_not_the_price(read, lines, price):
    tags = "".join(f"<div class=price>{line}</div>" for line in lines)
    text = read(f"<main><h1>Fjord</h1>{tags}<p>It folds in ten seconds.</p></main>").text
    assert text.startswith(f"# Fjord\n\nPrice: {price}\n")


@pytest.mark.parametrize(
    "markup",
    [
        "<header><h1>Fjord</h1><div class=price>$249</div></header>{}",
        "<h1>Fjord</h1><div><a href=/maker>Norvik</a><div class=price>$249</div></div>{}",
        "<h1>Fjord</h1>{}<aside><span class=price>$249</span><button>Buy</button></aside>",
        "<h1>Fjord</h1><p class=price>Was $349 Now $249</p>{}",
        "<h1>Fjord</h1><p>$249</p>{}<ul><li><a href=/b>Bell</a> – $12</ul>",
        "<h1>Fjord</h1><p>$249</p>{}<h2>You may also like</h2><h3>Bell</h3><p>Price: $12</p>",
    ],
)
def test_the_price_is_found_wherever_it_stands(read, markup):
    story = "<p>It folds in ten seconds, and its battery lasted 61 km over wet hills.</p>"
    text = read(f"<main>{markup.format(story)}</main>").text
    assert text.startswith("# Fjord\n\nPrice: $249\n")
    assert text.count("$") == 1


def offered(name, *prices, currency="USD"):
    offers = [{"price": price, "priceCurrency": currency} for price in prices]
    return {"@type": "Product", "name": name, "offers": offers}


@pytest.mark.parametrize(
    ("data", "shown", "price"),
    [
        (offered("Fjord", "389.00"), "", "$389.00"),
        (offered("Fjord", 399, 89.5), "<p>A spare bell costs $12 more.</p>", "$89.50 to $399"),
        (offered("Fjord folding bike", 3900, currency="SEK"), "", "3900 SEK"),
        ([offered("Fjord bell", 12), offered("Fjord", 389)], "", "$389"),
        (offered("Bell", 12), "", None),
        (offered("Fjord", 0), "", None),
        (offered("Fjord", 389), "<p>This week the Fjord is down to $249.</p>", None),
    ],
)
def test_a_price_that_only_the_linked_data_has_is_written_out(article, data, shown, price):
    text = article(shown, f"<script type=application/ld+json>{json.dumps(data)}</script>").text
    assert text.startswith(f"# Fjord\n\nPrice: {price}\n") if price else "Price" not in text


@pytest.mark.parametrize(
    "prices",
    [
        "<p><b style=text-decoration:line-through>$129</b> <b>$89</b></p>",
        "<p><em class=was>$129</em> <strong>$89</strong></p>",
        "<h3 class=old-price>$129</h3><h2>$89</h2>",
        "<ul><li class=price-old>$129</li><li class=price-new>$89</li></ul>",
        "<div>$8/mo</div><p class=price>$89</p>",
        "<p>$89<span class=footnote>3</span></p>",
        "<p>$89<span style=vertical-align:super>4</span></p>",
    ],
)
def test_the_price_to_pay_is_found_in_any_tag(read, prices):
    about = "<p>The Halden boils a litre in three minutes, and its handle stays cool.</p>"
    text = read(f"<main><h1>Halden</h1>{prices}{about}</main>").text
    assert "Price: $89\n" in text
    assert "129" not in text
