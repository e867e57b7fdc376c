import pytest

from hitbench.viewer.shots.numbers import first_parting, judged_alike


@pytest.mark.parametrize(
    ("old", "new", "parts"),
    [
        ([["snag", 0.1]], [["stick", 0.1]], False),
        ([], [["hover", 0.3]], False),
        ([], [["gap", 0.3]], False),
        ([["gap", 0.2]], [["gap", 0.3]], True),
        ([["tunnel", 2.0]], [], True),
        ([], [["sink", 0.1]], True),
    ],
)
def test_across_releases_a_renamed_or_newly_seen_fault_is_no_change(old, new, parts):
    old, new = [{"faults": old}], [{"faults": new}]
    assert first_parting(old, new)
    assert bool(first_parting(judged_alike(old, new), judged_alike(new, old))) == parts
