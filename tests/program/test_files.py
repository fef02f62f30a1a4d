"""Instances in, solutions out, and what happens where either fails."""

import bz2
import fcntl
import gzip
import lzma
import os
import time

import pytest
from program import PATIENCE, cabs, checked_cost, result, start

PACKERS = {".gz": gzip.compress, ".xz": lzma.compress, ".bz2": bz2.compress}


def assert_refused(run, *mentions):
    assert (run.status, run.out) == (1, "")
    assert len(run.err.splitlines()) == 1
    assert all(str(mention) in run.err for mention in mentions), run.err


@pytest.mark.parametrize("ending", PACKERS)
def test_archives_are_read_whole_or_refused(easy, ending, tmp_path):
    packed = PACKERS[ending](easy.read_bytes())
    path = tmp_path / f"instance{ending}"
    path.write_bytes(packed)
    assert result(path)["cost"] == result(easy)["cost"]
    middle = len(packed) // 2
    for broken in (packed[:middle], packed[:-3], packed[:middle] + b"????" + packed[middle + 4:], b""):
        path.write_bytes(broken)
        assert_refused(cabs(path), path)


def test_standard_input(easy):
    assert cabs("-", stdin=easy.read_text()).costs[-1] == result(easy)["cost"]


def test_bad_input_names_file_line_and_cause(tmp_path):
    path = tmp_path / "{typo}.cnf"
    assert_refused(cabs(path), path, "No such file")
    assert_refused(cabs(tmp_path), tmp_path, "directory")
    path.write_text("p cnf 2 2\n1 2 0\n1 x 0\n")
    assert_refused(cabs(path), f"{path}:3:", "'x'")
    path.write_text("p cnf 1 1\n1 0\n", encoding="utf-16")
    assert_refused(cabs(path), path, "UTF-8")
    assert_refused(cabs("-", stdin="Dear all\n"), "standard input:1:", "TSPLIB or DIMACS")
    assert_refused(cabs("-", stdin=""), "standard input", "empty")


def test_an_instance_larger_than_the_memory_limit_is_refused(generated):
    assert_refused(cabs(generated("asymmetric --cities 900"), "--memory-limit", 1), "memory limit")


def test_output_resumes_as_initial(hard, tmp_path):
    path = tmp_path / "best"
    cost = result(hard, "--work-limit", 10**8, "--output", path)["cost"]
    assert cabs("check", hard, path).costs == [cost]
    resumed = cabs(hard, "--initial", path, "--output", path, "--work-limit", 0)
    assert (resumed.costs, resumed.verdict) == ([cost], "SATISFIABLE")
    assert [file.name for file in tmp_path.iterdir()] == ["best"]


def test_output_is_whole_after_a_kill(hard, tmp_path):
    path = tmp_path / "best"
    with start(hard, "--output", path) as process:
        while not path.exists() and process.poll() is None:
            time.sleep(0.01)
        process.kill()
    assert checked_cost(hard, path.read_text()) > 0


def test_output_through_a_link_replaces_its_target(easy, tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.write_text("old")
    link.symlink_to(target)
    cost = result(easy, "--output", link)["cost"]
    assert link.is_symlink() and checked_cost(easy, target.read_text()) == cost


def test_output_that_cannot_be_written_fails_before_the_search(hard, tmp_path):
    assert_refused(cabs(hard, "--output", tmp_path / "missing" / "best"), "missing/best")
    assert_refused(cabs(hard, "--output", tmp_path), "directory")


def test_output_never_replaces_the_instance(easy):
    before = easy.read_text()
    assert cabs(easy, "--output", easy).status == 2
    assert easy.read_text() == before


def test_a_full_output_file_still_prints_the_solution(easy):
    run = cabs(easy, "--output", "/dev/full")
    assert run.status == 1 and "No space left" in run.err
    assert checked_cost(easy, run.out) == run.costs[-1]


def test_a_closed_pipe_still_saves_the_solution(hard, tmp_path):
    initial, path = tmp_path / "initial", tmp_path / "best"
    cost = result(hard, "--gap", 1, "--output", initial)["cost"]
    with start(hard, "--initial", initial, "--output", path) as process:
        process.stdout.close()
        assert process.wait(PATIENCE) == 1
        assert "cannot write standard output" in process.stderr.read()
    assert checked_cost(hard, path.read_text()) <= cost


def test_a_stalled_reader_does_not_hold_up_the_run(hard, tmp_path):
    path = tmp_path / "best"
    reader, writer = os.pipe()
    os.write(writer, b"\n" * fcntl.fcntl(writer, fcntl.F_GETPIPE_SZ))
    with start(hard, "--gap", 1, "--output", path, stdout=writer) as process, open(reader) as out:
        os.close(writer)
        while "feasible after" not in process.stderr.readline():
            assert process.poll() is None
        assert checked_cost(hard, path.read_text()) == checked_cost(hard, out.read())
        assert process.wait(PATIENCE) == 0


def test_output_to_the_file_behind_standard_output_keeps_the_log(easy, tmp_path):
    log = tmp_path / "log"
    with log.open("w") as out, start(easy, "--output", "/dev/stdout", stdout=out) as process:
        assert process.wait(PATIENCE) == 0
    assert "s OPTIMUM FOUND\n" in log.read_text()


@pytest.mark.parametrize("command", [["check", "{instance}", "-"], ["{instance}", "--initial", "-"]])
def test_an_infeasible_solution_is_refused(command, tmp_path, generated):
    formula = tmp_path / "formula.wcnf"
    formula.write_text("h 1 0\n3 -2 0\n")
    for instance, solution in ((formula, "v 01\n"), (generated("uniform --cities 4"), "v 1 2 2 4\n")):
        assert_refused(cabs(*(word.format(instance=instance) for word in command), stdin=solution))
