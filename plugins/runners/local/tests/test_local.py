from concurrent.futures import ThreadPoolExecutor

from mazecore.experiments import bench
from unruly import field_list, is_running, named, stored, wait_for


def test_the_rows_do_not_depend_on_the_number_of_jobs(tmp_path):
    solvers = ["astar", "random-walk", named("toss")]
    for jobs in (1, 3):
        bench(field_list(tmp_path), solvers, jobs=jobs, output=tmp_path / f"{jobs}.csv")
    assert len(stored(tmp_path / "1.csv")) == 36
    assert stored(tmp_path / "3.csv") == stored(tmp_path / "1.csv")


def test_two_jobs_search_at_once_and_leave_no_process_behind(tmp_path, monkeypatch):
    monkeypatch.setenv("GATE", str(tmp_path))
    with ThreadPoolExecutor() as thread:
        run = thread.submit(bench, field_list(tmp_path), named("Gated"), jobs=2)
        try:
            wait_for(lambda: run.done() or len(list(tmp_path.glob("at-*"))) == 2)
        finally:
            (tmp_path / "open").touch()
    assert run.result().failed == 0
    pids = [int(path.name.split("-")[1]) for path in tmp_path.glob("at-*")]
    assert [is_running(pid) for pid in pids] == [False, False]
