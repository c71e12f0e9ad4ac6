"""How things look on the board, and what each player wears."""

from collections.abc import Iterable

from exercises.rewards.colours import COLOURS
from exercises.rewards.shop import worn_things
from exercises.rewards.things import Thing, ThingKind
from trainer_app.content import catalogue
from trainer_app.language.translation import Words
from trainer_app.pupil.visit import View
from trainer_app.records.games.choices import read_belongings
from trainer_app.records.storage.folder import Folder

_LISTS_OF_PLAYERS = ("pupils", "players")


def dressed(animal: str, things: Iterable[Thing]) -> str:
    """A picture's layers from the back, some moved and scaled: `fox things/scarf,2,1`."""
    by_kind = {thing.kind: thing for thing in things if thing.kind.is_on_the_animal}

    def layer(kind: ThingKind) -> str:
        fit = catalogue().fit.get(animal, {}).get(kind)
        return _picture(by_kind[kind]) + (f",{fit['y']},{fit['scale']}" if fit else "")

    return " ".join([animal, *(layer(kind) for kind in ThingKind if kind in by_kind)])


def thing_view(thing: Thing, animal: str, words: Words) -> View:
    """What is worn is shown on the child's animal. A friend, dice and a table are shown alone."""
    is_alone = thing.kind is ThingKind.FRIEND or not thing.kind.is_on_the_animal
    return {
        "id": thing.id,
        "name": words(f"thing.{thing.id}"),
        "price": thing.price,
        **({thing.kind: _look(thing)} if is_alone else {"picture": dressed(animal, [thing])}),
    }


def _picture(thing: Thing) -> str:
    return f"things/{thing.id}"


def _look(thing: Thing) -> View:
    return {**thing.look, "picture": _picture(thing)}


def with_worn_things(folder: Folder, view: View) -> View:
    """Each animal wears its things. The dice and the table are those of whoever is asked."""

    def wearing(player: View) -> View:
        if "id" not in player:
            return player
        worn = worn_things(catalogue().things, read_belongings(folder, player["id"]))
        return {**player, "picture": dressed(player["picture"], worn)} if worn else player

    lists = {name: list(map(wearing, view[name])) for name in _LISTS_OF_PLAYERS if view.get(name)}
    view = {**view, **lists}
    if pupil := view.get("pupil"):
        asked = view["players"][view["answerer"]] if "answerer" in view else pupil
        view |= {"pupil": wearing(pupil), **_laid_table(folder, asked.get("id", pupil["id"]))}
    return view


def _laid_table(folder: Folder, pupil_id: str) -> View:
    own = read_belongings(folder, pupil_id)
    worn = worn_things(catalogue().things, own)
    look = {thing.kind: _look(thing) for thing in worn if not thing.kind.is_on_the_animal}
    colour = own.worn.get(ThingKind.DICE)
    return {"look": look, **({"diceColour": colour} if colour in COLOURS else {})}
