import pytest

from jazh.progress import Progress


def test_the_time_left_follows_the_finished_jobs():
    now = [0.0]
    progress = Progress({"mert": 10, "report": 1, "all": 1}, lambda: now[0])
    assert progress.opening().startswith("11 jobs") and progress.seconds_left() is None
    lines = []
    for job in range(10):
        progress.start(job, "mert")
        if job == 5:
            assert progress.seconds_left() == pytest.approx(310)
            assert progress.status() == "[5:00] Tuning 5/10. Time left: about 5 min."
        now[0] += 60
        lines.append(progress.finish(job))
    assert lines == [None] * 9 + ["[10:00] Tuning: done. Time left: under a minute."]
