"""What each sentence about a child's learning claims, written apart from the code that says it.

A claim takes the child and the message's values, and counts the child's own answers again. A
message with no claim fails `test_true_reports.py`, so whoever adds one must say when it is true.
"""

from exercises.messages import say
from exercises.questions.skills import HEADINGS, Skill
from exercises.topics.catalogue import TOPICS
from exercises.topics.topic import Nature
from exercises.tutor.facts import fact_of
from exercises.tutor.mastery import MasteryState
from exercises.tutor.needs import needs
from trainer_app.content import levels
from trainer_app.language.translation import words_in

TABLES, DIVISIONS = Skill.MULTIPLICATION_FACTS, Skill.DIVISION_FACTS
# A copy, so that reading a name here is not taken for a message on a page.
ENGLISH = dict(words_in("en").templates)


def fact(answer):
    return answer.calculation and fact_of(answer.calculation)


def tally(answers):
    return sum(one.is_right and not one.help for one in answers), len(answers)


def share(answers):
    right, asked = tally(answers)
    return right / asked


def arithmetic(child):
    return [one for one in child.counted if one.skill is not Skill.RULES]


def under(child, skill):
    own = [one for one in child.counted if one.skill == skill and not one.is_problem]
    if skill == DIVISIONS:
        return [one for one in own if max(one.calculation.terms[1], one.calculation.answer) <= 10]
    return [one for one in own if fact(one) or not one.topics or skill != TABLES]


def topic_named(name):
    if name.key == "need.named":
        return topic_named(name.values["topic"])
    if name.key.startswith(("skill.", "skill_in_text.")):
        return name.key.partition(".")[2]
    return next(topic.id for topic in TOPICS.values() if topic.name == name)


def on(child, topic):
    """4 + ? = 9 is a complement, and an addition fact too."""
    if topic in tuple(Skill):
        own = set(under(child, topic))
        facts = {one for one in child.counted if fact(one) and fact(one).skill == topic}
        return [one for one in child.counted if one in own | facts and not one.is_problem]
    is_procedure = TOPICS[topic].nature is Nature.PROCEDURE
    asked = [one for one in child.counted if TOPICS[topic] in one.topics]
    return [one for one in asked if not (is_procedure and fact(one))]


def is_the_end_of(answers, right, count):
    return tally(answers[-count:]) == (right, count)


def is_the_latest(child, right, count):
    """What a first check asks beyond a level that was passed may be left out."""
    within = [one for one in arithmetic(child) if one not in child.check[12:]]
    choices = [arithmetic(child), *[within] * (tally(child.check[:12])[0] >= 9)]
    return any(is_the_end_of(one, right, count) for one in choices)


def at_facts(child, facts):
    def name(one):
        return one.calculation.left_side if one.skill is DIVISIONS else str(fact(one))

    names = facts.replace("\u00a0", " ").split(", ")
    return [one for one in child.counted if name(one) in names]


def are_missed(child, facts):
    return all(share(at_facts(child, one)) < 1 for one in facts.split(", "))


def first_need(child):
    return next(iter(needs(child.learner)), None)


def comes_first(child, topic):
    return first_need(child).topic == topic and share(on(child, topic)) < 1


def has_a_first_need(nature):
    def claim(child, **values):
        topic = TOPICS[first_need(child).topic]
        return topic.nature is nature and values.get("example", topic.example) == topic.example

    return claim


def times_made(child, mistake):
    name = mistake.key.partition(".")[2]
    return sum(one.error == name for one in child.counted[-300:])


def shows_the_need(child, fits):
    topic = first_need(child).topic
    return any(
        one.skill == topic or TOPICS.get(topic) in one.topics or one in on(child, topic)
        for one in child.first_tries
        if fits(one) and not one.is_right
    )


def is_asked(question):
    return lambda one: one.calculation and one.calculation.equation() == question


def practise(child, what):
    if isinstance(what, str):
        return not first_need(child) and are_missed(child, what)
    return comes_first(child, topic_named(what))


def own_corrections(child):
    """Neither copied from the solution, nor found after a wrong try of under a second."""
    count, has_guessed = 0, False
    for row in child.rows:
        has_guessed = (has_guessed and row.attempt > 1) or (not row.correct and 0 < row.ms < 1000)
        count += bool(row.attempt > 1 and row.correct and row.help < 3 and not has_guessed)
    return count


def is_strong(child, skill):
    topic = topic_named(skill)
    own = under(child, topic) if topic in HEADINGS else None
    own = (own or [one for one in child.counted if TOPICS[topic] in one.topics])[-20:]
    tables = [set(one.calculation.terms) for one in own if topic == TABLES]
    is_one_table = bool(tables and set.intersection(*tables))
    troubled = {one for need in needs(child.learner) for one in (need.topic, need.skill)}
    return len(own) >= 6 and share(own) >= 0.7 and not is_one_table and topic not in troubled


def goes_well(child, skill, right, answers):
    topic = topic_named(skill)
    headed = [under(child, one)[-20:] for one in HEADINGS if topic == one or topic not in HEADINGS]
    counts = [
        tally([one for one in own if topic in HEADINGS or TOPICS[topic] in one.topics])
        for own in headed
    ]
    return is_strong(child, skill) and (right, answers) in counts and right >= 0.8 * answers


def has_no_difficulty(child, right, answers):
    states = map(child.learner.mastery.state, TOPICS)
    is_sound = right >= 0.8 * answers and MasteryState.FRAGILE not in states
    return is_sound and nothing_stands_out(child, right, answers)


def nothing_stands_out(child, right, answers):
    is_enough = answers >= 20 and right >= 0.6 * answers
    return is_enough and is_the_latest(child, right, answers) and not first_need(child)


def is_little_known(child, **_):
    return len(arithmetic(child)) - len(child.check[12:]) < 20 and not first_need(child)


def since_the_check(child):
    return [one for one in arithmetic(child) if not one.first_check][-60:]


def may_go_up(child):
    later = since_the_check(child)
    if len(later) == 60:
        return share(later) >= 0.9 and len({one.skill for one in child.counted}) > 1
    return tally(child.check)[0] >= 9 and (len(later) < 6 or share(later) >= 0.75)


def may_go_down(child):
    later = since_the_check(child)
    is_hard = share(later) < 0.5 if len(later) == 60 else share(child.check[:6]) < 2 / 3
    return is_hard and bool(first_need(child))


def check_result(child, right, asked, level):
    suggested = levels()[level.key.partition(".")[2]].number
    fits = suggested <= child.level.number or right >= 9
    is_earned = suggested >= child.level.number or share(child.check[:6]) < 2 / 3
    return tally(child.check) == (right, asked) and fits and is_earned


def check_topic(child, topic):
    """It was missed, or else the check has nothing against it and it is no table."""
    found = TOPICS[topic_named(topic)]
    was_missed = any(found in one.topics and not one.is_unaided for one in child.check)
    return bool(child.check) and (was_missed or not (found.table or found.nature is Nature.GAME))


def charted(child):
    """Return the answers behind each row of the parents' chart."""
    days = sorted({one.day for one in child.counted})
    before = [one for one in child.counted if one.day in days[: len(days) // 2]]
    after = child.counted[len(before) :]
    if min(len(before), len(after)) >= 10:
        return [before, after]
    return [child.counted] if len(child.counted) >= 10 else []


def gain(child):
    before, after = charted(child)
    return share(after) - share(before)


def next_step(child, topic):
    if isinstance(topic, str):
        return not first_need(child)
    return comes_first(child, topic_named(topic.values.get("skill", topic)))


def are_mastered(child, skills):
    named = [one for one in HEADINGS if ENGLISH[f"skill_in_text.{one}"] in skills]
    troubled = {need.skill for need in needs(child.learner)}
    return (
        named
        and all(child.learner.mastery.has_mastered(one) for one in named)
        and troubled.isdisjoint(named)
    )


def recurs(child, times):
    errors = [one.error for one in child.counted if not one.is_right]
    return times >= 3 and times in map(errors.count, errors)


def about(skill):
    return lambda child: comes_first(child, skill)


CLAIMS = {
    "need.habit": lambda c, mistake, times, occasions: (
        4 <= times == times_made(c, mistake) <= occasions <= 5 * times
    ),
    "need.facts": lambda c, facts, right, answers: (
        tally([one for one in at_facts(c, facts) if not one.is_problem]) == (right, answers)
        and are_missed(c, facts)
    ),
    "need.skill": lambda c, skill, right, answers: (
        is_the_end_of(on(c, topic_named(skill)), right, answers)
        and answers >= 5
        and right < 0.7 * answers
    ),
    "need.overall": lambda c, right, answers: (
        is_the_latest(c, right, answers) and answers >= 5 and right < 0.6 * answers
    ),
    "need.first_check": lambda c, right, answers: (
        tally(c.check) == (right, answers) and share(c.check[:6]) < 2 / 3
    ),
    "need.in_part": lambda c, skill: share(under(c, topic_named(skill))[-300:]) >= 0.7,
    "need.none": has_no_difficulty,
    "need.unclear": nothing_stands_out,
    "parent.too_early": lambda c: not own_corrections(c),
    "parent.play_more": is_little_known,
    "parent.goes_well": goes_well,
    "parent.keeps_trying": lambda c, count: 0 < count == own_corrections(c),
    "parent.habit": lambda c, mistake: (
        times_made(c, mistake) >= 4 and mistake == say(f"mistake.{first_need(c).mistake}")
    ),
    "parent.practise": practise,
    "parent.practise_facts": lambda c, what, facts: practise(c, what) and are_missed(c, facts),
    "parent.level_up": may_go_up,
    "parent.level_down": may_go_down,
    "idea.first_game": lambda c: not first_need(c),
    "idea.score_keeper": lambda c, skill: is_strong(c, skill) and not first_need(c),
    "idea.cards": lambda c, facts: (
        are_missed(c, facts)
        and (not first_need(c) or set(on(c, first_need(c).topic)) & set(at_facts(c, facts)))
    ),
    "idea.by_heart": has_a_first_need(Nature.FACTS),
    "idea.procedure": has_a_first_need(Nature.PROCEDURE),
    "idea.problems": has_a_first_need(Nature.PROBLEMS),
    **{f"{group}.{skill}": about(skill) for group in ("home_idea", "activity") for skill in Skill},
    "group.table_activity": lambda c, table: comes_first(c, f"table_{table}"),
    "group.facts_activity": has_a_first_need(Nature.FACTS),
    "group.procedure_activity": has_a_first_need(Nature.PROCEDURE),
    "group.problems_activity": has_a_first_need(Nature.PROBLEMS),
    "example.answer": lambda c, name, question, typed, right: shows_the_need(
        c,
        lambda one: (
            is_asked(question)(one) and (one.typed, one.calculation.answer) == (typed, right)
        ),
    ),
    "example.points": lambda c, name, dice, typed: shows_the_need(
        c, lambda one: (" ".join(map(str, one.dice)), one.typed) == (dice, typed)
    ),
    "example.on_paper": lambda c, name, question: shows_the_need(c, lambda one: one.is_on_paper),
    "example.habit": lambda c, example, mistake: (
        times_made(c, mistake) >= 4
        and shows_the_need(
            c,
            lambda one: (
                (f"mistake.{one.error}", one.typed) == (mistake.key, example.values["typed"])
            ),
        )
    ),
    "example.slip": lambda c, example: not first_need(c).mistake,
    "example.evidence": lambda c, name, evidence: evidence == first_need(c).evidence,
    "first_check.result": check_result,
    **dict.fromkeys(("first_check.first", "first_check.then", "first_check.last"), check_topic),
    "overview.levels": lambda c: may_go_up(c) or may_go_down(c),
    "pupils.maybe_level": lambda c, level: may_go_up(c) or may_go_down(c),
    "pupils.no_answers": lambda c, name, level: not c.counted,
    "pupils.summary": lambda c, name, level, right, asked: tally(c.counted) == (right, asked),
    "pupils.helped": lambda c, number: (
        number == sum(one.is_right and one.help > 0 for one in c.counted)
    ),
    "pupils.mastered": are_mastered,
    "pupils.next_step": next_step,
    "pupil.need": first_need,
    "pupils.also": lambda c: len(needs(c.learner)) > 1,
    "pupil.mistakes_note": lambda c, count: count == sum(not one.is_right for one in c.counted),
    "pupil.habit": lambda c, times: times >= 4 and recurs(c, times),
    "pupil.maybe_slips": recurs,
    "today.too_early": lambda c, count: is_little_known(c) and count == len(c.counted),
    "today.nobody": lambda c, count: not first_need(c) and count == min(len(c.counted), 300) >= 20,
    "report.improved": lambda c: gain(c) > 0,
    "report.declined": lambda c: gain(c) < 0,
    "report.counts": lambda c, count, answers: tally(c.counted) == (count, answers),
    "report.too_few": lambda c: len(c.counted) < 10,
    **dict.fromkeys(
        ("report.before", "report.after", "report.picture_note"), lambda c: len(charted(c)) == 2
    ),
    "report.out_of_ten": lambda c, dots: any(
        abs(10 * share(one) - dots) < 1 and (dots == 10) == (share(one) == 1) for one in charted(c)
    ),
    "report.nearly_all": lambda c, dots: any(0.95 <= share(one) < 1 for one in charted(c)),
    "card.has_need": first_need,
}


def graded(child, skill):
    """The answers behind a column of the report card, and those of them that can lower it."""
    if skill is not Skill.MENTAL_SUMS:
        return under(child, skill), under(child, skill)
    others = [
        one
        for one in child.counted
        if any(topic.nature is Nature.PROCEDURE and not topic.skills for topic in one.topics)
        and not fact(one)
        and one.skill not in (Skill.MENTAL_SUMS, Skill.ADDITION_FACTS)
    ]
    return under(child, skill) + others, others


def is_one_table(own):
    return any(sum(table not in (fact(one) or ()) for one in own) < 10 for table in range(1, 11))


def larger_ones(child, skill):
    own = under(child, skill)
    if skill is DIVISIONS:
        return sum(one.calculation.terms[0] > 30 for one in own)
    return sum(not fact(one) for one in own)


def between(least, most):
    def claim(child, skill):
        own, others = graded(child, skill)
        is_enough = len(own) >= 20 and len(others) >= 10 and len({one.day for one in own}) > 1
        is_wide = skill is not TABLES or not is_one_table(own)
        if skill is DIVISIONS or (skill is Skill.COMPLEMENTS and child.level.number):
            is_wide = larger_ones(child, skill) >= 10
        return is_enough and is_wide and least <= min(share(own), share(others)) < most

    return claim


# A cell of the report card, or a reason in its evidence. These claims take the child and the cell's skill.
GRADE_CLAIMS = {
    "grade.not_reached": between(0, 0.5),
    "grade.partly_reached": between(0.5, 0.75),
    "grade.reached": between(0.75, 2),
    "grade.exceeded": between(0.95, 2),
    "card.one_table": lambda c, skill: skill is TABLES and is_one_table(under(c, skill)),
    "card.only_additions": lambda c, skill: len(graded(c, skill)[1]) < 10,
    "card.small_numbers": lambda c, skill: larger_ones(c, skill) < 10,
    "card.one_day": lambda c, skill: len({one.day for one in graded(c, skill)[0]}) == 1,
    "card.needs_answers": lambda c, skill: len(graded(c, skill)[0]) < 20,
    "card.no_answers": lambda c, skill: not graded(c, skill)[0],
    "card.follows_others": lambda c, skill: share(graded(c, skill)[1]) < share(graded(c, skill)[0]),
}
