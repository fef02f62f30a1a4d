"""Reading instances and solutions, and what happens where that fails."""

import bz2
import gzip
import lzma
import os

import pytest
from program import assert_refused, cabs, result, start

PACKERS = {".gz": gzip.compress, ".xz": lzma.compress, ".bz2": bz2.compress}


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


@pytest.mark.parametrize("ending", PACKERS)
def test_an_archive_may_have_several_parts(easy, ending, tmp_path):
    """As pigz, pbzip2 and cat make them."""
    text, path = easy.read_bytes(), tmp_path / f"instance{ending}"
    path.write_bytes(PACKERS[ending](text[:100]) + PACKERS[ending](text[100:]))
    assert result(path)["cost"] == result(easy)["cost"]


def test_a_named_pipe_is_read_once_its_writer_comes(easy, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with start(pipe) as process:
        pipe.write_text(easy.read_text())
        assert "s OPTIMUM FOUND" in process.stdout.read()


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
    for words in ("asymmetric --cities 900", "uniform --cities 1000"):
        assert_refused(cabs(generated(words), "--memory-limit", 1), "memory limit leaves", "0.25 MiB")


@pytest.mark.parametrize("command", [["check", "{instance}", "-"], ["{instance}", "--initial", "-"]])
def test_an_infeasible_solution_is_refused(command, tmp_path, generated):
    formula = tmp_path / "formula.wcnf"
    formula.write_text("h 1 0\n3 -2 0\n")
    for instance, solution in ((formula, "v 01\n"), (generated("uniform --cities 4"), "v 1 2 2 4\n")):
        assert_refused(cabs(*(word.format(instance=instance) for word in command), stdin=solution))
