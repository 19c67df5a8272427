"""Runs jobs in this very interpreter, for a browser's throwaway worker. It isolates nothing but steps and output."""

from marelle.classroom.harness.run import answer
from marelle.classroom.jobs import Job, Outcome


class DirectRunner:
    def run(self, job: Job) -> Outcome:
        if job.is_python:
            return Outcome.from_json(answer(job.to_json()))
        from marelle.classroom.checking.pseudocode import run_pseudocode

        return Outcome.from_json(run_pseudocode(job).to_json())
