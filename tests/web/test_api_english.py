"""English through the JSON API."""

import pytest

KINGS = "I have kings, 9 players. How often does someone else have aces?"


def test_a_check_gives_the_translation_and_counts_nothing(client):
    english = client.post("/api/check", json={"question": KINGS}).json()["english"]
    assert english["question"] == "any(p is AA for p in opponents) given hero is KK"
    assert english["options"] == {"players": 9}


def test_only_english_is_completed_and_with_the_decks_own_cards(client):
    def completions(text):
        body = {"question": text, "deck": "4 Lightning Bolt\n56 Mountain"}
        return client.post("/api/complete", json=body).json()["completions"]

    assert "chance of a lightning bolt" in completions("chance of a light")
    assert completions("hand has light") is None


@pytest.mark.parametrize("route", ["ask", "check"])
@pytest.mark.parametrize(
    ("body", "instead"),
    [
        ({"question": KINGS, "players": "6"}, {"players": None}),
        ({"question": "odds of aces twice in a row", "streak": 3}, {"streak": None}),
        ({"question": "odds of a void in bridge", "game": "omaha"}, {"game": "bridge"}),
        ({"question": "odds of a void in bridge", "deck": "a=4, b=56"}, {"game": "bridge"}),
        ({"question": "odds of a wibble", "game": "omaha", "players": 6}, None),
    ],
)
def test_a_contradiction_names_the_fields_to_change(client, route, body, instead):
    reply = client.post(f"/api/{route}", json=body)
    assert (reply.status_code, reply.json().get("instead")) == (400, instead)
    assert ("nearest" in reply.json()) == (instead is None)


def test_english_about_a_play_is_told_to_be_a_formula(client):
    body = {"question": "what is the house edge", "game": "blackjack", "play": "round"}
    assert "cannot be in English" in client.post("/api/check", json=body).json()["hint"]
