import contextlib
import json
from typing import Annotated

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import Field

from flyer_env.documents import MAX_BYTES, Dash, Document, Save, Text, Whole, keyword, parse, read_file
from flyer_env.errors import InputError


class Shield(Document):
    name: Text
    layers: Annotated[Whole, Field(ge=1, le=3)] = 1
    save: Annotated[Save | None, Dash] = None


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (" Twin-linked ", "twin_linked"),
        ("Twin\u2011linked", "twin_linked"),
        ("Marksman’s Eye", "marksmans_eye"),
        ("Gets Hot!", "gets_hot"),
        ("E\u0301clair", "éclair"),
        ("की", "की"),
    ],
)
def test_keywords(typed, expected):
    assert keyword(typed) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a: no\nb: 010\nc: 1:30\nd: 2016-05-07", {"a": "no", "b": "010", "c": "1:30", "d": "2016-05-07"}),
        ("a:\nb: null\nc: 'null'", {"a": None, "b": None, "c": "null"}),
        ("a: -\nb : - # none\nc: {d: -, e: -}", {"a": "-", "b": "-", "c": {"d": "-", "e": "-"}}),
        ("a: 'AP: -, they say'\nb: \"S: -}\"", {"a": "AP: -, they say", "b": "S: -}"}),
        ("a:\n\xa0\xa0b: 1", {"a": {"b": "1"}}),
        ("a: &x {b: 1, c: 2}\nd: {<<: *x, c: 3}", {"a": {"b": "1", "c": "2"}, "d": {"b": "1", "c": "3"}}),
        ("---\na: 1\n---\n", {"a": "1"}),
    ],
)
def test_yaml_keeps_what_was_typed(text, expected):
    assert parse(text.encode()) == expected


def laughs(levels):
    lines = [f"l{n}: &l{n} [{', '.join([f'*l{n - 1}'] * 9)}]" for n in range(1, levels)]
    return "\n".join(["l0: &l0 ha", *lines]).encode()


REFUSED = {
    "empty": ("yaml", b"# nothing\n", "is empty"),
    "repeated key": ("yaml", b"a: 1\na: 2", "'a' is given twice"),
    "repeated JSON key": ("json", b'{"a": 1, "a": 2}', "'a' is given twice"),
    "NaN": ("json", b'{"name": NaN}', "'name' is nan"),
    "overflow": ("json", b'{"name": 1e999}', "'name' is inf"),
    "two documents": ("yaml", b"a: 1\n---\na: 2", "several YAML documents"),
    "tab": ("yaml", b"a:\n\tb: 1", r"line 2, '\\tb: 1'.*indent with spaces"),
    "no space after a colon": ("yaml", b"a: 1\nb:2\nc: 3", "line 2, 'b:2'"),
    "open quote": ("yaml", b'a: "36\nb: 1\nc: 2', "line 1"),
    "tag": ("yaml", b"name: !Red Baron", "put quotes around text that starts with !"),
    "list as a key": ("yaml", b"[a]: 1", "must be text"),
    "alias of itself": ("yaml", b"a: &a [*a]", "unknown anchor"),
    "alias bomb": ("yaml", laughs(30), "counting what aliases repeat"),
    "long text repeated": ("yaml", b"a: &a " + b"x" * 500_000 + b"\nb: [" + b"*a," * 40_000 + b"]", "aliases repeat"),
    "deep": ("yaml", b"[" * 500_000, "nest"),
    "deep JSON": ("json", b"[" * 500_000, "nest"),
    "huge": ("yaml", b"#" * (MAX_BYTES + 1), "limit of 1 MB"),
    "long number": ("json", b"9" * 100_000, "digits"),
    "Windows code page": ("yaml", "name: Éclair".encode("cp1252"), "save it as UTF-8"),
    "control character": ("yaml", b"name: a\x07b", "control characters"),
    "cut off": ("json", b'{"name":\n"a', "line 2: not valid JSON"),
}


@pytest.mark.parametrize(("suffix", "content", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(tmp_path, suffix, content, cause):
    path = tmp_path / f"bad.{suffix}"
    path.write_bytes(content)
    with pytest.raises(InputError, match=cause) as refusal:
        read_file(path)
    assert str(refusal.value).startswith(f"{path}: ")


@pytest.mark.parametrize("name", ["", "missing.yaml", "two\nlines.yaml", "nul\0.yaml", "雷" * 300])
def test_a_path_that_is_no_file_is_refused_in_one_line(tmp_path, name):
    with pytest.raises(InputError) as refusal:
        read_file(tmp_path / name)
    assert str(refusal.value).startswith(str(tmp_path))
    assert str(refusal.value).isprintable()


def test_a_home_that_does_not_exist_is_refused():
    with pytest.raises(InputError, match="home"):
        read_file("~no such user/flyer.yaml")


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*"-:[]{},&*!#'\"|>?%\n\r\t ", "a", ": ", "<<", "---", "\0", "\ufeff"])), st.booleans())
def test_any_punctuation_is_read_or_refused(pieces, is_json):
    with contextlib.suppress(InputError):
        assert "\ufdd0" not in json.dumps(parse("".join(pieces).encode(), is_json=is_json), ensure_ascii=False)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "name: this field is required"),
        ({"name": "a", "layer": 1}, "unknown field 'layer'; the nearest known is 'layers'"),
        ({"name": "a", "NAME": "b"}, "the field 'name' is given twice"),
        ({"name": "a", "layers": True}, "layers: a number is needed, not True"),
        ({"name": "a", "layers": "1,5"}, "layers: should be a whole number, got '1,5'"),
        ({"name": "a", "save": "?"}, "save: should be a whole number, got '?'"),
        ({"name": "a\x1b[31m"}, "name: text must be one line, without control characters"),
    ],
)
def test_a_refusal_names_the_field(fields, message):
    with pytest.raises(InputError) as refusal:
        Shield.load(fields)
    assert str(refusal.value) == message


def test_the_schema_states_bounds_by_their_standard_names():
    layers = Shield.model_json_schema()["properties"]["layers"]
    assert layers == {"title": "Layers", "type": "integer", "default": 1, "minimum": 1, "maximum": 3}
