"""The class's homework link, wherever the teacher sets work."""

from trainer_app.records.links.making import homework_link
from trainer_app.records.school.settings import read_settings
from trainer_app.teacher import widgets
from trainer_app.teacher.room import Room


def show_homework_link(room: Room) -> None:
    """Nothing, until the site has an address."""
    words = room.words
    if site := read_settings(room.folder).site:
        widgets.heading(words("at_home.homework"), words("at_home.homework_note"))
        with widgets.explaining(words):
            link = homework_link(room.folder, room.class_name, site)
            widgets.to_copy(link, words("at_home.homework"), "homework-link", words)
