"""Settings as plain values, for project files, lessons, samples and the command line."""

import sys
from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

from core.errors import InputError
from core.tree.settings import Criterion, Settings, TieRule
from core.words import listed, quoted

_TYPES: dict[str, tuple[type, ...]] = {
    "criterion": (str,),
    "max_depth": (int, type(None)),
    "min_samples_split": (int,),
    "min_samples_leaf": (int,),
    "min_gain": (int, float),
    "ccp_alpha": (int, float, type(None)),
    "multiway": (bool,),
    "by_hand": (bool,),
    "tie_rule": (str,),
}


def settings_from(plain: Mapping[str, Any], base: Settings) -> Settings:
    return replace(base, **{name: setting_from(name, value) for name, value in plain.items()})


def setting_from(name: str, value: Any) -> Any:
    """TOML and the command line have no null, so "none" stands for it."""
    if name not in _TYPES:
        raise InputError(f"There is no setting {quoted(name)}. There are {listed([*_TYPES])}.")
    value = None if value == "none" else value
    if type(value) not in _TYPES[name]:
        raise InputError(f"The setting {name} cannot be {quoted(str(value))}.")
    if type(value) is int and value > sys.float_info.max:
        raise InputError(f"The setting {name} is too large.")
    if name == "tie_rule":
        return TieRule.parse(value)
    if name != "criterion":
        return value
    if value not in (*Criterion, "log_loss"):
        raise InputError(f"The criterion is {listed([*Criterion], 'or')}, not {quoted(value)}.")
    return Criterion.ENTROPY if value == "log_loss" else Criterion(value)


def plain_settings(settings: Settings) -> dict[str, Any]:
    plain = {field.name: getattr(settings, field.name) for field in fields(settings)}
    return plain | {"criterion": str(settings.criterion), "tie_rule": str(settings.tie_rule)}
