import json

import pytest

import main


class Leafwise:
    def __init__(self, capsys):
        self._capsys = capsys

    def run(self, *arguments):
        status = main.main([*map(str, arguments)])
        return status, *self._capsys.readouterr()

    def text(self, *arguments):
        status, out, err = self.run(*arguments)
        assert status == 0, err
        return out

    def json(self, *arguments):
        return json.loads(self.text(*arguments, "--json"), parse_constant=pytest.fail)

    def refusal(self, *arguments):
        status, out, err = self.run(*arguments)
        assert (status, out, len(err.splitlines())) == (2, "", 1), err
        return err


@pytest.fixture
def leafwise(capsys):
    return Leafwise(capsys)


@pytest.fixture
def write(tmp_path):
    def written(text, name="table.csv"):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return written
