from benchmarks import kills


def test_no_kill_loses_an_acknowledged_step_or_scores_a_throw_twice(tmp_path):
    found = kills.run(tmp_path, kills=5, seed=1)
    assert found["steps acknowledged"] > found["throws of the twin"] > 0
    assert {fault: found[fault] for fault in kills.FAULTS} == dict.fromkeys(kills.FAULTS, 0)
