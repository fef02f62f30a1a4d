"""The memory limit as peak resident size, and files that are too large for it."""

import gzip
import resource
import subprocess
import time
from pathlib import Path

import pytest
from program import CABS, PATIENCE, Run, cabs, start

MIB = 1 << 20
pytestmark = pytest.mark.skipif(b"san_init" in Path(CABS).read_bytes(), reason="a sanitizer takes far more")


def measured(*words):
    """A run, and its peak in MiB. The peak that `wait4` gives would include the test's own process."""
    peak = 0
    with start(*words, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            for line in Path(f"/proc/{process.pid}/status").read_text().splitlines():
                if line.startswith("VmHWM:"):
                    peak = int(line.split()[1]) / 1024
            time.sleep(0.005)
        return Run(process.returncode, "", process.stderr.read()), peak


def confined(mebibytes, *words):
    """A run as under `ulimit -v`."""
    def confine():
        resource.setrlimit(resource.RLIMIT_AS, (mebibytes * MIB, mebibytes * MIB))

    done = subprocess.run([CABS, *map(str, words)], preexec_fn=confine, capture_output=True, text=True,
                          timeout=PATIENCE, check=False)
    return Run(done.returncode, done.stdout, done.stderr)


@pytest.mark.parametrize("words, limit", [
    ("maxsat --variables 60000 --clauses 100000 --hard 180000 --max-weight 9", 40),
    ("maxsat --variables 3000 --clauses 20000 --hard 12000 --length 3", 24),
    ("uniform --cities 20000", 32),
    ("asymmetric --cities 1200", 28),
    ("sop --nodes 120", 20),
])
def test_the_search_goes_on_within_the_limit(generated, words, limit):
    run, peak = measured(generated(words), "--memory-limit", limit, "--threads", 4, "--work-limit", 7 * 10**8)
    assert run.status == 0, run.err
    assert "memory" not in run.err
    assert 0 < peak <= 1.1 * limit


def test_cities_that_share_points_count_their_longer_lists(generated):
    path = generated("clustered --cities 60000 --side 200")
    for limit, status in ((32, 1), (44, 0)):
        run, peak = measured(path, "--memory-limit", limit, "--threads", 1, "--work-limit", 2 * 10**8)
        assert run.status == status, run.err
        assert peak <= 1.1 * limit


@pytest.mark.parametrize("head, piece", [
    (b"h 1 0\n", b"h 1 2 3 0\n"),
    (b"h 1 0\n", b"0 1 0\n"),
    (b"h 1 0\nh", b" 1\n"),
    (b"h 1 0\n", b"c"),
    (b"TYPE: ATSP\nEDGE_WEIGHT_SECTION\n", b"1 2 3 4\n"),
    (b"TYPE: TSP\nNODE_COORD_SECTION\n", b"1 2 3\n"),
    (b"TYPE: TSP\nDISPLAY_DATA_SECTION\n", b"1 2 3\n"),
    (b"TYPE: TSP\nFIXED_EDGES_SECTION\n", b"1 2\n"),
])
def test_an_endless_archive_is_refused_within_the_limit(head, piece, tmp_path):
    path = tmp_path / "endless.gz"
    path.write_bytes(gzip.compress(head) + gzip.compress(piece * MIB, 1) * 200)
    run, peak = measured(path, "--memory-limit", 32)
    assert (run.status, "memory limit" in run.err) == (1, True), run.err
    assert peak <= 1.1 * 32


@pytest.mark.parametrize("text, cause", [
    ("TYPE: TSP\nDIMENSION: 400000000\nNODE_COORD_SECTION\n1 0 0\n", "DIMENSION 400000000"),
    ("TYPE: ATSP\nDIMENSION: 100000\nEDGE_WEIGHT_SECTION\n1 2\n", "DIMENSION 100000"),
    ("TYPE: SOP\nDIMENSION: 3000\nEDGE_WEIGHT_SECTION\n1 2\n", "at most 2048"),
    ("p cnf 200000000 1\n1 0\n", "memory limit"),
    ("p cnf 1 4000000000\n1 0\n", "cut off"),
])
def test_a_header_sizes_no_allocation(text, cause, tmp_path):
    (tmp_path / "instance").write_text(text)
    run = confined(200, tmp_path / "instance")
    assert (run.status, run.out, cause in run.err) == (1, "", True), run.err


def test_a_small_address_space_gives_the_default_limit(hard):
    run = confined(150, hard, "--threads", 64, "--work-limit", 2 * 10**8)
    assert (run.status, run.verdict) == (0, "SATISFIABLE"), run.err


def test_an_endless_solution_is_refused(easy):
    run = cabs("check", easy, "-", stdin="v 1\n" * 10**5)
    assert (run.status, "far more" in run.err) == (1, True), run.err
