from hypothesis import settings


def examples(count, **more):
    """Returns Hypothesis settings for `count` examples, or a fifth of them in a fast run."""
    share = settings.default.max_examples / settings.get_profile("seeded").max_examples
    return settings(max_examples=max(1, round(count * share)), **more)
