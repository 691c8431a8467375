"""Drafts of the keys that both games share."""

from typing import Any

from hypothesis import strategies as st


@st.composite
def shared_rules(draw: st.DrawFn, largest: int = 12) -> dict[str, Any]:
    face = st.integers(1, min(largest, 8))
    die = draw(
        st.one_of(
            st.just(min(largest, 6)),
            face,
            st.lists(face, min_size=1, max_size=5).map(lambda faces: [1, *faces]),
            st.lists(face, min_size=2, max_size=5),
            st.sampled_from(["2d2", "2d3", "2d6"][: max(1, (largest - 2) // 3)]),
        )
    )
    faces = die if isinstance(die, list) else [2, 3, 4] if isinstance(die, str) else [1, die]
    some_faces = st.lists(st.sampled_from(faces), max_size=2)
    return {
        "die": die,
        "extra_roll_on": draw(st.just([max(faces)]) | some_faces),
        "entry_rolls": draw(some_faces),
        "play_on": draw(st.booleans()),
    }
