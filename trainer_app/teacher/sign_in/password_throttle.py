"""Whose count a guess at a password goes to, so that nobody can lock a teacher out.

This lets nobody in: every count is slowed alike, and the password is always asked.
"""

from starlette.requests import Request

from trainer_app.records.school.password import is_password, is_proof
from trainer_app.web.address import LOOPBACK_NAMES
from trainer_app.web.hosting import Site

PROOF_COOKIE = "yams-known"


def is_right_guess(site: Site, request: Request, password: str, teacher: str = "") -> bool:
    """A name that is nobody's is counted and slowed like any other."""
    return site.shared.password_guesses.guess(
        _guesser(site, request, teacher), lambda: is_password(site.folder, password, teacher)
    )


def _guesser(site: Site, request: Request, teacher: str) -> str:
    proof = request.cookies.get(PROOF_COOKIE, "")
    if is_proof(site.folder, proof, teacher):
        return proof
    # Behind a proxy, every browser seems to be on this computer.
    is_here = request.client and request.client.host in LOOPBACK_NAMES
    if is_here and not site.address.public_url:
        return "this computer"
    # Strangers share an account's count, or a new cookie or address would buy new guesses.
    return f"strangers at {teacher}"
