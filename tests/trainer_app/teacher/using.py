"""Uses a teacher's page with no browser."""

from streamlit.testing.v1 import AppTest

from tests.trainer_app.teacher.sign_in.test_access import one_page
from trainer_app.web.address import Address
from trainer_app.web.hosting import Site


def opened(folder, name, **query):
    page = AppTest.from_function(one_page, args=(Site(folder, Address()), name), default_timeout=60)
    page.query_params.update(query)
    return page.run()


def shown(page):
    assert not page.exception
    return "".join(element.proto.body for element in page.get("html"))


def control(controls, label):
    return next(one for one in controls if label in one.label)


def press(page, label):
    return control(page.button, label).click().run()


def tick(page, label):
    return control(page.checkbox, label).check().run()


def choose(page, label, option):
    box = control(page.selectbox, label)
    return box.set_value(next(at for at, one in enumerate(box.options) if option in one)).run()
