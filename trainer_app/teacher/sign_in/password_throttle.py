"""Whose count a guess at the password goes to, so that a tablet cannot lock the teacher out.

This lets nobody in: every count is slowed alike, and the password is always asked.
"""

from starlette.requests import Request

from trainer_app.records.school.password import is_password, is_proof
from trainer_app.web.address import LOOPBACK_NAMES
from trainer_app.web.hosting import Site

PROOF_COOKIE = "yams-known"


def is_right_guess(site: Site, request: Request, password: str) -> bool:
    return site.shared.password_guesses.guess(
        _guesser(site, request), lambda: is_password(site.folder, password)
    )


def _guesser(site: Site, request: Request) -> str:
    proof = request.cookies.get(PROOF_COOKIE, "")
    if is_proof(site.folder, proof):
        return proof
    is_here = request.client is not None and request.client.host in LOOPBACK_NAMES
    # Strangers share one count, or a new cookie or address would buy new guesses.
    return "this computer" if is_here else "strangers"
