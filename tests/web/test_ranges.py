import pytest


@pytest.mark.parametrize(
    ("body", "squares", "rest"),
    [
        ({"text": "T9s-76s, QQ+"}, "AA KK QQ T9s 98s 87s 76s", []),
        ({"text": "ak; ah kh, Qh Jh"}, "AKs AKo", ["QhJh"]),
        ({"text": "AcKc AdKd AhKh AsKs"}, "AKs", []),
        ({"text": "TT+!AA!KK, [50]AQs[/50]"}, "QQ JJ TT", ["AQs:0.5"]),
        ({"text": "AxKx", "syntax": "ppt"}, "AKs", []),
        ({"text": "random"}, "", []),
        ({"text": "Axs", "ranks": list("JQKA")}, "AKs AQs AJs", []),
    ],
)
def test_a_range_becomes_squares(client, body, squares, rest):
    assert client.post("/api/grid", json=body).json() == {"squares": squares.split(), "rest": rest}


def test_a_mistake_has_its_place(client):
    response = client.post("/api/grid", json={"text": "QQ+, ZZ"})
    mistake = response.json()
    assert response.is_client_error and "ZZ is not a hand" in mistake["message"]
    assert (mistake["start"], mistake["end"]) == (5, 7)
