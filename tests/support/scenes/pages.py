"""The pages that belong to no table or club."""

from tests.support.scenes.base import SceneBuilder


class PagesScenes(SceneBuilder):
    def new_table(self):
        return "/", ("fodinha.title", "home.with_friends")

    def no_such_table(self):
        return ("/t/AAAAAAAAA",)

    def wrong_link(self):
        return ("/t/nope",)

    def how_to_play(self):
        return ("/rules/fodinha",)

    def guided(self):
        return "/guided/fodinha", "learn.next", "learn.next"

    def faces(self):
        return "/", "identity.face"

    def against_bots(self):
        return ("/bots/fodinha",)

    def account(self):
        return ("/account",)

    def home_screen_guide(self):
        return "/transfer/home_screen", "account.make_link"

    def paste_link(self):
        return ("/device",)

    def settings(self):
        return ("/settings",)

    def home(self):
        return ("/",)
