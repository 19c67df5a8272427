"""What AlgoBox's instructions do to the numbers that they store, show, read and draw."""

from marelle.language.builtins.algobox.digits import to_precision
from marelle.language.builtins.drawing import Drawing, Frame, Point, Segment
from marelle.language.builtins.host import Failure, Host
from marelle.language.builtins.printing import parse_number
from marelle.language.builtins.table import ALGOBOX, Family
from marelle.language.diagnostics.algobox import FAULT_REACHED, IMPOSSIBLE
from marelle.language.diagnostics.builtins import TOO_LARGE
from marelle.language.types import INTEGER, NOTHING, REAL, TEXT

builtin = Family("Instructions", ALGOBOX)
_STORED_DIGITS = 12
_MOST_SHAPES = 1_000_000


@builtin("(vérifié)", [REAL], REAL, "Arrête l’algorithme après un calcul impossible.", "{0}")
def checked(number: float) -> float:
    if abs(number) <= 1.7976931348623157e308:
        return number
    raise Failure(IMPOSSIBLE, result="n’est pas un nombre" if number != number else "est infini")


@builtin("(arrondi) ALGOBOX_ARRONDI", [REAL], REAL, "L’arrondi à 12 chiffres que subit tout nombre stocké.")
def stored(number: float) -> float:
    if -1e12 < number < 1e12 and number % 1 == 0:
        return int(number)
    digits = f"{checked(number):.{_STORED_DIGITS}e}"
    may_be_half = "5e" in digits
    return float(to_precision(number, _STORED_DIGITS) if may_be_half else f"{number:.{_STORED_DIGITS}g}")


@builtin("(affiché)", [REAL, INTEGER], TEXT, "Un nombre tel qu’AlgoBox l’affiche.")
@builtin("ALGOBOX_FORMAT_TEXTE", [REAL], TEXT, "Un nombre tel qu’AlgoBox l’affiche.")
def shown(number: float, digits: int = 8) -> str:
    return to_precision(checked(number), digits, trimmed=True)


def read_number(entry: str) -> float | None:
    """The number that an entry writes or calculates, if any."""
    number = parse_number(entry)
    if number is None:
        from marelle.language.algobox.entries import calculate

        number = calculate(entry)
    try:
        return stored(number)
    except Failure:
        return None


@builtin("(borne)", [REAL, INTEGER], REAL, "Une borne de POUR, ramenée à un nombre fini.", "{0}")
def bound(number: float, otherwise: int) -> float:
    return max(-(2**53), min(2**53, number)) if number == number else otherwise


@builtin("(faute)", [TEXT, TEXT], REAL, "Arrête l’algorithme sur une faute déjà signalée.")
def fail(fault: str, hint: str) -> float:
    raise Failure(FAULT_REACHED, fault=fault, hint=hint)


def _draw(host: Host, shape: Point | Segment, frame: tuple[float, ...]) -> None:
    if host.drawing is None:
        host.drawing = Drawing(Frame(*map(float, map(checked, frame))) if frame else None, [])
    if len(host.drawing.shapes) >= _MOST_SHAPES:
        raise Failure(TOO_LARGE, what="un dessin de plus d’un million de tracés")
    host.drawing.shapes.append(shape)


@builtin("(TRACER_POINT)", [TEXT, REAL], NOTHING, "Trace un point.", needs_host=True, repeats=True)
def point(host: Host, colour: str, x: float, y: float, *frame: float) -> None:
    _draw(host, Point(float(checked(x)), float(checked(y)), colour), frame)


@builtin("(TRACER_SEGMENT)", [TEXT, REAL], NOTHING, "Trace un segment.", needs_host=True, repeats=True)
def segment(host: Host, colour: str, *numbers: float) -> None:
    x1, y1, x2, y2 = (float(checked(number)) for number in numbers[:4])
    _draw(host, Segment(x1, y1, x2, y2, colour), numbers[4:])


@builtin("(EFFACER_GRAPHIQUE)", [], NOTHING, "Efface le dessin.", needs_host=True)
def erase(host: Host) -> None:
    if host.drawing is not None:
        host.drawing.shapes.clear()


@builtin("(PAUSE)", [], NOTHING, "Laisse le temps de lire l’écran.", "time.sleep(1)", needs_host=True)
def pause(host: Host) -> None:
    host.sleep(1)
