"""Damages small files in seeded ways: a few bytes, a number, a word, a line, or a value in JSON."""

import json
import re

SCRAPS = [b"", *b"\" ' [ ] { } < > , = - # \\ / . 0 \xff \0 \xef\xbb\xbf".split(b" "), b"\n", b"\r", b"\t"]
NUMBERS = [*b"0 -1 1 3 0.5 1e-320 1e9 -1e9 2e9 1e308 1e999 nan 2147483648 4294967295".split(), b"9" * 30, b"9" * 5000]
VALUES = [None, True, 0, -1, 2.5, 1e300, 10**30, "", "x", "\0", "\ud800", [], [[]], [0], ["x"], {}, {"x": {}}]


def mangled(data, random):
    for _ in range(random.choice([1, 1, 2, 3])):
        data = random.choice([_bytes, _number, _number, _word, _line, _value, _value])(data, random) or data
    return data


def _bytes(data, random):
    start = random.randrange(len(data))
    return data[:start] + random.choice(SCRAPS) + data[start + random.choice([0, 1, 1, 9, len(data)]) :]


def _replaced(pattern, data, random, choices=None):
    if not (found := list(re.finditer(pattern, data))):
        return None
    start, end = random.choice(found).span()
    return data[:start] + random.choice(choices or [b"", *(each[0] for each in found)]) + data[end:]


def _number(data, random):
    return _replaced(rb"-?[\d.]+", data, random, NUMBERS)


def _word(data, random):
    return _replaced(rb"[A-Za-z_]+", data, random)


def _line(data, random):
    return _replaced(rb".*\n", data, random)


def _value(data, random):
    """Any part of a line of JSON, or the right side of an equals sign."""
    lines = data.split(b"\n")
    number = random.randrange(len(lines))
    try:
        root = [json.loads(lines[number])]
    except ValueError:
        return _replaced(rb'(?<== ).*|(?<==)"[^"]*"', data, random, [json.dumps(value).encode() for value in VALUES])
    holder, key = random.choice(list(_slots(root)))
    holder[key] = random.choice(VALUES)
    return b"\n".join([*lines[:number], json.dumps(root[0]).encode(), *lines[number + 1 :]])


def _slots(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _slots(value[key])
