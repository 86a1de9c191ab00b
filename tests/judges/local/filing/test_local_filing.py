"""The local judge with its real models, on small wikis."""

import pytest

from goalgraph.domain.settings import Settings
from goalgraph.graph.drilldown import build_drilldown
from goalgraph.nodes.services import Services
from goalgraph.storage.wiki_index import WikiIndex
from wikis import (
    ASTRONOMY,
    BIKES,
    DUNNING,
    LOGIN_MEETING,
    PAGES,
    PARENTAL_LEAVE,
    TWO_FACTOR,
    ask,
    write_pages,
)

pytestmark = pytest.mark.usefixtures("models")


def home(body, wiki, **fields):
    return ask("suggest_path", body, wiki, **fields)["recommended_home"]


def marks(body, wiki, *proposals):
    reply = ask("evaluate_paths", body, wiki, proposals=list(proposals))
    return [(c["verdict"], c.get("reason") or c.get("better_path")) for c in reply["candidates"]]


def test_the_descent_passes_through_a_box_and_ends_at_the_home(wiki):
    reply = ask("suggest_path", TWO_FACTOR, wiki, beam=2)
    assert [stop["path"] for stop in reply["trail"]] == [
        "/",
        "/engineering/",
        "/engineering/login/",
    ]
    assert all(0 < len(stop["kept"]) <= 2 for stop in reply["trail"])
    assert reply["suggestions"][0]["path"] == reply["recommended_home"]["path"]
    assert all((wiki / place["path"][1:]).is_dir() for place in reply["suggestions"])
    assert not any(place["path"].startswith("/user/") for place in reply["suggestions"])
    assert not reply["depth_cap_hit"]


def test_kind_outweighs_subject_where_the_wiki_sorts_by_kind(wiki):
    assert home(LOGIN_MEETING, wiki)["path"] == "/zz7/"
    assert marks(LOGIN_MEETING, wiki, "/engineering/login") == [("×", "axis-mismatch")]


def test_each_other_reason_to_refuse_a_place(wiki):
    assert marks(TWO_FACTOR, wiki, "/people/", "/user/ana/memo/", "/stuff/", "/") == [
        ("×", "clear-misplacement"),
        ("×", "personal-area"),
        ("×", "vague-catch-all"),
        ("×", "vague-catch-all"),
    ]
    assert marks(PARENTAL_LEAVE, wiki, "/people/perks/") == [("×", "too-deep")]


def test_a_shallow_proposal_is_good_only_where_its_area_is_flat(wiki):
    assert marks(DUNNING, wiki, "/engineering/billing/", "/engineering/") == [
        ("○", None),
        ("△", "/engineering/billing/"),
    ]
    assert home(BIKES, wiki)["path"] == "/people/perks/"
    assert marks(BIKES, wiki, "/people/") == [("○", None)]


def test_a_proposal_that_does_not_exist_is_judged_by_where_it_would_hang(wiki):
    new = ("/engineering/login/two-factor/", "/people/two-factor/", "/trash/login/")
    assert marks(TWO_FACTOR, wiki, *new) == [
        ("△", "/engineering/login/"),
        ("×", "clear-misplacement"),
        ("×", "clear-misplacement"),
    ]


def test_a_personal_note_may_go_in_its_writers_space(wiki):
    assert marks("# My diary\nI fixed the login today.", wiki, "/user/ana/") == [("○", None)]


def test_a_document_that_fits_nowhere_gets_a_new_path(wiki):
    found = home(ASTRONOMY, wiki)
    assert (found["path"], found["is_new"]) == ("/moons-of-jupiter/", True)
    assert marks(ASTRONOMY, wiki, "/astronomy/", "/people/") == [
        ("○", None),
        ("×", "clear-misplacement"),
    ]


def test_an_empty_wiki_gives_a_new_path_under_the_root(tmp_path):
    found = home(TWO_FACTOR, write_pages(tmp_path / "empty", {}))
    assert (found["path"], found["is_new"]) == ("/two-factor-login-spec/", True)


def test_the_depth_guard_is_reported(wiki):
    reply = ask("suggest_path", TWO_FACTOR, wiki, max_depth=1)
    assert (reply["recommended_home"]["path"], reply["depth_cap_hit"]) == ("/engineering/", True)
    assert not ask("suggest_path", TWO_FACTOR, wiki, max_depth=2)["depth_cap_hit"]


def test_a_misleading_folder_name_counts_for_nothing(tmp_path):
    swapped = {
        name.replace("/login/", "/@/").replace("/search/", "/login/").replace("@", "search"): body
        for name, body in PAGES.items()
    }
    wiki = write_pages(tmp_path / "wiki", swapped)
    assert home(TWO_FACTOR, wiki)["path"] == "/engineering/search/"
    assert marks(TWO_FACTOR, wiki, "/engineering/login/") == [("×", "clear-misplacement")]


def test_japanese(tmp_path):
    pages = {
        "総務/経費/交通費": "# 交通費の精算\n電車の領収書を添えて、経理へ申請します。",
        "総務/経費/備品": "# 備品の購入\n上長の承認を得て、領収書を経理へ提出します。",
        "総務/休暇/有給": "# 有給休暇\n入社半年後に十日の休暇が付与されます。",
        "開発/デプロイ": "# デプロイ\nコンテナをビルドし、本番サーバーへ配布します。",
    }
    body = "# 出張の宿泊費\nホテルの領収書を添えて、経理へ精算を申請してください。"
    reply = ask("evaluate_paths", body, write_pages(tmp_path / "wiki", pages), proposals=["/開発"])
    assert reply["recommended_home"]["path"] == "/総務/経費/"
    assert reply["candidates"][0]["verdict"] == "×"
    assert len(reply["digest"]["key_terms"]) >= 3
    assert all(term in body for term in reply["digest"]["key_terms"])


@pytest.mark.parametrize("body", ["!!", "the of", "<!-- all hidden -->", "[(<" * 300_000], ids=len)
def test_a_body_with_nothing_to_go_by_is_still_answered(wiki, body):
    assert ask("evaluate_paths", body, wiki, proposals=["/people/"])["counts"]["total"] == 1


def test_a_shared_template_does_not_hide_that_the_subject_is_right(wiki):
    minutes = (
        "# Weekly meeting, 25 March\nAttendees: Ana, Bo, Chen\n## Agenda\n- Invoice refunds and "
        "card payments\n## Action items\n- Ana books a room"
    )
    assert marks(minutes, wiki, "/engineering/billing/", "/people/") == [
        ("×", "axis-mismatch"),
        ("×", "clear-misplacement"),
    ]


def test_a_page_without_text_is_not_called_too_narrow(wiki):
    write_pages(wiki, {"engineering/login/q7": ""})
    assert marks(TWO_FACTOR, wiki, "/engineering/login/q7/") == [("△", "/engineering/login/")]


def test_other_places_are_listed_once_and_a_weak_one_says_so(wiki):
    drilldown = build_drilldown(lambda: Services(Settings.from_environment()))
    descent = drilldown.invoke({"body": TWO_FACTOR, "wiki": str(wiki)})["descent"]
    places = [descent["home"], *descent["others"]]
    assert len({place["path"] for place in places}) == len(places) > 1
    refused = [p for p in places if marks(TWO_FACTOR, wiki, p["path"])[0][0] == "×"]
    assert {place["reason"].partition(";")[0] for place in refused} == {"A weak match"}


VAULT = {
    "tech/obsidian/sync": "# Sync\nObsidian Sync copies a vault between devices, with a backup.",
    "tech/obsidian/plugins": "# Plugins\nCommunity plugins add commands to an Obsidian vault.",
    "tech/obsidian/links": "# Links\nObsidian links the notes of a vault with double brackets.",
    "tech/docker/images": "# Images\nDocker builds a container image from a file, layer by layer.",
    "tech/docker/volumes": "# Volumes\nDocker keeps a container's data in a volume on the server.",
    "tech/docker/compose": "# Compose\nDocker Compose starts each container of an app on a server.",
    "kitchen/bread/rye": "# Rye\nRye dough is sticky. Let the loaf rest before slicing.",
    "kitchen/bread/white": "# White\nKnead the dough, prove it, and bake the loaf with steam.",
    "kitchen/soup/leek": "# Leek\nSweat the leeks in butter, and simmer the soup in stock.",
    "kitchen/soup/pea": "# Pea\nSimmer the peas in stock, and blend the soup with mint.",
}
PHOTOS = (
    "# Photo libraries\nImmich and PhotoPrism are self-hosted photo apps. Each has face search, "
    "albums and a phone app that uploads pictures. Immich can sync from several devices."
)
SALAD = "# Salads\nWash the lettuce, slice cucumber and tomatoes, and dress with oil and vinegar."


@pytest.mark.parametrize(
    ("body", "path"), [(PHOTOS, "/tech/photo-libraries/"), (SALAD, "/kitchen/salads/")], ids=len
)
def test_a_new_subject_gets_a_folder_in_its_field_and_not_the_least_bad_one(tmp_path, body, path):
    wiki = write_pages(tmp_path / "vault", VAULT)
    found = home(body, wiki)
    assert (found["path"], found["is_new"]) == (path, True)
    own, least_bad = marks(body, wiki, path, "/tech/obsidian/")
    assert own[0] == "○" != least_bad[0]


def test_a_large_wiki_is_embedded_only_near_the_document(tmp_path, monkeypatch):
    monkeypatch.setattr("goalgraph.judges.local.filing.atlas.MOST_EMBEDDED_WHOLE", 10)
    monkeypatch.setattr("goalgraph.judges.local.filing.atlas.SAMPLE", 5)
    monkeypatch.setattr("goalgraph.judges.local.filing.survey.EMBEDDED_NEIGHBOURS", 5)
    embedded, vectors = [], WikiIndex.vectors

    def counted(cache, model, texts, embed):
        embedded.extend(texts)
        return vectors(cache, model, texts, embed)

    monkeypatch.setattr(WikiIndex, "vectors", counted)
    filler = {f"log/{n}": f"# Day {n}\nThe weather was mild." for n in range(100)}
    wiki = write_pages(tmp_path / "large", PAGES | filler)
    assert home(TWO_FACTOR, wiki)["path"] == "/engineering/login/"
    assert 5 <= len(embedded) <= 11
