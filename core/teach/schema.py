"""Reading a table of a lesson file into its Struct, with a message of our own for each mistake.

msgspec judges every value. Its own errors are in English and for programmers, so none is shown.
"""

from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import Struct

from core.errors import InputError
from core.language import Message, tr
from core.words import any_of, listed, quoted

S = TypeVar("S", bound=Struct)
TAG = "kind"  # the key that tells the Structs of a union apart

# A key of any other type brings its own message, as in `Annotated[int | str, Message(…)]`.
_MUST_BE = {
    str: Message("{key} must be text."),
    int: Message("{key} must be a whole number."),
    bool: Message("{key} must be true or false."),
    list: Message("{key} must be a list."),
    dict: Message("{key} must be a table."),
}


def read(plain: object, shape: type[S]) -> S:
    """Raises InputError for a key that is unknown or missing, or a value of the wrong type."""
    plain, fields = _with_known_keys(plain, shape), _fields(shape)
    values = {}
    for key, field in fields.items():
        if key in plain:
            values[field.name] = _value(key, plain[key], field.type)
        elif field.required:
            raise InputError(tr("It has no {key}.", key=key))
    return shape(**values)


def checked(plain: object, shape: type[Struct]) -> dict[str, object]:
    """The table as it is, if its keys are known and their types right. It may be unfinished."""
    plain = _with_known_keys(plain, shape)
    for key, field in _fields(shape).items():
        value, shapes = plain.get(key), _shapes(field.type)
        if shapes and isinstance(value, dict):
            checked(value, _tagged(value, shapes))
        elif key in plain:
            _value(key, value, field.type)
    return plain


def _fields(shape: type[Struct]) -> dict[str, msgspec.structs.FieldInfo]:
    return {field.encode_name: field for field in msgspec.structs.fields(shape)}


def _with_known_keys(plain: object, shape: type[Struct]) -> dict[str, object]:
    if not isinstance(plain, dict):
        raise InputError(tr("It must be a table of keys and values."))
    keys = [TAG, *_fields(shape)] if shape.__struct_config__.tag else [*_fields(shape)]
    for key in plain:
        if key not in keys:
            known = listed(keys)
            raise InputError(
                tr("{key} is not a key here. The keys are {known}.", key=quoted(key), known=known)
            )
    return plain


def _options(wanted: Any) -> tuple[Any, ...]:
    return get_args(wanted) if get_origin(wanted) in (Union, UnionType) else (wanted,)


def _shapes(wanted: Any) -> list[Any]:
    return [option for option in _options(wanted) if hasattr(option, "__struct_fields__")]


def written(struct: Struct) -> dict[str, object]:
    """The reverse of `read`: the keys that are not at their defaults."""
    tag = struct.__struct_config__.tag
    plain: dict[str, object] = {TAG: tag} if tag else {}
    for field in msgspec.structs.fields(struct):
        value, make = getattr(struct, field.name), field.default_factory
        default = field.default if make is msgspec.NODEFAULT else make()
        if value != default or type(value) is not type(default):
            plain[field.encode_name] = written(value) if isinstance(value, Struct) else value
    return plain


def _value(key: str, plain: object, wanted: Any) -> object:
    if shapes := _shapes(wanted):
        if not isinstance(plain, dict):
            raise InputError(_MUST_BE[dict](key=key))
        return read(plain, _tagged(plain, shapes))
    try:
        return msgspec.convert(plain, wanted)
    except msgspec.ValidationError:
        raise InputError(_must_be(_options(wanted)[0])(key=key)) from None


def _must_be(wanted: Any) -> Message:
    origin = get_origin(wanted) or wanted
    return get_args(wanted)[-1] if origin is Annotated else _MUST_BE[origin]


def _tagged(plain: dict[str, object], shapes: list[Any]) -> Any:
    """The Struct that the table's kind names. Without a kind, it is the first."""
    first, *others = shapes
    if not others or TAG not in plain:
        return first
    kind, by_kind = str(plain[TAG]), {shape.__struct_config__.tag: shape for shape in others}
    if kind not in by_kind:
        known = any_of([*by_kind])
        raise InputError(
            tr("Its kind must be {known}, not {kind}.", known=known, kind=quoted(kind))
        )
    return by_kind[kind]
