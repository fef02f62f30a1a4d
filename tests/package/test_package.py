"""The installed package, as a stranger uses it outside the checkout."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("CABS_BUILD", ROOT / "build"))
TUTORIAL = ROOT / "examples" / "knapsack"
NO_CLP = "-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON"


def run(*words):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def configure(source, *options):
    run("cmake", "-S", source, "-B", source / "build", "-G", "Ninja", *options)
    return source / "build"


def project(folder, lines):
    folder.mkdir(exist_ok=True)
    head = ["cmake_minimum_required(VERSION 3.25)", "project(user CXX)"]
    (folder / "CMakeLists.txt").write_text("\n".join(head + lines) + "\n")
    return folder


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """Installed in one place and then moved, so that nothing can rest on a path."""
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


def test_the_package_names_no_path_of_the_checkout(prefix):
    files = list(prefix.rglob("*.cmake"))
    assert files
    assert [file for file in files if str(ROOT) in file.read_text()] == []


def test_the_tutorial_builds_without_the_modules_libraries_and_proves(prefix, tmp_path):
    source = shutil.copytree(TUTORIAL, tmp_path / "knapsack")
    build = configure(source, f"-DCMAKE_PREFIX_PATH={prefix}", NO_CLP)
    run("cmake", "--build", build)
    run(build / "knapsack_test")
    out = run(build / "knapsack", source / "items.txt", "--threads", 2, "--output", tmp_path / "best")
    assert out.endswith("s OPTIMUM FOUND\nv 01110\n")
    assert "o 40" in run(build / "knapsack", "check", source / "items.txt", tmp_path / "best")


def test_the_tutorial_is_short_and_its_page_quotes_it():
    module = [(TUTORIAL / name).read_text() for name in ("knapsack.hpp", "main.cpp")]
    assert sum(text.count("\n") for text in module) < 100
    code = " ".join(" ".join(file.read_text() for file in TUTORIAL.iterdir()).split())
    quotes = re.findall(r"```cpp\n(.*?)```", (ROOT / "docs" / "modules.md").read_text(), re.DOTALL)
    assert quotes
    assert [quote for quote in quotes if " ".join(quote.split()) not in code] == []


def test_a_program_links_all_the_problems(prefix, tmp_path):
    (tmp_path / "main.cpp").write_text(
        "#include <cabs/problems/api.hpp>\n#include <iostream>\n"
        "int main(int, char** argv) { std::cout << cabs::api::solve_file(argv[1]).cost->as<int>(); }\n")
    lines = ["find_package(cabs 0.1 REQUIRED)", "add_executable(user main.cpp)",
             "target_link_libraries(user cabs::problems)"]
    build = configure(project(tmp_path, lines), f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", build)
    assert run(build / "user", ROOT / "instances" / "symmetric-60.tsp") == "2089"


def test_a_mistake_in_a_module_is_named(prefix):
    source = Path(__file__).with_name("mistakes.cpp.in")
    done = subprocess.run(["c++", "-std=c++20", "-fsyntax-only", f"-I{prefix}/include", "-x", "c++", source],
                          capture_output=True, text=True, check=False)
    errors = [line.split("error: ")[1] for line in done.stderr.splitlines() if "error: " in line]
    wanted = ["expander()", "root()", "evaluate(", "an integer", "paid("]
    assert len(errors) == len(wanted), errors
    for words in wanted:
        assert any("cabs: " in error and words in error for error in errors), errors


def test_a_parent_project_gets_the_engine_alone_and_no_tests(tmp_path):
    lines = ["enable_testing()", "include(FetchContent)", "set(CABS_PROBLEMS OFF)",
             f'FetchContent_Declare(cabs SOURCE_DIR "{ROOT}")', "FetchContent_MakeAvailable(cabs)",
             f'add_executable(user "{TUTORIAL}/main.cpp")', "target_link_libraries(user cabs::cli)"]
    build = configure(project(tmp_path, lines), NO_CLP, "-DCMAKE_DISABLE_FIND_PACKAGE_GTest=ON")
    assert "Total Tests: 0" in run("ctest", "--test-dir", build, "-N")
    assert "cadical" not in (build / "CMakeCache.txt").read_text().lower()


@pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="needs Debian's packaging tools")
def test_the_deb_names_its_dependencies_has_the_notices_and_solves_each_kind(tmp_path):
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path)
    (program,), (library,) = tmp_path.glob("cabs_*.deb"), tmp_path.glob("libcabs-dev_*.deb")
    assert "coinor-libclp" in run("dpkg-deb", "--field", program, "Depends")
    assert "libfmt-dev" in run("dpkg-deb", "--field", library, "Depends")
    for package, name in ((program, "cabs"), (library, "libcabs-dev")):
        run("dpkg-deb", "--extract", package, tmp_path / "root")
        notices = (tmp_path / "root/usr/share/doc" / name / "copyright").read_text()
        assert notices.startswith((ROOT / "LICENSE").read_text())
        for embedded in ("libcadical-dev", "libfmt-dev", "libnanoflann-dev", "libspdlog-dev",
                         "nlohmann-json3-dev"):
            assert notices.count(Path("/usr/share/doc", embedded, "copyright").read_text()) == 1
    for name in ("uniform-100.tsp", "asymmetric-100.atsp", "max3sat-60.cnf", "ordering-30.sop"):
        assert "s OPTIMUM FOUND" in run(tmp_path / "root/usr/bin/cabs", ROOT / "instances" / name)
