import json

from trainer_app.pocket.device import Device


def test_a_device_speaks_its_browsers_language_until_the_family_chooses_one(tmp_path):
    def language_after(**request):
        device = Device(str(tmp_path), "de", lambda _: None)
        device.open("")
        return json.loads(device.answer(json.dumps(request)))["language"]

    assert language_after(action="resume") == "de"
    language_after(action="language", language="fr")
    assert language_after(action="resume") == "fr"
