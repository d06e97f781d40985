"""The tables that come with Leafwise."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from core.document.counts import Counts
from core.document.document import Document
from core.document.records import Population, Sampling
from core.errors import InputError
from core.evaluate import population
from core.formats.tables.options import ImportOptions
from core.formats.tables.reading import Source, read_table
from core.places import RESOURCES
from core.words import listed, quoted

PREFIX = "sample:"
_FOLDER = RESOURCES / "samples"


@dataclass(frozen=True)
class Sample:
    name: str
    title: str
    credit: str
    recipe: dict[str, Any]

    @property
    def kind(self) -> str:
        return (
            "counts"
            if "leaves" in self.recipe
            else "simulated"
            if "test_share" in self.recipe
            else "file"
        )

    def document(self) -> Document:
        if self.kind == "counts":
            leaves = self.recipe["leaves"]
            counts = tuple(map(tuple, leaves.values()))
            made = Counts(tuple(self.recipe["classes"]), tuple(leaves), counts).document()
        elif self.kind == "simulated":
            unfilled = Document(
                "", population.draw(Population()), sampling=Sampling(self.recipe["test_share"])
            )
            made = population.redraw(unfilled, Population()).document
        else:
            made = read_table(
                Source.from_path(_FOLDER / f"{self.name}.csv"), ImportOptions(encoding="utf-8")
            ).document
        settings = made.settings.updated(self.recipe.get("settings", {}))
        return replace(made, title=self.title, credit=self.credit, settings=settings)


@cache
def samples() -> dict[str, Sample]:
    recipes = tomllib.loads((_FOLDER / "samples.toml").read_text("utf-8"))
    return {name: Sample(name, own["title"], own["credit"], own) for name, own in recipes.items()}


def open_sample(name: str) -> Document:
    if name not in samples():
        raise InputError(f"There is no sample {quoted(name)}. There are {listed([*samples()])}.")
    return samples()[name].document()
