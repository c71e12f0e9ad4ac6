"""The few words that tell a total or a title from a name, where the columns cannot."""

import re

from trainer_app.spreadsheets.csv_files import fold

_TOTALS = set(
    """total totaux totals somme moyenne moyennes moy mediane effectif effectifs nombre nb
    maximum minimum eleves filles garcons summe gesamt insgesamt gesamtzahl
    anzahl durchschnitt klassendurchschnitt notendurchschnitt schnitt mittelwert punkte punktzahl
    gesamtpunktzahl schuler schulerinnen schulerzahl kinder madchen jungen sum average averages avg
    hochstpunktzahl maximalpunktzahl present presents absent absents anwesend abwesend
    mean median count points pupils students girls boys""".split()  # noqa: SIM905
)
# Some of these are first names, so none of them makes a total by itself.
_AROUND_A_TOTAL = set(
    """d de des du la l et sur par sous classe groupe general generale note notes max min eleve
    enfants inscrits cp ce cm der und klasse maximale mogliche erreichbare of the and class group
    overall grand possible available number score out""".split()  # noqa: SIM905
)
_TITLE = re.compile(
    r"\b(listes?|classe|ecole|annee|enseignante?|maitresse|mme|madame|monsieur|groupe|eleves"
    r"|klassen?|\w+liste|\w*schule|schuljahr|gruppe|frau|herr|class|school|teacher|mrs?|group)\b"
    r"|^(cp|ce ?[12]|cm ?[12]|list of|(year|grade) \d)\b"
)
# A gradebook has rows that describe its columns.
_ABOUT_MARKS = re.compile(
    r"(due )?dates?( assigned| due)?|datum|out of|note sur|bareme|coef(f|ficients?)?|weight(ing)?"
    r"|gewichtung|category|competences?|note (la plus \w+|maxi?|mini?)|(highest|lowest)( score)?"
)
_NOTE = re.compile(r":|\b20\d\d\b|\d[/.]\d|^[*(#].* |^(page|seite) \d|( \S+){6}", re.IGNORECASE)


def is_total(text: str, surname: str = "") -> bool:
    """Whether the whole text, apart from its numbers, names a total or a mean."""
    if surname and fold(text) in ("max", "min"):
        return False
    words = set(re.findall(r"[^\W\d]+", fold(f"{text} {surname}")))
    return (bool(words & _TOTALS) and words <= _TOTALS | _AROUND_A_TOTAL) or words == {"ø"}


def is_title(text: str) -> bool:
    return bool(_TITLE.search(fold(text)))


def is_note(text: str) -> bool:
    return bool(_NOTE.search(text))


def is_about_marks(name: str) -> bool:
    return bool(_ABOUT_MARKS.fullmatch(fold(name)))
