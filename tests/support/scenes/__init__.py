"""Every screen at its fullest, set up in a store."""

from tests.support.scenes.clubs import ClubsScenes
from tests.support.scenes.fodinha import FodinhaScenes
from tests.support.scenes.interruptions import InterruptionsScenes
from tests.support.scenes.lobby import LobbyScenes
from tests.support.scenes.mentiroso import MentirosoScenes
from tests.support.scenes.onze import OnzeScenes
from tests.support.scenes.pages import PagesScenes
from tests.support.scenes.roti import RotiScenes
from tests.support.scenes.scorekeeper import ScorekeeperScenes
from tests.support.scenes.sheets import SheetsScenes
from tests.support.scenes.strangers import StrangersScenes
from tests.support.scenes.tv import TvScenes


class Scenes(
    TvScenes,
    ScorekeeperScenes,
    FodinhaScenes,
    MentirosoScenes,
    OnzeScenes,
    RotiScenes,
    InterruptionsScenes,
    LobbyScenes,
    SheetsScenes,
    ClubsScenes,
    PagesScenes,
    StrangersScenes,
):
    """Each public method returns a route, and the keys of the buttons to press there."""


NAMES = [name for name in dir(Scenes) if not name.startswith("_")]
