"""What a browser needs to put the site on a home screen."""

import json

import typst

from trainer_app.content import pips

COLOUR = "#0b6b70"
_SIZES = (180, 192, 512)


def home_screen_files() -> dict[str, bytes]:
    icons = [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in _SIZES
    ]
    manifest = {
        "name": "Yams",
        "short_name": "Yams",
        "start_url": ".",
        "scope": ".",
        "display": "standalone",
        "background_color": "#fffaf0",
        "theme_color": COLOUR,
        "icons": [{**icon, "type": "image/png"} for icon in icons],
    }
    return {
        "manifest.json": json.dumps(manifest).encode(),
        **{f"icon-{size}.png": _die(size) for size in _SIZES},
    }


def _die(pixels: int) -> bytes:
    """A five, small enough for a launcher to cut the icon to a circle."""
    dots = "".join(
        f"#place(dx: {x - 9}pt, dy: {y - 9}pt, circle(radius: 9pt, fill: black))"
        for x, y in pips()["5"]
    )
    source = (
        f'#set page(width: 170pt, height: 170pt, margin: 35pt, fill: rgb("{COLOUR}"))\n'
        f"#rotate(-10deg, box(width: 100pt, height: 100pt, radius: 20pt, fill: white)[{dots}])"
    )
    picture = typst.compile(
        source.encode(), format="png", ppi=72 * pixels / 170, ignore_system_fonts=True
    )
    assert isinstance(picture, bytes)
    return picture
