from tests.browser.conftest import browser, new_board, new_page  # noqa: F401
