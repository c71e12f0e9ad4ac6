"""One class from September to the February holidays. Each week, three pages tell the same."""

import re
from datetime import date, timedelta
from html import unescape
from random import Random

import pytest

from exercises.topics.catalogue import TOPICS
from tests.trainer_app.records.homework.moved_clock import ms_until
from tests.trainer_app.records.sync.world import Machine, World
from tests.trainer_app.teacher.using import opened, shown
from trainer_app.language.translation import words_in
from trainer_app.records.games.open_games import OpenGames
from trainer_app.records.homework.goals import Goal, set_own_goal
from trainer_app.records.homework.holidays import pick_place
from trainer_app.records.homework.plans import replace_week, shipped_plans, start_plan
from trainer_app.records.intake.waiting_files import add_known
from trainer_app.records.links.making import child_link, homework_link
from trainer_app.records.school import access
from trainer_app.records.school.pupils import Pupil, add_pupil
from trainer_app.records.school.settings import change_settings
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder
from trainer_app.records.upkeep.dropped_files import receive_dropped

SITE = "https://school.example/yams/"
MONDAYS = [date(2026, 8, 31) + timedelta(weeks=count) for count in range(26)]
HOLIDAYS = {"2026-10-19", "2026-10-26", "2026-12-21", "2026-12-28", "2027-02-15", "2027-02-22"}
# Each pupil's level, goal, and the chance that they play on a given day.
CLASS = {"Ana": ("ce1", Goal(), 0.5), "Noé": ("ce2", Goal(), 0.25), "Tom": ("cp", Goal(2, 10), 0.2)}
CHANGED_WEEK = 10
WORDS = words_in("en")


class WithAServer:
    """Ana plays with no internet and syncs. The others use the light page. Nobody sends a thing."""

    def __init__(self, world):
        self.world, self.school = world, world.new_school()
        self.folder, self.teacher, self.tablets = self.school.folder, self.school.teacher, []

    def go_home(self, pupil):
        if pupil.name != "Ana":
            return self.school.light_page(pupil.id), self.folder
        self.tablets.append(tablet := self.world.new_device())
        tablet.scan(self.school, pupil.id)
        return tablet.child, tablet.folder

    def tell_families(self):
        for tablet in self.tablets:
            tablet.sync()

    def hand_in(self, child, remembers):
        self.tell_families()
        return True


class WithFiles:
    def __init__(self, world):
        self.world, self.folder, self.children = world, Folder(world.root / "laptop"), []
        self.laptop = Machine(world)
        change_settings(self.folder, site=SITE)

    def teacher(self, job, *arguments):
        return self.laptop.does(job, self.folder, *arguments)

    def go_home(self, pupil):
        tablet = self.world.new_device()
        tablet.child.send("link", text=self.teacher(child_link, pupil, SITE))
        self.children.append(tablet.child)
        return tablet.child, tablet.folder

    def tell_families(self):
        for child in self.children:
            child.send("link", text=self.teacher(homework_link, "A", SITE))

    def hand_in(self, child, remembers):
        if remembers:
            file = child.send("hand-in")
            self.teacher(receive_dropped, file["text"].encode(), file["name"])
            self.teacher(add_known)
        return remembers


def play(child, wanted):
    """Taps the large button until `wanted` questions are done. Returns the topics and the count."""
    topics, done = set(), 0
    while done < wanted:
        topics.add(child.home["next"]["name"])
        view = child.send("next")
        while not view["end"]:
            if view.get("robotPlays"):
                move = {"do": "robot"}
            else:
                if "sheets" in view:
                    child.rules = OpenGames(child.folder).find(child.id, view["game"]).setup.rules
                move = child.next_move()
            view = child.move(**move)
            assert "error" not in view, view
            done += move["do"] == "answer"
    return topics, done


def teachers_lines(folder, now, monkeypatch):
    """Today's homework panel: what is asked, and each pupil's line."""
    with monkeypatch.context() as patch:
        patch.setattr(times, "now", lambda: now)
        patch.setattr(access, "is_teacher", lambda *_, **__: True)
        page = unescape(shown(opened(folder, "today")))
    found = re.findall(r"<li><b>([^<(]+) \(\d\):</b>([^<]*)</li>", page)
    parts = [(lead, part) for lead, names in found for part in names.split("·")]
    return page, {name: (lead, part) for lead, part in parts for name in CLASS if name in part}


@pytest.mark.parametrize("way", [WithAServer, WithFiles])
def test_the_child_the_parent_and_the_teacher_agree_each_week(way, tmp_path, monkeypatch):
    world, chance, leads = World(tmp_path), Random(7), set()
    world.elapsed = ms_until(MONDAYS[0], 8)
    school = way(world)
    change_settings(school.folder, language="en")
    school.teacher(pick_place, "FR-Zone A", MONDAYS[0])
    school.teacher(start_plan, "A", "fr")
    children, plan = {}, {level: [*weeks] for level, weeks in shipped_plans()["fr"].items()}
    for name, (level, goal, _) in CLASS.items():
        pupil = school.teacher(add_pupil, Pupil("", name, "A", level, "en"))
        school.teacher(set_own_goal, [pupil.id], None if goal == Goal() else goal, MONDAYS[0])
        child, folder = school.go_home(pupil)
        children[name], child.id, child.folder = child, pupil.id, folder

    school_weeks = [monday for monday in MONDAYS if str(monday) not in HOLIDAYS]
    for monday in MONDAYS:
        number = school_weeks.index(monday) if monday in school_weeks else None
        if number == CHANGED_WEEK:
            school.teacher(replace_week, "A", "ce1", number, "table_3")
            plan["ce1"][number] = "table_3"
            school.tell_families()
        counts, offered = {name: [0] * 7 for name in CLASS}, {name: set() for name in CLASS}
        for day in range(7):
            world.elapsed = ms_until(monday + timedelta(day))
            for name, (_, goal, keenness) in CLASS.items():
                if chance.random() < keenness:
                    wanted = chance.choice([1, goal.questions, goal.questions])
                    topics, counts[name][day] = play(children[name], wanted)
                    offered[name] |= topics
        is_known = {
            name: school.hand_in(one, chance.random() < 0.75) for name, one in children.items()
        }
        now = school.teacher(lambda _: times.now())
        page, lines = teachers_lines(school.folder, now, monkeypatch)
        assert ("A holiday week" in page) is (number is None)

        for name, (level, goal, _) in CLASS.items():
            days = sum(count >= goal.questions for count in counts[name])
            marks, [news] = children[name].home["week"], children[name].send("parents")["children"]
            assert [day["count"] for day in news["days"]] == counts[name]
            assert news["week"] == marks
            if number is None:
                assert marks is None
                assert lines.get(name, ["Played all the same"])[0] == "Played all the same"
                continue
            assert (marks["days"], marks["isDone"]) == (days, days >= goal.days)
            topic = WORDS.of(TOPICS[plan[level][number]].name)
            assert topic in page
            assert topic in offered[name] or not any(counts[name])
            lead, line = lines[name]
            leads.add(lead)
            if not is_known[name]:
                assert lead == "Nothing received"
            elif days >= goal.days:
                assert lead == "Goal reached"
            else:
                assert lead.startswith("Begun" if any(counts[name]) else "Not played")
                assert f"{days} of {goal.days} days" in line or not any(counts[name])
    assert len(leads) == (3 if way is WithAServer else 4)
