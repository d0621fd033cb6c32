"""Strategies that spoil good data, which reaches deeper than random bytes do."""

from hypothesis import strategies as st

ANYTHING = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**64 - 1)
    | st.integers(-3, 12)
    | st.floats()
    | st.text(max_size=8)
    | st.sampled_from(["", "\x1b[2J", "{actor}", "1", "吸血鬼"])
    | st.binary(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=4,
)


@st.composite
def mutated(draw, value):
    """The same nested lists and maps, with one part replaced."""
    if not (isinstance(value, list | dict) and value) or draw(st.integers(0, 9)) == 9:
        return draw(st.integers(-5, 2**40) | ANYTHING if type(value) is int else ANYTHING)
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    copy = value.copy()
    copy[key] = draw(mutated(value[key]))
    return copy


@st.composite
def mangled(draw, data):
    start = draw(st.integers(0, len(data)))
    return data[:start] + draw(st.binary(max_size=6)) + data[start + draw(st.integers(0, 6)) :]
