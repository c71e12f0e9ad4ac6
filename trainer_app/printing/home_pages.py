"""What parents are handed: the page that sets their child up at home, and what is stored."""

from collections.abc import Sequence
from typing import NamedTuple

from trainer_app.language.translation import words_in
from trainer_app.printing.cards import picture, qr_code
from trainer_app.printing.compiling import Document, Page, check_length
from trainer_app.records.homework.routines import routine_of
from trainer_app.records.links.making import child_link
from trainer_app.records.school.family_site import site_for_links
from trainer_app.records.school.pupils import Pupil
from trainer_app.records.school.set_up import SetUp
from trainer_app.records.school.settings import read_settings
from trainer_app.records.storage import times
from trainer_app.records.storage.folder import Folder

NOTICE_PARTS = ("what", "never", "why", "who", "how_long", "rights")
HOME_STEPS = ("scan", "play", "send")


class Server(NamedTuple):
    url: str
    run_by: str
    has_pocket: bool


def families_pages(folder: Folder, pupils: Sequence[Pupil]) -> Document:
    check_length(len(pupils))
    site, settings, today = site_for_links(folder), read_settings(folder), times.now().date()

    def page(pupil: Pupil) -> Page:
        words, link = words_in(pupil.language), child_link(folder, pupil, site)
        button = words("board.family.hand_in")
        goal = routine_of(folder, pupil, today).goal_on(today)
        steps = {
            step: [words(f"step_title.{step}"), words(f"step_text.{step}", button=button)]
            for step in HOME_STEPS
        }
        if goal.days:
            days = words("invitation.days", count=goal.days)
            steps["play"][0] = words("invitation.goal", days=days, count=goal.questions)
            steps["play"][1] = f"{words('invitation.all_counts')} {steps['play'][1]}"
        return {
            "page": "invitation",
            "title": words("invitation.title"),
            "name": pupil.name,
            "animal": picture(f"animals/{pupil.picture}"),
            "intro": words("invitation.intro"),
            "qr": qr_code(link).svg_inline(border=0, omitsize=True),
            "link": link,
            "steps": list(steps.values()),
            "notes": [words("invitation.iphone"), words("invitation.keep")],
            "footer": pupil.class_name,
            "mark": words("board.simulated") if settings.simulated else "",
        }

    title = words_in(settings.language)("file.families")
    return Document(title, settings.language, settings.paper, list(map(page, pupils)))


def parents_notice(folder: Folder, set_up: SetUp, server: Server | None = None) -> Document:
    settings = read_settings(folder)
    words = words_in(settings.language)
    parts = [
        [words(f"privacy_title.{part}"), words(f"privacy_text.{part}")] for part in NOTICE_PARTS
    ]
    where = [[words("privacy.where"), words(f"privacy_where.{set_up}")]]
    if server and server.url:
        run_by = server.run_by or "_" * 40  # The teacher writes in what Yams was not told.
        where.append([words("privacy.server"), words("privacy.run_by", url=server.url, who=run_by)])
    if folder.space:
        where[0][1] += f" {words('privacy.passed_on')}"
    if server and server.has_pocket:
        where.append([words("privacy.offline"), words("privacy.synced")])
    if settings.site:
        where.append([words("settings_tab.home"), words("privacy.at_home")])
    parts[3:3] = where
    page = {
        "page": "notice",
        "title": words("privacy.title"),
        "intro": words("privacy.intro")
        + (f" {words('privacy.scan')}" if set_up is SetUp.HOSTED else ""),
        "parts": parts,
        "contact": words("privacy.contact"),
    }
    return Document(words("file.notice"), settings.language, settings.paper, [page])
