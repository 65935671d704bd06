import json
from itertools import islice


def events(response):
    event = {}
    for line in response.iter_lines():
        if line:
            name, _, value = line.partition(": ")
            event[name] = value
        elif "data" in event:
            yield int(event["id"]), event["event"], json.loads(event["data"])
            event = {}


def listen(server, after=None):
    headers = {} if after is None else {"Last-Event-ID": str(after)}
    return server.http.stream("GET", "/api/v1/events", headers=headers)


def test_a_listener_hears_each_step_and_catches_up_across_a_restart(serve):
    server = serve("--sim")
    with listen(server) as response:
        match = server.start("421", dice="typed")
        last, name, document = next(events(response))
    assert (name, document) == ("match", match.get())

    missed = [match.type("4-2-1"), match.type("2-2-1")]
    missed += [match.do(command) for command in ["pause", "resume"] * 30]  # more than one fetch
    server.kill()
    server.launch()
    with listen(server, last) as response:
        assert [document for _, _, document in islice(events(response), 62)] == missed
    with listen(server, last + 999) as response:
        assert next(events(response))[1] == "reset"
