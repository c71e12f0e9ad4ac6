import pytest
from hypothesis import given
from hypothesis import strategies as st

from exercises.yams.rule_file import BadRulesError, parse_rules, rules_from_table, rules_to_table
from exercises.yams.scoring import bonus_points, score
from trainer_app.content import shipped_rules
from trainer_app.language.translation import words_in

FACES = "faces = [1, 2, 3, 4, 5, 6]\n"


def with_box(box, more=""):
    return parse_rules(f'{FACES}{more}\nbox = [{{ id = "b", {box} }}]', "house", "house.toml")


@pytest.mark.parametrize(
    ("box", "examples"),
    [
        ('figure = "alike", size = 3, count = "matching"', "55526 15, 55556 20, 55426 0"),
        ('figure = "alike", size = 3, count = "figure"', "22266 6, 55556 15"),
        ('figure = "alike", size = 4, points = 40', "11116 40, 11166 0"),
        ('figure = "alike", size = 4, count = "figure", points = 30', "55551 50, 55555 50"),
        ('figure = "full_house", points = 30', "22333 30"),
        ('figure = "alike", size = 5, count = "all", points = 50', "33333 65"),
        ('figure = "run", size = 4, points = 15', "12346 15"),
        ('figure = "exactly", dice = [1, 2, 3, 4, 5], points = 15', "54321 15, 23456 0, 12344 0"),
    ],
)
def test_a_house_rule_is_a_file(box, examples):
    rules = with_box(box)
    for example in examples.split(", "):
        dice, points = example.split()
        assert score(rules.boxes[0], tuple(map(int, dice))) == int(points)
    assert rules_from_table(rules_to_table(rules), "house", "") == rules


def test_a_bonus_can_add_what_exceeds_its_threshold():
    more = "bonus = { threshold = 20, points = 30, plus_excess = true }"
    bonus = with_box('figure = "face", face = 6', more).bonus
    assert [bonus_points(bonus, upper) for upper in (18, 20, 24)] == [0, 30, 34]


@pytest.mark.parametrize(
    ("box", "more", "cause"),
    [
        ('figure = "pair"', "", '“figure” is "pair"'),
        ('figure = "alike", points = 5', "", "“size” is missing"),
        ('figure = "any", point = 5', "", "“point” is unknown"),
        ('figure = "any", points = true', "", "“points” is True"),
        ('figure = "face", face = 7', "", "from 1 to 6"),
        ('figure = "high"', "", "High and Low"),
        ('figure = "face", face = 1', "bonus = { threshold = 6, points = 5 }", "cannot reach"),
        ('figure = "exactly", dice = [1, 2], points = 5', "", "five of"),
        ("figure = ", "", "not valid TOML"),
    ],
)
def test_a_broken_file_is_refused_with_its_cause(box, more, cause):
    with pytest.raises(BadRulesError) as refusal:
        with_box(box, more)
    text = words_in("en").of(refusal.value.message)
    assert "house.toml" in text
    assert cause in text


@given(st.data(), st.sampled_from([None, True, -1, 10**9, 1.5, "", "x", [], [[]], {}, [{}]]))
def test_any_value_anywhere_gives_rules_or_a_refusal_in_words(data, value):
    table = rules_to_table(data.draw(st.sampled_from(list(shipped_rules().values()))))
    part = data.draw(st.sampled_from([table, table.get("bonus", table), *table["box"]]))
    part[data.draw(st.sampled_from(sorted(part)))] = value
    try:
        outcome = rules_from_table(table, "house", "house.toml").id
    except BadRulesError as refusal:
        outcome = words_in("fr").of(refusal.message)
    assert outcome.startswith("house")


@pytest.mark.parametrize(
    ("line", "number", "cause"),
    [
        ("faces = [1, 2]", 2, "twice"),
        (f"[{'long' * 30}]\n[{'long' * 30}]", 3, "twice"),
        ('name = "Maison', 2, "open_text"),
        ("name = 'Maison", 2, "open_text"),
        ("name = « Maison »", 2, "curly_quotes"),
        ("name\u00a0= 1", 2, "invisible"),
        ('name = "a\\q"', 2, "backslash"),
        ("box = [1 2]", 2, "open_list"),
        ("box = [\n1,", 3, "open_list"),
        ("bonus = { points = 5", 2, "open_table"),
        ("[bonus", 2, "open_heading"),
        ("target: 5", 2, "no_key"),
        ("target = 5 points", 2, "more_after"),
        ("name = Maison", 2, "bad_value"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_syntax_error_gives_its_line_and_its_cause_in_french(line, number, cause, newline):
    with pytest.raises(BadRulesError) as refusal:
        parse_rules(f"{FACES}{line}\n".replace("\n", newline), "house", "house.toml")
    text = words_in("fr").of(refusal.value.message)
    assert f"ligne {number} " in text
    assert text.endswith(words_in("fr")(f"syntax.{cause}"))
