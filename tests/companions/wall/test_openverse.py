import re
from uuid import UUID

FIRST, MATURE, FIFTH = (UUID(int=number, version=4) for number in (0, 1, 5))


def test_a_chosen_picture_is_stored_with_its_credit(library, wall, family):
    shown = re.findall(r'alt="cake (\d+)"', family.gran.get("/find?words=Cake").text)
    assert shown == ["0", "4", "5", "6"]
    room = family.gran.submit(f"/find/{FIFTH}", text="For you", key="k").text
    assert "cake 5&#34; by A maker is licensed under CC BY 2.0." in room
    assert "/landing" in room
    assert "javascript:" not in family.gran.submit(f"/find/{FIRST}", key="k").text
    assert family.ann.get("/posts/1/picture").headers["content-type"] == "image/jpeg"
    assert "cake 7" in family.gran.get("/find?words=cake&page=1").text
    search, *rest = library.requests
    assert (search.path, search.query) == ("/v1/images/", "q=cake&page_size=20&mature=false")
    assert all(re.fullmatch(r"/v1/images/[\w-]+/thumb/", url.path) for url in rest)


def test_only_a_picture_that_was_shown_can_be_fetched(library, family):
    family.gran.get("/find?words=cake")
    asked = len(library.requests)
    for identifier in (MATURE, UUID(int=99, version=4)):
        assert family.gran.submit(f"/find/{identifier}").status_code == 404
        assert family.gran.get(f"/find/{identifier}/picture").status_code == 404
    assert len(library.requests) == asked


def test_throttling_is_explained_and_respected(library, family):
    assert "No pictures were found" in family.gran.get("/find?words=nothing").text
    library.throttled = True
    for words in ("cats", "dogs"):
        assert "library is busy" in family.gran.get(f"/find?words={words}").text
    assert len(library.requests) == 2


def test_a_failing_library_is_explained(library, wall, family):
    wall.openverse._client.base_url = wall.settings.openverse + "moved/"
    assert "not answering" in family.gran.get("/find?words=cats").text


def test_search_can_be_turned_off(family):
    assert "/find" not in family.gran.get("/").text
    assert family.gran.get("/find?words=cats").status_code == 404
