"""The API as a program uses it."""

from fastapi.testclient import TestClient

from tests.support.script import faces


class Api:
    """Wraps an httpx2 client. Each call checks the status and returns the document."""

    def __init__(self, http):
        self.http = http

    def get(self, route, status=200, **more):
        return self._checked(self.http.get(f"/api/v1{route}", **more), status)

    def post(self, route, body=None, status=200, **more):
        return self._checked(self.http.post(f"/api/v1{route}", json=body, **more), status)

    @staticmethod
    def _checked(response, status):
        assert response.status_code == status, response.text
        if status >= 400:
            assert response.headers["content-type"] == "application/problem+json"
            assert response.json()["status"] == status
        return response.json()

    def start(self, game, players="AB", dice="tower", keeping="sealed", **options):
        options = {"first_player": players[0]} | options
        new = {"game": game, "players": list(players), "options": options}
        return Played(self, self.post("/matches", new | {"dice": dice, "keeping": keeping}, 201))


class Played:
    def __init__(self, api, document):
        self.api, self.id, self.route = api, document["id"], f"/matches/{document['id']}"

    def get(self):
        return self.api.get(self.route)

    def log(self, field="type"):
        return [step[field] for step in self.api.get(f"{self.route}/log")]

    def do(self, command, body=None, status=200, **more):
        return self.api.post(f"{self.route}/{command}", body or {}, status, **more)

    def shake(self, status=200, **more):
        return self.do("throws", {}, status, **more)

    def type(self, throw, status=200):
        return self.do("throws", {"values": faces(throw)}, status)

    def choose(self, choice, status=200, **fields):
        return self.do("choices", {"choice": choice, **fields}, status)


def scores(match):
    return [player["score"] for player in match["players"]]


def visitor(app, address="192.0.2.7", token=None):
    """A client in this process, to which the app gives the address of another machine."""
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return Api(TestClient(app, "http://192.0.2.1:8421", headers=headers, client=(address, 50000)))
