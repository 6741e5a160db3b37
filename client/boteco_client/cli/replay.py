"""boteco replay"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from boteco.core.errors import Malformed, Refusal
from boteco.games import records
from boteco_client.cli.terminal import print_error, print_line
from boteco_client.locales import Translator
from boteco_client.locales.narration import describe_winners, narrate


def replay(
    files: Annotated[list[Path], typer.Argument(help="Game records.", show_default=False)],
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON a file.")] = False,
) -> None:
    """Check game records and narrate each game."""
    report = _report_as_json if as_json else _report_as_text
    outcomes = [report(file) for file in files]
    if not all(outcomes):
        raise typer.Exit(1)


def _report_as_json(file: Path) -> bool:
    try:
        moments = list(records.replay(_read(file)))
    except Refusal as refusal:
        move = refusal.index if isinstance(refusal, records.IllegalMove) else None
        print_line(json.dumps({"error": {"move": move, "code": refusal.code}}))
        print_error(_explain(file, refusal))
        return False
    line = {"public": moments[-1].public.to_json()}
    if result := records.result_of(moments):
        line["result"] = result.to_json()
    print_line(json.dumps(line))
    return True


def _report_as_text(file: Path) -> bool:
    t, moments = Translator(), []
    try:
        record = _read(file)
        for moment in records.replay(record):
            moments.append(moment)
            if moment.event is None:
                print_line(f"{file}: {t(f'{record.game}.title')}, {', '.join(record.players)}")
            else:
                print_line(f"  {narrate(t, record.game, moment.event_json(), moment.names)}")
    except Refusal as refusal:
        print_error(_explain(file, refusal))
        return False
    for line in _result_lines(t, moments):
        print_line(f"  {line}")
    return True


def _result_lines(t: Translator, moments: list[records.ReplayFrame]) -> Iterator[str]:
    last = moments[-1]
    if result := records.result_of(moments):
        for seat in sorted(range(len(last.names)), key=result.places.__getitem__):
            figures = (f"{k.replace('_', ' ')} {n}" for k, n in result.statistics[seat].items())
            late = ["came late"] if seat >= len(moments[0].names) else []
            left = [t("history.left")] if seat in result.left else []
            notes = ", ".join([*late, *left, *figures])
            yield f"{result.places[seat]}. {last.names[seat]}: {notes}"
        if result.ended_early:
            yield "The game ended early, by agreement."
        yield describe_winners(t, result.winners, last.names)
    elif last.public.turn:
        yield f"The record ends here, with seat {last.public.turn[0]} to move."
    else:
        yield t("result.over")


def _read(file: Path) -> records.Record:
    try:
        raw = json.loads(file.read_bytes())
    except OSError as error:
        raise Malformed("bad_record", f"{error.strerror}.") from None
    except UnicodeDecodeError:
        raise Malformed("bad_record", "This is not UTF-8 text; save it as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise Malformed("bad_record", f"This is not JSON: {error}.") from None
    return records.parse_record(raw)


def _explain(file: Path, refusal: Refusal) -> str:
    where = f"move {refusal.index}: " if isinstance(refusal, records.IllegalMove) else ""
    return f"{file}: {where}{refusal.message} ({refusal.code})"
