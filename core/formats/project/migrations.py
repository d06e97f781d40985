"""Bringing an older project up to today's version, one version at a time."""

from collections.abc import Callable
from typing import Any

from core.document.document import new_table_id
from core.formats.project import VERSION

Fields = dict[str, Any]


def migrated(project: Fields) -> Fields:
    """Raises LookupError, TypeError or AttributeError if it lacks its own version's fields."""
    while project["version"] != VERSION:
        _FROM_VERSION[project["version"]](project)
        project["version"] += 1
    return project


def _from_version_1(project: Fields) -> None:
    """Tables were told apart by title, and a question's form by the fields that it had."""
    for column in project["columns"]:
        column["extras"] = {"newcomers": column["newcomers"]} if "newcomers" in column else {}
    for answer in project["answers"]:  # only the last attempt was marked
        answer["is_first_right"] = answer["is_right"] if len(answer["attempts"]) == 1 else None
    ids: dict[str, str] = {}
    for document in (project["document"], *(entry["snapshot"] for entry in project["journal"])):
        document["table_id"] = ids.setdefault(document["title"], new_table_id())
        for asked in filter(None, (pin["question"] for pin in document["pins"])):
            asked["name"], asked["column"] = asked["column"], asked["column_id"]
            asked["form"] = (
                "groups" if "groups" in asked else "blank" if asked.get("is_blank") else "threshold"
            )


_FROM_VERSION: dict[int, Callable[[Fields], None]] = {1: _from_version_1}
