"""The pages are model-written, after the markup of the software that each is named for."""

from pathlib import Path

import pytest

THREADS = sorted(Path(__file__).with_name("pages").glob("thread-*.html"))
REPLIES = """## Replies

### Reply by bob

Avoid the Tessly Dash. Mine lost suction after eight months and the maker refused to repair it.

### Reply by cyd

The Corvane Air 3 is heavier but far better on rugs, and its filters are cheap.

### Reply by dee

Seconded."""


@pytest.mark.parametrize("file", THREADS, ids=lambda file: file.stem)
def test_a_thread_is_its_question_and_each_reply_once(read, file):
    page = read(file.read_text("utf-8"))
    assert page.text.endswith(REPLIES)
    assert page.text.count("long-haired cat") == 1
    assert "NOISE" not in page.text
    assert (page.warnings, page.obstacle) == ([], None)


def test_teasers_of_other_posts_are_no_replies(article):
    teaser = """<div class=post><h3><a href=/other>Another story</a></h3>
        <p>A teaser that is long enough to pass for a remark by a reader.</p></div>"""
    assert "Repl" not in article(teaser * 2).text


@pytest.mark.parametrize(
    ("markup", "note"),
    [
        ("<a href=#>load more comments (12 replies)</a>", "had not loaded"),
        ("<button>Show 3 more replies</button>", "had not loaded"),
        ("<div id=disqus_thread></div>", "comments from another site"),
    ],
)
def test_replies_that_are_not_in_the_page_are_noted(article, markup, note):
    (warning,) = article(markup).warnings
    assert note in warning


def test_boxes_that_look_like_posts_never_displace_an_article(read):
    box = "<div class=box><span class=author>{}</span><p>A caption for a picture.</p></div>".format
    lines = [
        f"On day {n} the battery lasted well over wet hills and steep roads." for n in range(12)
    ]
    story = "".join(f"<p>{line}</p>" for line in lines)
    text = read(f"<body>{box('Ann')}{box('Bob')}<article><h1>Fjord</h1>{story}</article>").text
    assert "\n\n".join(lines) in text


@pytest.mark.parametrize("tag", ["section", "aside"])
def test_the_entries_of_a_comment_section_are_replies(article, tag):
    page = article(f"<{tag} id=comments><ul><li><p>Mine broke.<li><p>Mine did not.</ul></{tag}>")
    assert page.text.endswith("### Reply\n\nMine broke.\n\n### Reply\n\nMine did not.")


def test_a_short_thread_for_readers_without_scripts_keeps_its_replies(read):
    post = "<div class=crawler-post><b itemprop=author>{}</b><p itemprop=text>{}</p></div>".format
    posts = post("ann", "Which folding bike lasts on wet hills?") + post("bob", "Mine rusted.")
    assert "Mine rusted." in read(f"<body><div id=app></div><noscript>{posts}</noscript>").text


def test_a_heading_that_a_writer_typed_is_part_of_the_reply(article):
    answer = "<div class=answer><div class=post-text>{}<p>Mine leaked in May.</p></div></div>"
    page = article(answer.format("<h2>Do not buy it</h2>") + answer.format(""))
    assert "### Reply\n\nDo not buy it\n\nMine leaked in May." in page.text


def test_reviews_beside_the_content_are_replies(read):
    review = "<div class=rv><b>{}</b><p>Mine leaked at the base after four months.</p></div>".format
    page = read(
        f"<main><h1>Halden</h1><p>{'It boils a litre in three minutes. ' * 4}</p></main>"
        f"<aside class=reviews>{review('ann')}{review('bob')}</aside>"
    )
    assert page.text.count("Mine leaked") == 2


def test_replies_that_a_page_only_announces_are_noted(article):
    assert "has replies" in article("<h2>12 comments</h2><div id=app></div>").warnings[0]
    data = '{"mainEntity": {"acceptedAnswer": {"text": "<p>%s</p>"}}}'
    script = f"<script type=application/ld+json>{data}</script>"
    assert "has answers" in article(head=script % "Buy the Dune.").warnings[0]
    assert article(head=script % "On ride 1 the battery lasted").warnings == []
