from dataclasses import replace

from arbitre import native
from arbitre.playtesting.balancing import balance


def test_a_study_is_the_same_on_both_engines(loaded):
    found = {}
    for engine in native.ENGINES:
        with native.insisting(engine):
            found[engine] = balance(loaded("starter"), options={"nights": 1}, effort=0.05)
        assert found[engine].engine == engine
    assert found["native"].cards
    assert replace(found["native"], engine="python", seconds=0) == replace(found["python"], seconds=0)
