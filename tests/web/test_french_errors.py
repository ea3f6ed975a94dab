"""An error reaches a page in that page's language."""

from support.waiting import wait_until
from tactiboard.web.server import keys


def test_a_refusal_gives_its_cause_in_french(serve):
    answer = serve(language="fr").act("touch", cell="z9")
    assert answer.status_code == 400
    assert "pas de case 'z9'\u00a0; les cases vont de a1 à f6" in answer.json()["said"]


def test_a_warning_gives_its_detail_in_french(serve, monkeypatch):
    def fail(*arguments):
        raise OSError(28, "No space left on device")

    served = serve(language="fr")
    served.take_seat(1)
    monkeypatch.setattr(keys, "write_json", fail)
    served.http.post("seats", data={"seat": 1})
    detail = "<code>ses liens ne peuvent pas être enregistrés\u00a0: le disque est plein</code>"
    assert wait_until(lambda: detail in served.http.get("").text)
