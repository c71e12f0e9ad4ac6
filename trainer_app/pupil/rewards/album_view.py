"""The album: its pages of stickers, and the way to the next one."""

from contextlib import suppress

from exercises.rewards.album import PAGES, Sticker
from exercises.rewards.choices import Choice
from trainer_app.language.translation import Words, words_in
from trainer_app.pupil.home.screens import player_view
from trainer_app.pupil.rewards.earned import Earned
from trainer_app.pupil.visit import View, Visit
from trainer_app.records.games.choices import add_choice
from trainer_app.records.storage import times
from trainer_app.records.storage.store import StorageError


def album_screen(visit: Visit) -> View:
    pupil = visit.pupil
    earned, words = Earned(visit.folder, pupil), words_in(pupil.language)
    unseen, coming = earned.unseen_stickers, earned.next_sticker
    if unseen:
        stuck = Choice(times.now().toordinal(), stuck=tuple(one.goal for one in unseen))
        with suppress(StorageError):  # They are only shown as new once more.
            add_choice(visit.folder, pupil.id, stuck)
    stickers = [
        {**sticker_view(one, earned, words), "isNew": one in unseen} for one in earned.stickers
    ]
    pages = [page for page in PAGES if any(one["page"] == page for one in stickers)]
    return {
        "screen": "album",
        **player_view(pupil),
        "words": {
            "title": words("album.title"),
            "next": words("album.next"),
            "hint": words("album.hint"),
            "practise": words("album.practise"),
        },
        "pages": [{"id": page, "name": words(f"album.page.{page}")} for page in pages],
        "stickers": stickers,
        "next": coming and coming.goal,
    }


def sticker_view(sticker: Sticker, earned: Earned, words: Words) -> View:
    standing, is_earned = earned.shop.standing, earned.has(sticker)
    if sticker.topic:
        topic = words.of(sticker.topic.name)
        text = words("album.topic_known" if is_earned else "album.topic_goal", topic=topic)
    else:
        text = words("album.facts_known" if is_earned else "album.facts_goal", count=sticker.facts)
    return {
        "id": sticker.goal,
        "page": sticker.page,
        "picture": f"stickers/{sticker.picture}",
        "name": words(f"sticker.{sticker.picture}"),
        # For a child who cannot read the text.
        "example": words.of(sticker.topic.example if sticker.topic else sticker.facts),
        "text": text,
        "isEarned": is_earned,
        "nearness": 1
        if is_earned
        else round(sticker.nearness(standing, earned.learner.mastery), 2),
        "topic": sticker.practice,
    }
