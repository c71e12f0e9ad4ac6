import os
import subprocess

import pytest

from benchmarks.harness import YAMS
from trainer_app.cli.main import build_parser
from trainer_app.cli.word_order import in_order
from trainer_app.language.translation import words_in


def commands_under(parser):
    yield parser.prog.split()[1:]
    for action in parser._actions:
        if isinstance(action.choices, dict):
            for child in action.choices.values():
                yield from commands_under(child)


@pytest.mark.parametrize("language", ["fr", "de"])
def test_every_commands_help_is_in_the_users_language(yams, language):
    for command in commands_under(build_parser()):
        code, out, _ = yams.run(*command, "--help", "--lang", language)
        assert code == 0
        assert out.startswith(words_in(language)("usage.prefix") + " ".join(["yams", *command]))
        assert not {"the", "show", "options:", "positional"} & set(out.split()), command


def test_help_follows_the_system_unless_a_language_is_named(yams, monkeypatch):
    monkeypatch.setenv("LC_ALL", "French_France.1252")
    assert "afficher la version" in yams.run("--help")[1]
    assert "die Version zeigen" in yams.run("--lang", "de", "--help")[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("score", "il manque DICE"),
        ("jouer", "ne peut pas être 'jouer'"),
        ("--data ici jouer", "ne peut pas être 'jouer'"),
        ("--data ici pupil", "il manque ACTION"),
        ("--data ici diagnose 4x3 7", "non compris\u00a0: --data ici"),
        ("check --vite", "non compris"),
        ("demo --pupils dix", "--pupils attend un nombre entier, pas 'dix'"),
        ("check --data", "--data attend une valeur"),
        ("check --json=1", "--json ne prend pas de valeur"),
        ("check --lang it", "--lang ne peut pas être 'it'"),
        ("worksheet -o a.pdf --pages 2 --all-pupils", "--all-pupils ne va pas avec --pages"),
        ("worksheet --pa 2", "--pa peut désigner --pages, --paper"),
    ],
)
def test_a_mistake_in_a_command_is_named_in_the_users_language(yams, monkeypatch, arguments, cause):
    monkeypatch.setenv("LC_ALL", "fr_FR.UTF-8")
    assert cause in yams.error(*arguments.split())


def test_a_pipe_gets_the_minus_sign_whatever_the_systems_code_page():
    as_on_windows = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(
        [*YAMS, "diagnose", "63-48", "15"], env=as_on_windows, capture_output=True, check=True
    )
    assert "63 − 48" in done.stdout.decode()


def parsed(line):
    parser = build_parser()
    return vars(parser.parse_args(in_order(parser, line.split())))


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("report", "--data pupil --json"),
        ("report", "--data=report"),
        ("pupil add Léa", "--class list --lang de"),
        ("homework status", "--cla goal"),
        ("merge a.txt b.txt", "--pupil p1"),
        ("worksheet", "--answers -o demo"),
        ("worksheet", "-o demo --answers"),
        ("demo", "--answers 5"),
        ("space erase s1", "--spaces root --yes"),
    ],
)
def test_options_mean_the_same_before_between_and_after_the_words(command, options):
    words, usual = command.split(), build_parser().parse_args(f"{command} {options}".split())
    for place in range(len(words) + 1):
        assert parsed(" ".join([*words[:place], options, *words[place:]])) == vars(usual)


def test_options_alone_serve_even_from_a_folder_named_like_a_command():
    assert parsed("--data report --port 80") == parsed("serve --or-open --data report --port 80")


def test_what_follows_two_dashes_is_no_option():
    assert parsed("--json pupil add -- --yes")["name"] == "--yes"
