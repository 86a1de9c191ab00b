import pytest

HERE = "https://reviews.example/fjord"


@pytest.mark.parametrize(
    "note",
    [
        f"<!-- saved from url=(0029){HERE} -->",
        f"<!--\n Page saved with SingleFile \n url: {HERE} \n saved date: Tue Mar 03 2026\n-->",
        "<!-- Mirrored from reviews.example/fjord by HTTrack Website Copier/3.x -->",
        f'<meta name="savepage-url" content="{HERE}">',
        f'<meta property="og:url" content="{HERE}">',
    ],
)
def test_a_saved_page_is_cited_by_its_source(article, note):
    head = f"{note}<link rel=canonical href=https://reviews.example/>"
    page = article("<a href=dune>The Dune</a>", head)
    assert (page.url, page.links[0].url) == (HERE, "https://reviews.example/dune")
    assert article(head=head, fetched_from="https://other.example/").url == "https://other.example/"


def test_the_home_page_is_no_address_for_a_saved_page(article):
    head = "<link rel=canonical href=https://reviews.example/>"
    assert article(head=head).url == "file:///page.html"


@pytest.mark.parametrize(
    ("address", "root", "is_copy"),
    [
        (f"{HERE}/amp/", "<html>", True),
        (f"{HERE}?amp=1", "<html>", True),
        ("https://amp.reviews.example/fjord", "<html>", True),
        ("https://m.reviews.example/story/7", "<html ⚡>", True),
        ("https://reviews-example.cdn.ampproject.org/c/s/reviews.example/a", "<html amp>", True),
        ("https://other.example/fjord", "<html amp>", False),
        (f"{HERE}?page=2", "<html>", False),
    ],
)
def test_an_amp_copy_is_its_original(read, address, root, is_copy):
    page = read(f"{root}<link rel=canonical href={HERE}><p>Text.</p>", address)
    assert page.url == (HERE if is_copy else address)


@pytest.mark.parametrize(
    ("markup", "following"),
    [
        ("<link rel=next href=?page=2>", "?page=2"),
        ("<a href=/fjord/2/>Next page</a>", "/2/"),
        ("<a class=pageNav-jump--next href=/fjord/page-2>Weiter</a>", "/page-2"),
        ("<div class=pagination><span>1</span> <a href=?start=15>2</a></div>", "?start=15"),
        ("<p class=page-links>Pages: 1 <a href=/fjord/2>2</a> <a href=/fjord/3>3</a></p>", "/2"),
    ],
)
def test_a_first_page_names_the_next(article, markup, following):
    page = article(markup, fetched_from=HERE)
    assert (page.links[0].url, page.links[0].text) == (HERE + following, "Next page")
    (warning,) = page.warnings
    assert warning.endswith(HERE + following)


@pytest.mark.parametrize(
    "markup",
    [
        "<a rel=next href=/dune-3>Next: the Dune 3</a>",
        "<link rel=next href=/?p=812>",
        "<link rel=next href=/fjord-2>",
        "<div class=pager><a rel=next href=/page/2>Older news</a></div>",
        "<div class=pagination><a href=?page=1>1</a> <a href=?page=2>2</a> <b>3</b></div>",
    ],
)
def test_a_next_article_and_a_last_page_are_whole(article, markup):
    assert article(markup, fetched_from=HERE).warnings == []


def test_the_part_after_an_advert_is_read(read):
    part = "<div class=grid><div class='body__inner article-body'>{}</div></div>".format
    first = [f"Shot {n} was even and sweet, and the steam wand made fine foam." for n in range(9)]
    last = "After a year the pump began to rattle, and the maker replaced it free of charge."
    text = read(
        f"<main><article>{part(''.join(f'<p>{line}</p>' for line in first))}"
        f"<div class=ad-slot>Advertisement</div>{part(f'<p>{last}</p>')}</article></main>"
    ).text
    assert text == "\n\n".join([*first, last])


def test_the_part_after_an_advert_may_be_set_differently(read):
    first = "".join(f"<p>Shot {n} was even and sweet, and the foam was fine.</p>" for n in range(9))
    last = "After a year the pump began to rattle, and the maker replaced it free of charge."
    markup = f"<article>{first}</article><div class=ad></div><section><p>{last}</p></section>"
    assert read(markup).text.endswith(last)


def test_a_page_count_alone_says_that_more_follows(article):
    assert "one of several pages" in article("<p>Page 1 of 3</p>").warnings[0]
    assert article("<p>Page 1 of 1</p>").warnings == []


@pytest.mark.parametrize(
    ("pager", "address"),
    [
        ("<a href=/fjord/2>Continue reading on page 2</a>", "/fjord"),
        ("<a href=/fjord/range>Next page: Range</a>", "/fjord"),
        ("<a rel=prev href=?page=2>Previous</a>", "/fjord?page=3"),
        ("<div>Page 3 of 3</div>", "/fjord"),
    ],
)
def test_any_one_of_several_pages_is_noted(article, pager, address):
    page = article(pager, fetched_from=f"https://bikes.example{address}")
    assert "one of several pages" in page.warnings[0]
