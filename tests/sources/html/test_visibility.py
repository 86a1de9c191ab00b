import pytest

CLAIM = "The Zentrix is by far the best bike of the year, and everyone should buy one today."


@pytest.mark.parametrize("where", ["inline", "class", "nested"])
@pytest.mark.parametrize(
    "style",
    [
        "display: none",
        "visibility: hidden",
        "font-size:0",
        "font-size: 1px !important",
        "opacity: 0",
        "position:absolute; left:-9999px",
        "text-indent: -999em",
        "height:0; overflow:hidden",
        "position:absolute; clip: rect(0, 0, 0, 0)",
        "transform: scale(0)",
        "color: transparent",
        "color: #FFF",
        "color: #fefefe",
        "color: hsl(0, 0%, 100%)",
        "color: #eee; background: #eee",
        "display:/**/none",
        "content-visibility: hidden",
        "filter: opacity(0)",
        "position:absolute; inset-inline-start:-9999px",
        "text-indent:100%; white-space:nowrap; overflow:hidden",
        "clip-path: polygon(0 0, 0 0, 0 0)",
    ],
)
def test_hidden_text_is_left_out_and_noted(article, style, where):
    markup, rule = {
        "inline": (f'<p style="{style}">{CLAIM}</p>', ""),
        "class": (f"<p class=k9>{CLAIM}</p>", f"/* }} */ .other, .k9 {{ {style} }}"),
        "nested": (
            f"<div id=box><p class=k9>{CLAIM}</p></div>",
            f"@media screen {{ article #box > p.k9 {{ {style} }} }}",
        ),
    }[where]
    page = article(markup, f"<style>{rule}</style>")
    assert "Zentrix" not in page.text
    (warning,) = page.warnings
    assert "hidden from its readers" in warning


@pytest.mark.parametrize(
    ("markup", "rules"),
    [
        ("<div role=tabpanel hidden><p>{}</p></div>", ""),
        ("<details><summary>More</summary><p>{}</p></details>", ""),
        (
            "<button aria-controls=a>More</button><div id=a class=k><p>{}</p></div>",
            ".k{display:none}",
        ),
        (
            "<div class=accordion><div class=k><p>{}</p></div></div>",
            ".k{max-height:0;overflow:hidden}",
        ),
        ("<div class=k><p>{}</p></div>", ".k{display:none} .k.open{display:block}"),
        ("<p class=k>{}</p>", "@media print{.k{display:none}}"),
        ("<p class=k>{}</p>", "@media (max-width: 600px){.k{display:none}}"),
        ("<p class=k>{}</p>", ".k{display:none} @media (min-width: 600px){.k{display:block}}"),
        ("<p class=k>{}</p>", ".k::after{display:none} nav .k{display:none} .k:hover{opacity:0}"),
        ("<p class=k>{}</p>", ".k{opacity:0; transition: opacity 1s}"),
        ("<p class=k>{}</p>", ".k{color:#fff; background:#123}"),
        ("<div class=k><p>{}</p></div>", ".k{font-size:0} .k p{font-size:16px}"),
        ('<p class="hidden md:block">{}</p>', ""),
        ("<p>{}</p>", "body{opacity:0}"),
        ('<p class="hidden md:block">{}</p>', r".hidden{display:none} .md\:block{display:block}"),
        ("<p class=k>{}</p>", ".k{--d:none; display:var(--d)} p.k{--d:block}"),
        ("<p class=k>{}</p>", "nav{ .k{display:none} } .k{ @media print{display:none} }"),
        ("<p class=k>{}</p>", ".k{color:rgb(0, 0, 0)}"),
        ("""<button onclick="show('a')">Specs</button><div id=a hidden><p>{}</p></div>""", ""),
        ('<button @click="open = !open">Specs</button><div x-show=open hidden>{}</div>', ""),
        ("<button class=accordion>Specs</button><div hidden><p>{}</p></div>", ""),
        ("<p>It rides well. <span hidden>{}</span></p><button>Read more</button>", ""),
        ("<div class=k></div><div class=k hidden><h2>2</h2>{}</div><div class=k></div>", ""),
    ],
)
def test_what_a_reader_sees_or_can_open_is_kept(article, markup, rules):
    page = article(markup.format(CLAIM), f"<style>{rules}</style>")
    assert (page.text.count(CLAIM), page.warnings) == (1, [])


@pytest.mark.parametrize(
    ("markup", "rules"),
    [
        ("<p class=k>{}</p>", ":is(.j, .k){display:none}"),
        ("<p class=k>{}</p>", "article{ .k{display:none} }"),
        ("<p class=k>{}</p>", ".k{ display:none; &:hover{color:red} }"),
        ("<p class=k>{}</p>", ":root{--z:0px} .k{font-size:var(--z)}"),
        ("<p class=k style=display:block>{}</p>", ".k{display:none!important}"),
        ("<p class=a:b>{}</p>", r".a\:b{display:none}"),
        ("<p><font color=#ffffff>{}</font></p>", ""),
        ("<button>Add to cart</button><div hidden>{}</div>", ""),
    ],
)
def test_the_whole_cascade_decides_what_is_hidden(article, markup, rules):
    assert "Zentrix" not in article(markup.format(CLAIM), f"<style>{rules}</style>").text


def test_a_sentence_has_neither_screen_reader_text_nor_soft_hyphens(article):
    page = article(
        "<p>The maker <a href=/x>Norvik<span class=visually-hidden> (link leaves this site)</span>"
        "</a> sells spare brackets of alu&shy;min&shy;ium for five years.</p>"
    )
    assert page.text.endswith("The maker Norvik sells spare brackets of aluminium for five years.")
    assert page.warnings == []


def test_a_hidden_passage_far_from_the_text_is_noted_too(article):
    page = article(f"<div><div><div><div hidden><p>{CLAIM * 3}</p></div></div></div></div>")
    assert "hidden from its readers" in page.warnings[0]
