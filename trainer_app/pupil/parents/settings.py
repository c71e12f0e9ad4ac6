"""A child's settings on the parents' page, and which of them only a teacher may change."""

from dataclasses import replace

from exercises.messages import YamsError, quoted
from exercises.play.fluency import CheckTime, checks_for
from exercises.yams.strategy import highest_target
from trainer_app.content import rules_name
from trainer_app.language.translation import Words
from trainer_app.pupil.home.school_ties import has_school
from trainer_app.pupil.home.screens import level_choices, target_of
from trainer_app.pupil.visit import View, Visit
from trainer_app.records.school.comfort import Comfort, switched
from trainer_app.records.school.password import has_password
from trainer_app.records.school.pupils import Pupil, save_pupil
from trainer_app.records.school.rule_sets import playable_rules, rules_of
from trainer_app.records.school.set_up import SetUp
from trainer_app.records.sync.standing import standing_of


def teachers_settings(visit: Visit, pupil: Pupil) -> set[str]:
    """The fields of an `options` request that the board may not change for this child.

    A child can open the parents' page too. So wherever there is a teacher, the level and the game
    are changed only on the teacher's pages.
    """
    if visit.set_up is not SetUp.HOME:
        return {"level", "rules", "checkTime", "comfort"}
    if has_password(visit.folder) or standing_of(visit.folder, pupil.id):
        return {"level", "rules", "checkTime"}
    return {"level", "rules"} if has_school(visit, pupil) else set()


def save_settings(visit: Visit) -> Pupil:
    """A request names only the settings that it changes, so an older tab undoes nothing."""
    pupil = visit.pupil
    if visit.body.keys() & teachers_settings(visit, pupil):
        raise YamsError("sync.school_decides")
    if "rules" in visit.body:
        playable, rules_id = playable_rules(visit.folder), visit.field("rules", str)
        if rules_id not in playable:
            raise YamsError("error.unknown_rules", name=quoted(rules_id), known=", ".join(playable))
        pupil = replace(pupil, rules=rules_id)
    if "target" in visit.body:
        is_automatic = visit.body["target"] is None
        pupil = replace(pupil, target=None if is_automatic else visit.field("target", int))
    if "readAloud" in visit.body:
        pupil = replace(pupil, read_aloud=visit.field("readAloud", bool))
    time = visit.field("checkTime", str, pupil.check_time.value)
    comfort = visit.field("comfort", dict, {})
    is_known = all(name in list(Comfort) and type(on) is bool for name, on in comfort.items())
    if time not in list(CheckTime) or not is_known:
        raise YamsError("error.bad_request")
    pupil = replace(
        pupil,
        level=visit.field("level", str, pupil.level),
        language=visit.field("language", str, pupil.language),
        check_time=CheckTime(time),
        comfort=switched(pupil.comfort, comfort),
    )
    return save_pupil(visit.folder, pupil)


def settings_view(visit: Visit, pupil: Pupil, words: Words) -> View:
    """`choices` lists the options of each setting, except those that the teacher decides."""
    rules = rules_of(visit.folder, pupil)
    target, fixed = target_of(visit, pupil, rules), teachers_settings(visit, pupil)
    choices = {
        "level": level_choices(words),
        "rules": [
            {"id": other.id, "name": words.of(rules_name(other)), "rounds": len(other.boxes)}
            for other in playable_rules(visit.folder).values()
        ],
        "checkTime": [{"id": time, "label": words(f"check_time.{time}")} for time in CheckTime],
        "comfort": [{"id": one, "label": words(f"comfort.{one}")} for one in Comfort],
    }
    checks = checks_for(pupil.switches) if visit.set_up is SetUp.HOME else []
    return {
        "choices": {name: options for name, options in choices.items() if name not in fixed},
        "level": pupil.level,
        "rules": rules.id,
        "teachersGame": words("parents_label.teachers_game", game=rules_name(rules)),
        "target": target,
        "targetIsAutomatic": pupil.target != target,
        "highestTarget": highest_target(rules),
        "checkTime": pupil.check_time,
        "checks": [{"id": one.id, "label": words.of(one.name)} for one in checks],
        "comfortTitle": words("comfort.title"),
    }
