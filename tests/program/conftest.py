import pytest
from program import cabs


@pytest.fixture(scope="session")
def generated(tmp_path_factory):
    """Writes the instance for some `cabs generate` words, and gives its path."""
    folder = tmp_path_factory.mktemp("generated")

    def write(words):
        path = folder / words.replace(" ", "")
        if not path.exists():
            assert cabs("generate", *words.split(), "--output", path).status == 0
        return path

    return write


@pytest.fixture(params=["uniform --cities 30", "asymmetric --cities 30",
                        "maxsat --variables 20 --clauses 150 --max-weight 9 --hard 20"])
def easy(request, generated):
    """An instance of each problem that is proved at once."""
    return generated(request.param)


@pytest.fixture(params=["uniform --cities 3000", "maxsat --variables 400 --clauses 4000"])
def hard(request, generated):
    """An instance that no test waits long enough to prove."""
    return generated(request.param)
