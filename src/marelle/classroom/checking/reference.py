"""The exercise's side of a check: what its reference solution does, and what its judges say."""

from collections.abc import Mapping
from functools import lru_cache

from marelle.classroom.checking.expectations import Expected, of_reference
from marelle.classroom.checking.faults import failure_of
from marelle.classroom.checking.verdict import Failure, shortened
from marelle.classroom.exercise.model import JUDGES, MANIFEST, Aspect, Case, Check, Exercise, ExerciseError, Language
from marelle.classroom.jobs import Job, Outcome, Runner
from marelle.classroom.values import show

_JUDGE_STEPS = 5_000_000


def job_for(exercise: Exercise, check: Check, case: Case, files: Mapping[str, str], file: str) -> Job:
    return Job(
        {**files, **exercise.supplied},
        file,
        case.function,
        case.arguments,
        case.entries,
        case.seed,
        exercise.steps,
        exercise.seconds,
        driver=exercise.drivers if check.driven else "",
        watched=exercise.columns,
        lines=exercise.lines,
    )


class Reference:
    """Its runner never runs a pupil's code."""

    def __init__(self, exercise: Exercise, runner: Runner) -> None:
        self._exercise = exercise
        self._runner = runner
        self._expectations: dict[str, list[Expected]] = {}
        self._outcomes: dict[int, Outcome] = {}
        # Most pupils of a class give a judge the same thing to judge.
        self._ask = lru_cache(maxsize=128)(lambda job: runner.run(Job.from_json(job)))

    def expectations(self, check: Check) -> list[Expected]:
        """One for each case."""
        if check.name not in self._expectations:
            self._expectations[check.name] = [self._expected(check, case) for case in check.cases]
        return self._expectations[check.name]

    def outcome(self, check: Check, case: Case) -> Outcome:
        exercise = self._exercise
        if id(case) not in self._outcomes:
            file = exercise.program or exercise.find(check.file, exercise.solution) or ""
            job = job_for(exercise, check, case, exercise.solution, file)
            outcome = self._runner.run(job)
            if outcome.fault:
                failure = failure_of(outcome.fault, job.is_python)
                path = f"{'depart' if exercise.program else 'solution'}/{file}"
                raise ExerciseError(MANIFEST, case.key, f"{path} ne va pas au bout de ce cas. {failure.message}")
            self._outcomes[id(case)] = outcome
        return self._outcomes[id(case)]

    def judge(self, check: Check, case: Case, outcome: Outcome) -> Failure | None:
        attempt = {
            "arguments": list(case.arguments),
            "entree": list(case.entries),
            "resultat": outcome.result,
            "arguments_apres": outcome.arguments,
            "sortie": outcome.output,
            "ecran": outcome.screen,
        }
        job = Job({JUDGES: self._exercise.judges}, JUDGES, check.judge, (attempt,), steps=_JUDGE_STEPS)
        said = self._ask(job.to_json())
        if said.fault:
            detail = f"Le juge de l’exercice n’a pas pu le lire : {failure_of(said.fault, python=True).message}"
            return Failure("Le résultat n’a pas la forme attendue.", "", shortened(show(outcome.result)), detail=detail)
        if said.result is None:
            return None
        words = said.result if isinstance(said.result, dict) else {"message": said.result}
        message, expected, obtained = (shortened(str(words.get(key, ""))) for key in ("message", "attendu", "obtenu"))
        return Failure(message, expected, obtained)

    def _expected(self, check: Check, case: Case) -> Expected:
        aspects = check.compared
        if not (aspects or case.expected or check.judge):
            written = Aspect.OUTPUT if self._exercise.language is Language.PYTHON else Aspect.VALUES
            aspects = (Aspect.RESULT if case.function else written,)
            if case.function and self.outcome(check, case).result is None:
                problem = "la solution ne renvoie rien : dites quoi comparer, avec la clé « compare »."
                raise ExerciseError(MANIFEST, case.key, problem)
        missing = (aspect for aspect in aspects if aspect not in case.expected)
        return {
            **{aspect: of_reference(aspect, self.outcome(check, case), check) for aspect in missing},
            **case.expected,
        }
