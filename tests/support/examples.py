from hypothesis import settings


def examples(count, **more):
    """Settings for so many, or for a fifth as many under `scripts/test --fast`."""
    share = settings.default.max_examples / settings.get_profile("seeded").max_examples
    return settings(max_examples=max(1, round(count * share)), **more)
