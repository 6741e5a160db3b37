"""Each figure is printed beside its baseline from the same run, as a row of Markdown."""

from statistics import quantiles


def p95(values: list[float]) -> float:
    return quantiles(values, n=20)[-1]


def row(figure: str, ours: float, baseline: float, unit: str) -> None:
    print(
        f"| {figure} | {ours:,.4g} {unit} | {baseline:,.4g} {unit} | {ours / baseline:.2f} |",
        flush=True,
    )
