"""Requests made up from the API's own description. ZANZI_EXAMPLES=300 searches for longer."""

import os

import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error

from tests.support import scenes
from zanzi.sim import chamber
from zanzi.vision.files import as_jpeg

EXAMPLES = int(os.environ.get("ZANZI_EXAMPLES", 8))
ENDLESS = "/api/v1/events"


def real_ids(server, path):
    """So that requests get past "no such match"."""
    server.http.delete("/api/v1/fairness/run")
    if holder := server.get("/tower")["match"]:
        server.post(f"/matches/{holder}/abandon")
    if "/matches/" in path:
        scoring, shaking = server.start("yam", dice="typed"), server.start("421")
        scoring.type("2-2-2-3-5")
        return [scoring.id, server.start("yamask", dice="typed").id, shaking.id]
    if "/throws/" in path or "/rolls/" in path:
        return [server.post("/rolls")["id"]]
    return ["yam"]


def search(server, session, operation):
    cases = st.one_of([operation.as_strategy(generation_mode=mode) for mode in GenerationMode])
    statuses = set()

    @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=HealthCheck)
    @given(cases, st.sampled_from([*real_ids(server, operation.path), None]))
    def answer(case, real_id):
        if real_id and "{id}" in operation.path:
            case.path_parameters["id"] = real_id
        response = case.call(base_url=server.address, session=session, timeout=60)
        case.validate_response(response, checks=[not_a_server_error])
        statuses.add(response.status_code)

    answer()
    return statuses


def test_no_request_gets_a_server_error(serve, tmp_path):
    (photos := tmp_path / "photos").mkdir()
    (photos / "throw.jpg").write_bytes(as_jpeg(chamber.photograph(scenes.row([4, 2, 1]))))
    server = serve("--photos", photos)
    schema = schemathesis.openapi.from_dict(server.http.get("/openapi.json").json())
    operations = [found.ok() for found in schema.exclude(path=ENDLESS).get_all_operations()]
    with requests.Session() as session:
        session.trust_env = False
        statuses = [search(server, session, operation) for operation in operations]
    assert sum(min(each) < 300 for each in statuses) > len(operations) / 2
