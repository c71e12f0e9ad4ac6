"""What a game or a round has brought, to be told at its end."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from exercises.rewards.album import Sticker
from exercises.rewards.colours import COLOURS, Colour
from exercises.rewards.shop import Shop
from exercises.rewards.standing import STARS_FOR_A_DAY, Standing
from exercises.rewards.things import Thing


@dataclass(frozen=True)
class Gains:
    stars: int
    # Of `stars`, those for having played today.
    for_the_day: int
    # What the child can buy now, and could not before.
    things: list[Thing]
    stickers: list[Sticker]
    colours: list[Colour]


def gains_since(before: Standing, shop: Shop, stickers: Sequence[Sticker]) -> Gains:
    now, could_buy = shop.standing, replace(shop, standing=before).affordable

    def is_new(reward: Sticker | Colour) -> bool:
        return reward.is_earned(now) and not reward.is_earned(before, shop.own.stuck)

    return Gains(
        now.stars - before.stars,
        STARS_FOR_A_DAY * (len(now.days) - len(before.days)),
        [thing for thing in shop.affordable if thing not in could_buy],
        [one for one in stickers if is_new(one)],
        [one for one in COLOURS.values() if is_new(one)],
    )
