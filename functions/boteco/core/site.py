"""What a site tells every player about itself."""

from boteco.core.models import Model
from boteco.core.settings import Settings


class Site(Model):
    """The answer to `site`."""

    operator_name: str
    operator_contact: str
    public_tables: bool
    uses_recaptcha: bool

    @classmethod
    def of(cls, settings: Settings) -> "Site":
        return cls(
            operator_name=settings.operator_name,
            operator_contact=settings.operator_contact,
            public_tables=settings.public_tables,
            uses_recaptcha=bool(settings.recaptcha_site_key),
        )
