"""Commands about dice and sums. They need no data folder."""

from pathlib import Path

from exercises.messages import YamsError, quoted, say
from exercises.questions.calculations import parse_calculation
from exercises.yams.dice import ROLLS_PER_TURN, parse_hand
from exercises.yams.rules import Box
from trainer_app.cli.terminal import Commands, Options, add_command, show, words_for, written_sheet
from trainer_app.cli.usage import Parser
from trainer_app.content import DEFAULT_RULES, find_rules, levels


def add_to(commands: Commands) -> None:
    score = add_command(commands, "score", _score, "usage.score", False)
    _add_sheet_options(score)
    score.add_argument("hands", nargs="+", metavar="DICE", help="usage.hand")
    advise = add_command(commands, "advise", _advise, "usage.advise", False)
    _add_sheet_options(advise)
    advise.add_argument("--dice", help="usage.hand")
    advise.add_argument(
        "--rolls-left", type=int, choices=range(ROLLS_PER_TURN), help="usage.rolls_left"
    )
    advise.add_argument("--data", type=Path, metavar="DIR", help="usage.cache")
    diagnose = add_command(commands, "diagnose", _diagnose, "usage.diagnose", False)
    diagnose.add_argument("question", metavar="QUESTION", help="usage.question")
    diagnose.add_argument("answer", metavar="ANSWER")
    topics = add_command(commands, "topics", _topics, "usage.topics", False)
    topics.add_argument("--level", choices=list(levels()), help="usage.topics_level")


def _add_sheet_options(parser: Parser) -> None:
    parser.add_argument("--rules", default=DEFAULT_RULES, help="usage.rules")
    parser.add_argument("--written", default="", metavar="BOX=POINTS,…", help="usage.written")


def _score(options: Options) -> None:
    rules = find_rules(options.rules)
    sheet = written_sheet(rules, options.written)
    scored = [
        (hand, {box.id: sheet.would_score(box, hand) for box in sheet.empty_boxes})
        for hand in [parse_hand(text, rules.faces) for text in options.hands]
    ]
    lines = (
        "\n".join([" ".join(map(str, hand)), *(f"  {box:<16}{n:>4}" for box, n in scores.items())])
        for hand, scores in scored
    )
    show(options, [{"dice": hand, "scores": scores} for hand, scores in scored], lines)


def _diagnose(options: Options) -> None:
    from exercises.questions.asking import LARGEST_ANSWER
    from exercises.tutor.bare_diagnosis import diagnose_calculation

    calculation = parse_calculation(options.question[:500])
    if calculation is None:
        raise YamsError("error.calculation", text=quoted(options.question))
    if not options.answer.strip().isdecimal() or len(options.answer) > 20:
        raise YamsError("error.answer_text", text=quoted(options.answer), limit=LARGEST_ANSWER)
    mistake = diagnose_calculation(calculation, int(options.answer))
    verdict = say(f"mistake.{mistake}") if mistake else say("cli.right")
    show(options, {"expected": calculation.answer, "error": mistake}, [calculation.solved, verdict])


def _topics(options: Options) -> None:
    from exercises.topics.catalogue import TOPICS, topics_at

    level, words = levels().get(options.level), words_for(options)
    topics = topics_at(level, level.switches) if level else TOPICS.values()
    found = [{"id": topic.id, "name": words.of(topic.name)} for topic in topics]
    show(options, {"topics": found}, (f"{one['id']:<22}{one['name']}" for one in found))


def _advise(options: Options) -> None:
    from platformdirs import user_cache_path

    from exercises.play.coach import reason
    from trainer_app.advice.solving import advisor_for

    rules = find_rules(options.rules)
    sheet = written_sheet(rules, options.written)
    dice = None if options.dice is None else parse_hand(options.dice, rules.faces)
    if dice and not sheet.empty_boxes:
        raise YamsError("error.game_over")
    if dice is None and options.rolls_left is not None:
        raise YamsError("error.needs_dice")
    cache = options.data / "cache" if options.data else user_cache_path("yams", appauthor=False)
    advisor, choice, lines = advisor_for(rules, cache), dict[str, object](), []
    if dice is None:
        total = advisor.expected_total(sheet)
    else:
        rolls_left = ROLLS_PER_TURN - 1 if options.rolls_left is None else options.rolls_left
        best = advisor.best(sheet, dice, rolls_left)
        total = advisor.options(sheet, dice, rolls_left)[best]
        lines.append(reason(sheet, dice, best))
        if isinstance(best, Box):
            choice["box"] = best.id
        else:
            choice["keep"] = kept = sorted(dice[place] for place in best)
            lines.insert(0, say("cli.keep", dice=" ".join(map(str, kept)) or "–"))
    lines.append(say("cli.expected", total=f"{total:.2f}"))
    show(options, {"expected_total": round(total, 4), **choice}, lines)
