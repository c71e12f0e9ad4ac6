"""The purse and the album as the home screen and the end cards show them, with what is new."""

from exercises.rewards.album import Sticker
from exercises.rewards.gains import Gains
from exercises.rewards.things import Thing
from trainer_app.language.translation import Words, words_in
from trainer_app.pupil.rewards.album_view import sticker_view
from trainer_app.pupil.rewards.doors_view import doors_view
from trainer_app.pupil.rewards.earned import Earned
from trainer_app.pupil.rewards.looks import thing_view, with_worn_things
from trainer_app.pupil.rewards.shop_view import colour_view, purse_view
from trainer_app.pupil.visit import View, Visit
from trainer_app.records.games.journal import Journal
from trainer_app.records.school.pupils import find_pupil
from trainer_app.records.storage import times


def with_earnings(visit: Visit, view: View) -> View:
    """Add what the players wear to any view, and what was earned to a home or an end screen."""
    has_ended = view.get("screen") in ("game", "practice") and view["end"]
    if has_ended or view.get("screen") == "home":
        view = {**view, **_earnings(visit, view)}
    return with_worn_things(visit.folder, view)


def shop_notice(visit: Visit, journal: Journal) -> View:
    """A slow child may see one end card a week, so the game itself says what they can now buy.

    It does so after the answer that pays for the thing, and again if taken up on a later day.
    """
    today, last = times.now().date(), journal.last_answer
    is_later_day = journal.time.date() < today
    has_answered = last and last.answerer == 0 and last.attempt.is_right
    if journal.state.is_over or not (is_later_day or has_answered):
        return {}
    earned = Earned(visit.folder, visit.pupil)
    if not (is_later_day or earned.learner.has_just_worked):
        return {}
    shop = earned.shop
    thing = shop.worth_a_visit
    if thing and (is_later_day or shop.has_just_reached(thing, today.toordinal())):
        return {"notice": visit.words("gain.in_the_shop", thing=visit.words(f"thing.{thing.id}"))}
    return {}


def _earnings(visit: Visit, view: View) -> View:
    pupil = find_pupil(visit.folder, view["pupil"]["id"])
    if pupil is None:
        return {}
    earned, words = Earned(visit.folder, pupil), words_in(pupil.language)
    journal = visit.host.games.find(pupil.id, view["game"]) if view.get("end") else None
    doors = doors_view(visit.folder, pupil, journal.id if journal else "", words)
    if journal is None:
        # A sticker that came with a friend's game, a check or a hand-in file is shown here.
        sticker = next(iter(earned.unseen_stickers), earned.next_sticker)
        return doors | {"earnings": _row(earned, earned.shop.in_sight, sticker, words)}
    gains = earned.gains_of(journal)
    thing = (earned.shop.next_dearer if gains.things else None) or earned.shop.in_sight
    row = _row(earned, thing, earned.next_sticker, words)
    row["extras"] = _extras(gains, view["stars"], words)
    row["friends"] = _news_of_friends(visit, journal, words)
    return doors | {"earnings": row, "gains": _news(gains, earned, words)}


def _news_of_friends(visit: Visit, journal: Journal, words: Words) -> dict[int, View]:
    """By seat, each friend's rarest gain. Their own first screen leads to the rest."""
    found = {}
    for seat, player in enumerate(journal.setup.players[1:], start=1):
        if friend := find_pupil(visit.folder, player.pupil):
            earned = Earned(visit.folder, friend)
            if news := _news(earned.gains_of(journal), earned, words):
                found[seat] = news[-1]
    return found


def _row(earned: Earned, thing: Thing | None, sticker: Sticker | None, words: Words) -> View:
    return {
        "purse": purse_view(earned.shop, words),
        "shop": words("shop.title"),
        "thing": thing and thing_view(thing, earned.pupil.picture, words),
        "album": words("album.title"),
        "sticker": sticker and sticker_view(sticker, earned, words),
        "stickers": sum(map(earned.has, earned.stickers)),
    }


def _extras(gains: Gains, unaided: int, words: Words) -> str:
    """Why the purse has grown by more than the game's own stars."""
    mended = gains.stars - gains.for_the_day - unaided
    parts = [words("gain.effort", count=mended)] if mended > 0 else []
    parts += [words("gain.day", count=gains.for_the_day)] if gains.for_the_day else []
    return " ".join(parts)


def _news(gains: Gains, earned: Earned, words: Words) -> list[View]:
    """List at most one gain of each kind, the rarest last. The shop and album show the rest."""
    news, wish = [], earned.shop.wish
    if gains.things:
        thing = wish if wish in gains.things else gains.things[-1]
        shown = thing_view(thing, earned.pupil.picture, words)
        news.append({**shown, "gain": "thing", "text": words("gain.thing")})
    if gains.stickers:
        shown = sticker_view(gains.stickers[0], earned, words)
        text = words("gain.stickers", count=len(gains.stickers))
        news.append({**shown, "gain": "sticker", "text": text})
    if gains.colours:
        shown = colour_view(gains.colours[-1], earned.shop, words)
        news.append({**shown, "gain": "colour", "text": words("gain.colour")})
    return news
