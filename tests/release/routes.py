"""The web routes, and the built-in games, words and charts that they list."""

import json

from release.observing import FLOP, HAND, STORED, json_keys, serving


def web():
    with serving() as client:
        listed = client.get("/api/games").json()
        charts = client.get("/api/charts").json()["rows"]
        return {
            "requests": _requests(client.get("/openapi.json").json()),
            "replies": {
                name: {"status": reply.status_code, "keys": _keys(reply.json())}
                for name, reply in _replies(client).items()
            },
            "forms": _forms(client),
            "games with examples": set(listed["examples"]),
            "games": {game["name"]: _game(game) for game in listed["games"]},
            "charts": {chart["name"] for chart in charts},
            # Saved progress is found by these, so another wording would count it all afresh.
            "slow charts": {
                chart["name"]: chart["questions"][0] for chart in charts if chart["slow"]
            },
        }


def _keys(reply):
    """The builder's phrases and the examples are the page's wording, which may change."""
    wording = (".phrases.what[].phrases.", ".examples.")
    return {key for key in json_keys(reply) if not key.startswith(wording)}


def _requests(openapi):
    return {
        f"{method.upper()} {path}": _fields(operation, openapi["components"]["schemas"])
        for path, methods in openapi["paths"].items()
        for method, operation in methods.items()
    }


def _fields(operation, schemas):
    fields = {f"?{parameter['name']}" for parameter in operation.get("parameters", [])}
    required = []
    for content in operation.get("requestBody", {}).get("content", {}).values():
        schema = content["schema"]
        if "$ref" in schema:
            schema = schemas[schema["$ref"].rpartition("/")[2]]
        required += schema.get("required", [])
        for name, field in schema["properties"].items():
            default = json.dumps(field.get("default"))
            types = " ".join(each.get("type", "") for each in field.get("anyOf", [field]))
            fields |= {f"{name}: {kind} = {default}" for kind in types.split()}
    return {"fields": fields, "required": sorted(required)}


def _replies(client):
    bodies = {
        "ask": {"question": "paired(hero)", "claim": "1 in 16", "deals": 3, "explain": True},
        "check": {"question": "paired(hero)"},
        "equity": {"hands": ["AhAs", "KdKc"], "board": FLOP},
        "outs": {"hand": "AhKh", "board": FLOP},
        "draw": {"hand": HAND},
        "chart": {"name": "bridge-points"},
        "game": {"game": "skat"},
    }
    replies = {name: client.post(f"/api/{name}", json=body) for name, body in bodies.items()}
    return replies | {
        "audit": client.post("/api/audit", files={"counts": (STORED / "counts.csv").read_bytes()}),
        "charts": client.get("/api/charts"),
        "games": client.get("/api/games"),
        "status": client.get("/api/status"),
        "mistake": client.post("/api/ask", json={"question": "top_piar(hero, flop)"}),
        "missing field": client.post("/api/ask", json={}),
    }


def _forms(client):
    body = {"question": "paired(hero)"}
    forms = ("json", "csv", "text", "markdown", "html", "stream")
    replies = {form: client.post("/api/ask", params={"format": form}, json=body) for form in forms}
    last_event = json.loads(replies["stream"].text.splitlines()[-1])
    replies["page"] = client.get("/")
    types = {form: reply.headers["content-type"] for form, reply in replies.items()}
    return types | {"last event": last_event}


def _game(game):
    """Its deck and deal, and the name of each seat, zone, set and word."""
    words = {word["usage"].partition("(")[0] for word in game["words"]}
    deal = {key: game[key] for key in ("ranks", "suits", "copies", "seats", "zones")}
    return deal | {"words": words}
