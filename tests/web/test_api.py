import io
import json
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from terminal import run

from web.harness import ENDLESS, eventually, jobs, serving

TOP_PAIR = "top_pair(hero, flop) given hero is JT"
SMALL_GAME = 'extends = "draw"\n[seats]\ncards = 1\n'


def events(response):
    assert response.status_code == 200, response.text
    return {key: v for line in response.iter_lines() for key, v in json.loads(line).items()}


@pytest.mark.parametrize(
    ("route", "body", "arguments"),
    [
        ("ask", {"question": TOP_PAIR}, [TOP_PAIR]),
        (
            "ask",
            {"question": "paired(hero)", "game": "Draw", "players": "2..3"},
            ["paired(hero)", "--game", "draw", "--players", "2..3"],
        ),
        (
            "ask",
            {"question": "hero is AA", "explain": True, "claim": "220:1", "deals": 9, "dead": "2c"},
            ["hero is AA", "--explain", "--claim", "220:1", "--deals", 9, "--dead", "2c"],
        ),
        (
            "ask",
            {"question": "hand has a", "deck": "a=4, b=9", "sample": 500, "seed": 3},
            ["hand has a", "--deck", "a=4, b=9", "--sample", 500, "--seed", 3],
        ),
        ("equity", {"hands": ["AhAs", "KK"], "board": "2c7d9h"}, ["AhAs", "KK", "--board=2c7d9h"]),
        ("outs", {"hand": "AhKh", "board": "9h5h2c"}, ["AhKh", "9h5h2c"]),
        ("draw", {"hand": "9h9dKc5s2h", "target": "trips"}, ["9h9dKc5s2h", "--target=trips"]),
        ("chart", {"name": "top-pair"}, ["top-pair"]),
    ],
)
def test_a_route_returns_what_its_command_prints(client, route, body, arguments):
    expected = json.loads(run(route, *arguments, "--format", "json").out)
    assert client.post(f"/api/{route}", json=body).json() == expected


def test_other_formats(client):
    response = client.post("/api/ask?format=csv", json={"question": TOP_PAIR})
    assert response.headers["content-type"].startswith("text/csv")
    assert response.text == run("ask", TOP_PAIR, "--format", "csv").out


def test_a_stream_has_the_figures_the_plot_and_the_working(client):
    body = {"question": TOP_PAIR, "explain": True}
    found = events(client.post("/api/ask?format=stream", json=body))
    assert found["view"]["headline"][0] == "13.71%"
    assert found["plot"].startswith("<svg")
    assert "C(50,3)" in found["working"]
    assert found["done"]


@pytest.mark.parametrize("route", ["ask", "ask?format=stream", "check"])
def test_a_mistake_has_its_message_and_place(client, route):
    response = client.post(f"/api/{route}", json={"question": "not top_piar(hero, flop)"})
    mistake = response.json()
    assert response.status_code == 400
    assert mistake["text"][mistake["start"] : mistake["end"]] == "top_piar"
    assert "top_piar" in mistake["message"]
    assert "top_pair" in mistake["hint"]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("{", "not valid JSON"),
        ("[]", "not a JSON object"),
        ("{}", "question is missing"),
        ('{"question": 7}', "question: "),
        ('{"question": "true", "players": true}', "players: "),
        ('{"question": "true", "players": 99}', "not 99"),
        ('{"question": "true", "max_seconds": NaN}', "max-seconds"),
        ('{"question": "\\ud800"}', ""),
        ('{"question": "true", "cluster": "anywhere"}', "no field cluster"),
        ('{"question": "true", "threads": 200}', "no field threads"),
        ('{"question": "true", "game": "draw", "game_text": ""}', "each give a game"),
        pytest.param("[" * 100_000, "", id="nested"),
    ],
)
def test_a_misshapen_request_is_refused(client, content, words):
    headers = {"content-type": "application/json"}
    response = client.post("/api/ask", content=content, headers=headers)
    assert response.status_code in (400, 422)
    assert words in response.json()["message"]


def test_a_game_or_a_deck_comes_as_text(client):
    def fraction(**body):
        return client.post("/api/ask", json=body).json()["rows"][0]["fraction"]

    assert fraction(question="hero has A", game_text=SMALL_GAME) == "1/13"
    assert fraction(question="top has bolt", deck="4 Bolt\n56 Swamp", deal="top=1") == "1/15"


def test_no_field_is_read_as_a_path(client, tmp_path):
    game, deck, pay = tmp_path / "mine.toml", tmp_path / "deck.txt", tmp_path / "pay.txt"
    game.write_text('extends = "holdem"')
    deck.write_text("4 Bolt\n56 Swamp")
    pay.write_text("flush=6")
    requests = [
        ("ask", {"question": "true", "game": str(game)}),
        ("ask", {"question": "true", "game_text": f"extends = '{game}'"}),
        ("ask", {"question": "hand has bolt", "deck": str(deck)}),
        ("equity", {"hands": ["AA", "KK"], "game": str(game)}),
        ("outs", {"hand": "AhKh", "board": "9h5h2c", "game": str(game)}),
        ("draw", {"hand": "9h9dKc5s2h", "pay": str(pay)}),
        ("chart", {"name": str(game)}),
    ]
    statuses = [client.post(f"/api/{route}", json=body).status_code for route, body in requests]
    assert statuses == [400] * len(requests)


def test_only_this_machines_own_page_is_served(client):
    own = str(client.base_url).rstrip("/")
    assert client.get("/", headers={"origin": own}).status_code == 200
    assert client.get("/", headers={"host": "localhost:9"}).status_code == 200
    for headers in (
        {"host": "cards.example"},
        {"host": "localhost.cards.example"},
        {"origin": "http://cards.example"},
        {"origin": "http://127.0.0.1:9"},
        {"origin": "null"},
    ):
        response = client.post("/api/ask", json={"question": "true"}, headers=headers)
        assert response.status_code == 403
        assert next(iter(headers)).title() in response.json()["message"]


def test_sizes_and_the_queue_are_capped():
    with serving(body_bytes=1_000, upload_bytes=5_000, upload_files=2, jobs=1) as small:
        eventually(lambda: not jobs(small))
        large = json.dumps({"question": "true" + " " * 2_000}).encode()
        for content in (large, iter([large[:900], large[900:]])):
            headers = {"content-type": "application/json"}
            response = small.post("/api/ask", content=content, headers=headers)
            assert response.status_code == 413
            assert "1,000 bytes" in response.json()["message"]
        assert small.post("/api/audit", files={"files": ("a", "x" * 6_000)}).status_code == 413
        many = small.post("/api/audit", files=[("files", ("a", "x"))] * 3)
        assert "Too many files" in many.json()["message"]
        with small.stream("POST", "/api/ask?format=stream", json=ENDLESS):
            busy = small.post("/api/ask", json={"question": "true"})
        assert (busy.status_code, busy.headers["retry-after"]) == (503, "1")


def test_a_long_job_reports_progress_lets_others_by_and_stops_with_its_client(client):
    with client.stream("POST", "/api/ask?format=stream", json=ENDLESS) as response:
        lines = response.iter_lines()
        assert "progress" in json.loads(next(lines))
        assert client.post("/api/ask", json={"question": "true"}).status_code == 200
        assert jobs(client) == 1
    eventually(lambda: not jobs(client))
    with pytest.raises(httpx.ReadTimeout):
        client.post("/api/ask", json=ENDLESS, timeout=0.3)
    eventually(lambda: not jobs(client))


def test_twenty_clients_each_get_their_own_answer(client):
    def fraction(n):
        body = {"question": "top has a", "deck": {"a": 1, "b": n - 1}, "deal": "top=1"}
        return client.post("/api/ask", json=body).json()["rows"][0]["fraction"]

    with ThreadPoolExecutor(20) as threads:
        assert list(threads.map(fraction, range(2, 22))) == [f"1/{n}" for n in range(2, 22)]


@pytest.fixture
def uploads(tmp_path, monkeypatch):
    """The folder in which the server keeps uploads."""
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return tmp_path


def test_an_audit_matches_the_command_and_leaves_nothing(client, log, uploads):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as members:
        members.write(log, "deals.csv")
    files = [("files", ("logs.zip", archive.getvalue())), *[("files", ("../notes.txt", "hi"))] * 2]
    found = client.post("/api/audit", files=files, data={"check": "paired(hero)"}).json()
    assert list(uploads.iterdir()) == []
    expected = json.loads(run("audit", log, "--check", "paired(hero)", "--format", "json").out)
    assert (found["verdict"], found["deals"]) == ("consistent", 1_500)
    assert found["checks"] == expected["checks"]
    assert sorted(found["unread_files"]) == ["notes (2).txt", "notes.txt"]


def test_an_audit_of_published_totals(client):
    counts = {"counts": ("totals.csv", "question,deals,hits\nhero is AA,22100,300\n")}
    assert client.post("/api/audit", files=counts).json()["verdict"] == "inconsistent"


def test_a_refused_audit_leaves_nothing(client, log, uploads):
    junk = {"files": ("junk.txt", "no cards here")}
    for request in (
        {},
        {"files": junk},
        {"files": junk, "data": {"alpha": "small"}},
        {"files": junk, "data": {"monitor": "state.json"}},
        {"files": junk, "data": {"counts": str(log)}},
        {"data": {"files": str(log)}},
    ):
        response = client.post("/api/audit", **request)
        assert response.status_code in (400, 422)
        assert str(uploads) not in response.text
        assert list(uploads.iterdir()) == []


def test_openapi_describes_the_routes(client):
    spec = client.get("/openapi.json").json()
    assert {f"/api/{name}" for name in ("ask", "equity", "outs", "audit")} <= spec["paths"].keys()
    assert spec["components"]["schemas"]["Ask"]["required"] == ["question"]


def test_a_cancelled_audit_leaves_nothing(client, log, uploads):
    files = [("files", ("deals.csv", log.read_bytes()))] * 20
    with client.stream("POST", "/api/audit?format=stream", files=files):
        assert list(uploads.glob("cardodds-upload-*/deals.csv"))
    eventually(lambda: not jobs(client) and not list(uploads.iterdir()))
