"""A child's purse, and the shop as it stands for them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from exercises.messages import IllegalMoveError
from exercises.rewards.choices import WISH, Belongings, Choice
from exercises.rewards.colours import COLOURS
from exercises.rewards.standing import Standing
from exercises.rewards.things import Thing, ThingKind

THINGS_ON_OFFER = 9


@dataclass(frozen=True)
class Shop:
    things: Mapping[str, Thing]
    standing: Standing
    own: Belongings

    @property
    def earned(self) -> int:
        return self.standing.stars + self.own.gifts

    @cached_property
    def purse(self) -> int:
        """The stars earned, less those spent.

        Two devices may have spent the same stars. Both things then stay and no debt is left:
        a purchase takes no more than the child had earned by its day.
        """
        spent = 0
        for purchase in self.own.purchases.values():
            spent += purchase.price
            if spent > purchase.earned:
                by_then = self.standing.stars_until(purchase.day) + self.own.gifts
                could_pay = max(purchase.earned, by_then)
                spent = max(spent - purchase.price, min(spent, could_pay))
        return max(self.earned - spent, 0)

    @cached_property
    def offer(self) -> list[Thing]:
        """The first things not yet bought. Each purchase lets in the next, at most one a day.

        The days are those played since the first purchase, so that a year of saved stars does
        not empty the shop at once.
        """
        purchases = self.own.purchases
        first_day = min((purchase.day for purchase in purchases.values()), default=0)
        days = sum(day >= first_day for day in self.standing.days)
        return self._unsold[: max(THINGS_ON_OFFER - max(len(purchases) - days, 0), 0)]

    @property
    def to_come(self) -> int:
        return len(self._unsold) - len(self.offer)

    @property
    def parcels(self) -> int:
        """The things that wait only for more days of play."""
        return min(THINGS_ON_OFFER - len(self.offer), self.to_come)

    @cached_property
    def _unsold(self) -> list[Thing]:
        return [thing for thing in self.things.values() if thing.id not in self.own.purchases]

    @property
    def owned(self) -> list[Thing]:
        return [self.things[one] for one in self.own.purchases if one in self.things]

    @property
    def affordable(self) -> list[Thing]:
        return [thing for thing in self.offer if thing.price <= self.purse]

    @property
    def wish(self) -> Thing | None:
        return next((one for one in self.offer if one.id == self.own.worn.get(WISH)), None)

    @property
    def in_sight(self) -> Thing | None:
        """What the child saves for, or the best that they can buy, or the nearest."""
        return self.wish or next(iter(self.affordable[::-1] or self.offer), None)

    @property
    def worth_a_visit(self) -> Thing | None:
        """The thing in sight, if the child uses the shop and can pay for it."""
        uses_the_shop = self.wish or self.own.purchases
        return self.in_sight if uses_the_shop and self.in_sight in self.affordable else None

    def has_just_reached(self, thing: Thing, today: int) -> bool:
        """Whether one answer less today would not have paid for it."""
        before = replace(self.standing, worked=self.standing.worked - Counter([today]))
        return replace(self, standing=before).purse < thing.price <= self.purse

    @property
    def next_dearer(self) -> Thing | None:
        """The thing to look forward to, among those that the purse cannot pay for yet."""
        dearer = [thing for thing in self.offer if thing.price > self.purse]
        return self.wish if self.wish in dearer else next(iter(dearer), None)

    def buy(self, thing_id: str, today: int) -> Choice | None:
        """The thing is put on at once. None if it is the child's already."""
        if thing_id in self.own.purchases:
            return None
        thing = self._on_offer(thing_id)
        if thing.price > self.purse:
            raise IllegalMoveError("shop.too_dear")
        return Choice(today, thing.id, thing.price, self.earned, {thing.kind: thing.id})

    def wish_for(self, thing_id: str, today: int) -> Choice | None:
        return self._change(WISH, thing_id and self._on_offer(thing_id).id, today)

    def wear(self, thing_id: str, today: int) -> Choice | None:
        if thing_id in COLOURS and COLOURS[thing_id].is_earned(self.standing, self.own.stuck):
            return self._change(ThingKind.DICE, thing_id, today)
        return self._change(self._owned(thing_id).kind, thing_id, today)

    def take_off(self, thing_id: str, today: int) -> Choice | None:
        kind = self._owned(thing_id).kind
        return self._change(kind, "", today) if self.own.worn.get(kind) == thing_id else None

    def _change(self, place: str, thing_id: str, today: int) -> Choice | None:
        is_so = self.own.worn.get(place, "") == thing_id
        return None if is_so else Choice(today, worn={place: thing_id})

    def _on_offer(self, thing_id: str) -> Thing:
        if (thing := self.things.get(thing_id)) is None or thing not in self.offer:
            raise IllegalMoveError("shop.not_on_offer")
        return thing

    def _owned(self, thing_id: str) -> Thing:
        if (thing := self.things.get(thing_id)) is None or thing_id not in self.own.purchases:
            raise IllegalMoveError("shop.not_yours")
        return thing


def worn_things(things: Mapping[str, Thing], own: Belongings) -> list[Thing]:
    """In the order of their kinds. One that only a later release knows is passed over."""
    if not own.worn:
        return []
    worn = ((kind, things.get(own.worn.get(kind, ""))) for kind in ThingKind)
    return [one for kind, one in worn if one and one.kind is kind and one.id in own.purchases]
