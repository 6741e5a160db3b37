"""Each figure is printed beside its baseline from the same run, as a row of Markdown."""


def row(figure: str, ours: float, baseline: float, unit: str) -> None:
    print(
        f"| {figure} | {ours:,.4g} {unit} | {baseline:,.4g} {unit} | {ours / baseline:.2f} |",
        flush=True,
    )
