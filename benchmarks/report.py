"""Each figure is printed beside its baseline from the same run, as a row of Markdown."""

from statistics import quantiles


def p95(values: list[float]) -> float:
    return quantiles(values, n=20)[-1]


def row(figure: str, ours: float, baseline: float, unit: str) -> None:
    both = " | ".join(f"{float(f'{each:.3g}'):,g} {unit}" for each in (ours, baseline))
    print(f"| {figure} | {both} | {ours / baseline:.2f} |", flush=True)
