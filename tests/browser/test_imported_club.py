"""A club moves from `boteco play` to the hosted site."""

from random import SystemRandom

from boteco_client.backends.firebase.project import EMULATORS
from tests.support.admin import admin_json
from tests.support.clubs import ClubFixture


def test_the_printed_link_gives_the_admin_their_club(new_user, emulators, new_site, backup_file):
    laptop = new_site()
    players = ClubFixture(SystemRandom(), laptop.store).create_club("Ana", "Bia")
    players.play("Ana", "Bia")
    laptop.json("backup", backup_file)
    moved = admin_json("--project", EMULATORS.id, "import-club", backup_file, players.link)
    ana = new_user(moved["members"][0]["link"] + ".")
    ana.expect_text("1 game · admin")
    ana.screenshot("club/claim")
    ana.press("I am Ana")
    ana.expect_text("Recovery key")
    ana.screenshot("club/claimed")
    ana.navigate("/history")
    ana.expect_text("Games: 1.")
