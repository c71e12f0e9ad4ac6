"""The shop: buying, wishing for, putting on and taking off."""

from dataclasses import replace

from exercises.rewards.colours import COLOURS, PLAIN_DICE, Colour
from exercises.rewards.shop import Shop, worn_things
from exercises.rewards.standing import STARS_FOR_A_DAY
from exercises.rewards.things import Thing, ThingKind
from trainer_app.language.translation import Words, words_in
from trainer_app.pupil.home.screens import player_view
from trainer_app.pupil.rewards.earned import Earned
from trainer_app.pupil.rewards.looks import dressed, thing_view
from trainer_app.pupil.visit import View, Visit
from trainer_app.records.games.choices import add_choice
from trainer_app.records.school.pupils import Pupil, get_pupil, save_pupil
from trainer_app.records.storage import times

_CHOICES = {"buy": Shop.buy, "wish": Shop.wish_for, "wear": Shop.wear, "takeOff": Shop.take_off}
_WORDS = {
    "title": "shop.title",
    "mine": "shop.mine",
    "hint": "shop.hint",
    "hintMine": "shop.hint_mine",
    "buy": "shop.buy",
    "notNow": "shop.not_now",
    "wish": "shop.wish",
    "unwish": "shop.unwish",
    "yours": "shop.yours",
    "saving": "shop.saving",
    "parcel": "shop.parcel",
}


def shop_screen(visit: Visit) -> View:
    pupil = _after_choosing(visit, visit.pupil)
    shop, words = Earned(visit.folder, pupil).shop, words_in(pupil.language)
    worn = worn_things(shop.things, shop.own)

    def on_offer(thing: Thing) -> View:
        missing = max(thing.price - shop.purse, 0)
        return {
            **thing_view(thing, pupil.picture, words),
            "triedOn": dressed(pupil.picture, [*worn, thing]),
            "cost": words("board.stars", count=thing.price),
            "text": words("shop.missing", count=missing)
            if missing
            else words("shop.sure", count=thing.price),
            "isAffordable": not missing,
            "isWished": thing is shop.wish,
        }

    owned = sorted(shop.owned, key=lambda thing: list(ThingKind).index(thing.kind))
    return {
        "screen": "shop",
        **player_view(pupil),
        "words": {name: words(key) for name, key in _WORDS.items()},
        "purse": purse_view(shop, words),
        "offer": list(map(on_offer, shop.offer)),
        "toCome": _to_come(shop, words),
        "parcels": shop.parcels,
        "earning": words("shop.earning", stars=STARS_FOR_A_DAY),
        "owned": [
            {**thing_view(one, pupil.picture, words), "isWorn": one in worn} for one in owned
        ],
        "colours": [colour_view(colour, shop, words) for colour in COLOURS.values()],
    }


def purse_view(shop: Shop, words: Words) -> View:
    return {"stars": shop.purse, "label": words("shop.purse", count=shop.purse)}


def colour_view(colour: Colour, shop: Shop, words: Words) -> View:
    return {
        "id": colour.id,
        "colour": colour.id,
        "name": words(f"colour.{colour.id}"),
        "goal": words(f"goal.{colour.measure}", needed=colour.needed),
        "reached": colour.reached(shop.standing, shop.own.stuck),
        "needed": colour.needed,
    }


def _to_come(shop: Shop, words: Words) -> str:
    if shop.parcels:
        return words("shop.parcels")
    return words("shop.to_come", count=shop.to_come) if shop.to_come else words("shop.end")


def _after_choosing(visit: Visit, pupil: Pupil) -> Pupil:
    verb = next((verb for verb in _CHOICES if verb in visit.body), None)
    if verb is None:
        return pupil
    folder, thing_id = visit.folder, visit.field(verb, str)
    # One transaction keeps two tabs from spending the same stars.
    with folder.writing():
        pupil = get_pupil(folder, pupil.id)
        if choice := _CHOICES[verb](Earned(folder, pupil).shop, thing_id, times.now().toordinal()):
            add_choice(folder, pupil.id, choice)
        if verb == "wear" and thing_id in COLOURS and thing_id != (pupil.dice or PLAIN_DICE):
            pupil = save_pupil(folder, replace(pupil, dice=thing_id))
    return pupil
