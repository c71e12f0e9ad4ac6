"""What the board can ask for. Each action returns the next screen."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import partial

from exercises.messages import YamsError
from exercises.play.fluency import CHECKS
from exercises.play.moves import Move
from exercises.play.practice import Round
from exercises.play.quiz_game import QuizGame
from exercises.play.requests import requested_move
from exercises.play.timed_round import TimedRound
from exercises.questions.asking import LARGEST_ANSWER
from exercises.tutor.timing import thinking_ms
from exercises.yams.dice import HAND_SIZE, ROLLS_PER_TURN
from exercises.yams.game import MAX_PLAYERS
from trainer_app.language.translation import check_language, words_in
from trainer_app.pupil import family, syncing
from trainer_app.pupil.arriving import answer_same_child
from trainer_app.pupil.home.entering import add_player, invite_friend, picked_pupil
from trainer_app.pupil.home.next_step import last_open_game, next_and_week, next_step, this_week
from trainer_app.pupil.home.progress_view import progress_screen
from trainer_app.pupil.home.screens import badge, home_screen, map_screen, who_screen
from trainer_app.pupil.journey.starting import start_daily, start_stage
from trainer_app.pupil.parents import kept_cards, news
from trainer_app.pupil.parents.settings import save_settings
from trainer_app.pupil.play.coaching import coach_view, next_robot_move
from trainer_app.pupil.play.fluency import fluency_screen, start_check
from trainer_app.pupil.play.game_view import game_screen
from trainer_app.pupil.play.narration import say_view
from trainer_app.pupil.play.practice_view import practice_screen
from trainer_app.pupil.play.resting import has_sat_long
from trainer_app.pupil.play.starting import join_challenge, start_game, start_practice
from trainer_app.pupil.rewards.album_view import album_screen
from trainer_app.pupil.rewards.earnings_view import shop_notice, with_earnings
from trainer_app.pupil.rewards.shop_view import shop_screen
from trainer_app.pupil.unspoken import told
from trainer_app.pupil.visit import View, Visit
from trainer_app.records.games.journal import Journal
from trainer_app.records.games.open_games import GameSetAsideError
from trainer_app.records.school import access
from trainer_app.records.school.pupils import MAX_NAME
from trainer_app.records.school.set_up import SetUp
from trainer_app.records.school.settings import change_settings, read_settings
from trainer_app.records.storage.store import StorageError
from trainer_app.records.sync.feeds import note_loss_told

_LIMITS = {
    "dice": HAND_SIZE,
    "rolls": ROLLS_PER_TURN,
    "digits": len(str(LARGEST_ANSWER)),
    "players": MAX_PLAYERS,
    "name": MAX_NAME,
    "backup": family.LARGEST_BACKUP,
}


def act(visit: Visit) -> View:
    if visit.body.get("action") == "pick" and kept_cards.may_keep_cards(visit):
        visit = kept_cards.enter_by_kept_card(visit)
    # A move asks the store a dozen things, and taking a connection costs more than each of them.
    is_move = visit.body.get("action") == "move"
    with visit.folder.connected(to_write=True) if is_move else nullcontext():
        return _next_view(visit)


def _next_view(visit: Visit) -> View:
    actions = _POCKET_ACTIONS if visit.host.is_pocket else _ACTIONS
    action = actions.get(visit.field("action", str))
    if action is None:
        raise YamsError("error.bad_request")
    if "jarTold" in visit.body:
        _note_jar_told(visit)
    try:
        view = action(visit)
    except GameSetAsideError as error:
        view = _home(visit) | told("notice", error.message, visit.words)
    if view.get("screen") == "who" and (kept := kept_cards.kept_children(visit)):
        view |= {"pupils": [{**badge(one), "class": ""} for one in kept.values()], "code": None}
    if visit.host.is_pocket and (view.get("screen") == "home" or view.get("end")):
        pupil_id = view["pupil"]["id"]
        if sync := syncing.sync_view(visit, pupil_id, words_in(view["language"])):
            view["sync"] = sync
        else:
            view["handIn"] = family.hand_in_view(visit.folder, pupil_id)
    return {
        **with_earnings(visit, view),
        "limits": _LIMITS,
        "setUp": visit.set_up,
        "isPocket": visit.host.is_pocket,
        "isSimulated": read_settings(visit.folder).simulated,
    }


def _resume(visit: Visit) -> View:
    """Return to the game that the request names, or else to the pupil's last open game."""
    pupil = visit.find_pupil()
    if pupil is None:
        # Whoever sees the child's screen may be a child, who must not find the teacher signed in.
        return _leave(visit)
    journal = visit.host.games.find(pupil.id, visit.field("game", str, ""))
    if journal is None or journal.state.given_up:
        journal = last_open_game(visit, pupil)
    if journal is None:
        return home_screen(visit, pupil)
    return _board_with_news(visit, journal)


def _board_with_news(visit: Visit, journal: Journal) -> View:
    view = _board(visit, journal)
    # A notice would hold a robot up, and take time from a check.
    is_busy = view.get("robotPlays") or view["screen"] == "fluency"
    return view if is_busy else {**view, **shop_notice(visit, journal)}


def _board(visit: Visit, journal: Journal) -> View:
    view = _activity_screen(visit, journal)
    if view.get("end"):
        words = words_in(view["language"])
        view |= next_and_week(visit, visit.pupil, words)
        if has_sat_long(visit, journal):
            view["rest"] = words("journey.rest")
    return view


def _play_next(visit: Visit) -> View:
    step = next_step(visit, visit.pupil, this_week(visit, visit.pupil))
    return _ACTIONS[step.action](replace(visit, body=step.fields))


def _activity_screen(visit: Visit, journal: Journal) -> View:
    if isinstance(journal.state, TimedRound):
        return fluency_screen(visit, journal, journal.state)
    if isinstance(journal.state, Round):
        return practice_screen(visit, journal, journal.state)
    return game_screen(visit, journal, journal.state)


def _home(visit: Visit) -> View:
    return home_screen(visit, visit.pupil)


def _note_jar_told(visit: Visit) -> None:
    with suppress(StorageError):  # The action itself may need no room.
        if (pupil := visit.find_pupil()) and pupil.id == visit.body["jarTold"]:
            note_loss_told(visit.folder, pupil.id)


def _pick(visit: Visit) -> View:
    visit.sign_in(picked_pupil(visit))
    return _resume(visit)


def _add(visit: Visit) -> View:
    visit.sign_in(pupil := add_player(visit))
    return home_screen(visit, pupil)


def _invite(visit: Visit) -> View:
    invite_friend(visit)
    return _resume(visit) if "game" in visit.body else _home(visit)


def _stop(visit: Visit) -> View:
    if journal := visit.host.games.find(visit.pupil.id, visit.field("game", str)):
        visit.host.games.stop(visit.pupil.id, journal)
    return _home(visit)


def _leave(visit: Visit) -> View:
    access.sign_out(visit.folder, visit.cookie)
    return who_screen(visit, visit.host.words)


def _set_language(visit: Visit) -> View:
    language = check_language(visit.field("language", str))
    if visit.set_up is SetUp.HOME:
        change_settings(visit.folder, language=language)
    return who_screen(visit, words_in(language))


def _change_options(visit: Visit) -> View:
    """The parents' page stays open, so its content comes with the home screen behind it."""
    pupil = save_settings(visit)
    return home_screen(visit, pupil) | {"news": news.news_view(replace(visit))}


def _start(visit: Visit) -> View:
    journal = start_game(visit)
    wants_table = visit.pupil.coach or any(player.robot for player in journal.setup.players)
    if wants_table and visit.host.can_advise(journal.setup.rules):
        with suppress(YamsError):  # The game does not depend on it.
            visit.host.advisor(journal.setup.rules)
    return _board(visit, journal)


def _practise(visit: Visit) -> View:
    check = CHECKS.get(visit.field("topic", str, ""))
    return _board(visit, start_check(visit, check) if check else start_practice(visit))


def _coach(visit: Visit) -> View:
    journal = visit.host.games.find(visit.pupil.id, visit.field("game", str))
    if journal is None or not isinstance(quiz := journal.state, QuizGame):
        return _resume(visit)
    advice = coach_view(visit, journal, quiz)
    return {**_board(visit, journal), "coach": advice}


def _move(visit: Visit) -> View:
    def move(journal: Journal) -> Move | None:
        robot_move = partial(next_robot_move, visit, journal)
        return requested_move(journal.state, journal.setup.seed, visit.body, robot_move)

    ms = thinking_ms(visit.field("ms", int, 0), visit.field("spokenMs", int, 0))
    game_id, number = visit.field("game", str), visit.field("number", int)
    journal = visit.host.games.play(visit.pupil.id, game_id, number, move, ms)
    if journal is None:
        return _resume(visit)
    return _home(visit) if journal.state.given_up else _board_with_news(visit, journal)


_ACTIONS: dict[str, Callable[[Visit], View]] = {
    "resume": _resume,
    "home": _home,
    "pick": _pick,
    "add": _add,
    "invite": _invite,
    "leave": _leave,
    "who": lambda visit: who_screen(visit, visit.host.words),
    "language": _set_language,
    "options": _change_options,
    "next": _play_next,
    "start": _start,
    "stop": _stop,
    "practise": _practise,
    "challenge": lambda visit: _board(visit, join_challenge(visit)),
    "journey": map_screen,
    "stage": lambda visit: _board(visit, start_stage(visit)),
    "daily": lambda visit: _board(visit, start_daily(visit)),
    "coach": _coach,
    "progress": lambda visit: progress_screen(visit, visit.pupil),
    "shop": shop_screen,
    "album": album_screen,
    "move": _move,
    # These return no screen.
    "say": say_view,
    "parents": news.news_view,
    "goal": news.set_goal,
    "keep-child": news.keep_child,
    "forget-child": news.forget_child,
}
# On a server these would give one child everybody's data. From `removal` on, they need no screen.
_POCKET_ACTIONS = {
    **_ACTIONS,
    "link": syncing.open_link,
    "load-copy": family.load_backup,
    "same-child": answer_same_child,
    "remove": family.remove_player,
    "removal": family.removal_view,
    "save-copy": family.save_backup,
    "hand-in": family.hand_in,
    "downloaded": family.mark_downloaded,
    "sent": family.mark_sent,
    "sync": syncing.start,
    "synced": syncing.go_on,
}
