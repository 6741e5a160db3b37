"""The words of the privacy page, for the app and for the hosted site's landing page."""

from datetime import timedelta
from typing import NamedTuple

from boteco.core import retention
from boteco.core.site import Site
from boteco_client.locales import Translator


class Section(NamedTuple):
    title: str
    paragraphs: list[str]


def operator_section(t: Translator, site: Site) -> Section:
    name, contact = site.operator_name.strip(), site.operator_contact.strip()
    return Section(
        t("privacy.operator.title"),
        [
            t("privacy.operator.named", name=name) if name else t("privacy.operator.unnamed"),
            *([t("privacy.operator.contact", contact=contact)] if contact else []),
            t("privacy.operator.access"),
            *([t("privacy.operator.recaptcha")] if site.uses_recaptcha else []),
        ],
    )


def storage_sections(t: Translator, *, on_firebase: bool) -> list[Section]:
    """Returns what is kept, where, and for how long."""

    def days(time: timedelta) -> str:
        return t("privacy.days", count=time.days)

    abandoned = days(retention.ABANDONED_AFTER)
    if on_firebase:
        where = [t("privacy.where.firebase"), t("privacy.where.logs")]
    else:
        where = [t("privacy.where.computer", days=days(retention.COPY_KEPT_FOR))]
    return [
        Section(t("privacy.where.title"), [*where, t("privacy.where.device")]),
        Section(
            t("privacy.account.title"),
            [
                t("privacy.account.guest"),
                *([t("privacy.account.email")] if on_firebase else []),
                t("privacy.account.notices"),
            ],
        ),
        Section(
            t("privacy.tables.title"),
            [
                t("privacy.tables.kept", messages=retention.MESSAGES_KEPT),
                t("privacy.tables.screens"),
                t("privacy.tables.how_long", days=abandoned),
                t("privacy.tables.clubs", days=abandoned),
                t("privacy.tables.sheets"),
            ],
        ),
        Section(
            t("privacy.reports.title"),
            [
                t("privacy.reports.kept", days=days(retention.REPORT_KEPT_FOR)),
                t("privacy.reports.limits"),
            ],
        ),
        Section(
            t("privacy.deleting.title"),
            [
                t("privacy.deleting.how"),
                t("privacy.deleting.what_stays", days=days(retention.DELETION_REMEMBERED_FOR)),
            ],
        ),
    ]
